/* The command line of one command. */
#pragma once

#include "io/sp-importer.h"
#include "jobs/sp-look.h"

/* Which options a command takes, beside --output. */
typedef enum
{
  SP_TAKES_NOTHING = 0,
  SP_TAKES_SOURCE = 1 << 0,
  SP_TAKES_ITERATES = 1 << 1,
  SP_TAKES_FIGURE = 1 << 2,
  SP_TAKES_DESIGN = 1 << 3,
  SP_TAKES_SWEEP = 1 << 4,
  SP_TAKES_STILL = 1 << 5,
  SP_TAKES_MOVIE = 1 << 6,
  SP_TAKES_RESULT = 1 << 7, /* It needs --output. */
} SpTakes;

typedef struct
{
  char *source;
  char *output; /* NULL: standard output. */
  GStrv assignments;
  int threads;
  SpImportOptions import;
  char *iterates;
  char *per_run;
  GStrv variations;
  gboolean steady;
  char *figure; /* A sweep's. */
  GStrv overlays;
  char *metric;
  char *plot;
  SpLook look;
  double seconds;
  int scene; /* From 1, or 0. */
  char *step;
} SpOptions;

/* `arguments` starts with the command's name. Any error is one of usage; --help prints and exits.
 */
gboolean sp_options_parse (SpOptions *self, char **arguments, SpTakes takes, const char *summary,
                           GError **error);
void sp_options_clear (SpOptions *self);

/* Checks that every output can be written, before any computing. */
gboolean sp_options_check_writable (const SpOptions *self, SpTakes takes, GError **error);

static inline gboolean
sp_path_is_stdout (const char *path)
{
  return path == NULL || g_str_equal (path, "-");
}

/* That of --metric, or else the kind's error. */
gboolean sp_options_find_metric (const SpOptions *self, const SpKind *kind, guint *metric,
                                 GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpOptions, sp_options_clear)
