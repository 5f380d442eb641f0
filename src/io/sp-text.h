/* Bytes to text, and text to lines. */
#pragma once

#include <glib.h>

/* UTF-8 with no byte-order mark. `encoding` is an iconv name, or NULL for UTF-8. */
char *sp_text_decode (GBytes *bytes, const char *encoding, GError **error);

/* A cursor over lines that end in LF, CR LF or CR. Start with only `rest` set. */
typedef struct
{
  const char *rest;
  const char *text; /* The present line, without its ending; not terminated. */
  gsize length;
  guint number; /* From 1. */
} SpLines;

gboolean sp_lines_next (SpLines *self);

/* Prefixes the error with a line's number. Returns FALSE. */
gboolean sp_text_blame_line (guint number, GError **error);
