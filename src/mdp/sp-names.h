/* The names of a model's states, or of its actions. No two are the same. */
#pragma once

#include <glib.h>

typedef struct
{
  guint count;
  GStrv names; /* NULL if they go by their numbers. */
} SpNames;

char *sp_names_dup (const SpNames *self, guint index);
gboolean sp_names_find (const SpNames *self, const char *name, guint *index);

/* A name that is not yet taken, and that goes with the others: a letter from 'A' or 'a' on, or a
 * number. */
char *sp_names_suggest (const SpNames *self, char first_letter);

/* The name must be free. */
void sp_names_append (SpNames *self, const char *name);

/* Check the names after the last of these. */
void sp_names_set (SpNames *self, guint index, const char *name);

gboolean sp_names_check (const SpNames *self, GError **error);

/* Those that are left keep their names, even if those are numbers. */
void sp_names_remove (SpNames *self, const gboolean *doomed);
