#include "cli/sp-options.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-document-json.h"
#include "io/sp-file.h"
#include "jobs/sp-movie.h"

static constexpr int MOST_THREADS = 1024;

/* Values are taken as file names, that is as bytes, so that UTF-8 gets through in any locale. */
#define TEXT 0, 0, G_OPTION_ARG_FILENAME
#define TEXTS 0, 0, G_OPTION_ARG_FILENAME_ARRAY
#define FLAG 0, 0, G_OPTION_ARG_NONE

/* What is typed one way and kept another. GLib would read numbers in the user's locale. */
typedef struct
{
  char *dpi;
  char *type_size;
  char *seconds;
  char *hints;
  char *caption;
  gboolean dark;
} Typed;

static void
typed_clear (Typed *self)
{
  g_free (self->dpi);
  g_free (self->type_size);
  g_free (self->seconds);
  g_free (self->hints);
  g_free (self->caption);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Typed, typed_clear)

static gboolean
parse_positive (const char *option, const char *text, double *value, GError **error)
{
  return text == NULL || (sp_number_parse (text, '.', value) && *value > 0)
         || sp_fail (error, _ ("%s must be a positive number"), option);
}

static gboolean
parse_answer (const char *option, const char *text, SpAnswer *answer, GError **error)
{
  *answer = text == NULL ? SP_AS_USUAL : g_str_equal (text, "yes") ? SP_YES : SP_NO;
  return *answer != SP_NO || g_str_equal (text, "no")
         || sp_fail (error, _ ("%s must be “yes” or “no”"), option);
}

static gboolean
parse_typed (SpOptions *self, const Typed *typed, GError **error)
{
  if (typed->dark && self->look.style != NULL)
    return sp_fail (error, _ ("give --dark or --style, not both"));
  if (typed->dark)
    self->look.style = g_strdup ("dark");
  self->seconds = SP_USUAL_MOVIE_SECONDS;
  return parse_positive ("--dpi", typed->dpi, &self->look.dpi, error)
         && parse_positive ("--type-size", typed->type_size, &self->look.type_size, error)
         && parse_positive ("--seconds", typed->seconds, &self->seconds, error)
         && parse_answer ("--hints", typed->hints, &self->look.hints, error)
         && parse_answer ("--caption", typed->caption, &self->look.caption, error)
         && sp_look_check (&self->look, 1, error);
}

static gboolean
are_the_same (const char *path, const char *other)
{
  g_autofree char *first = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  g_autofree char *second = other != NULL ? g_canonicalize_filename (other, NULL) : NULL;

  return first != NULL && second != NULL
         && (g_str_equal (first, second) || sp_file_is_same (path, other));
}

/* Results under such a name would replace an experiment or a figure, and not open as one. */
static gboolean
check_text_name (const char *path, GError **error)
{
  static const char *const endings[] = { SP_FILE_SUFFIX, ".png",  ".svg", ".pdf",
                                         ".mp4",         ".webm", ".gif" };

  for (gsize i = 0; path != NULL && i < G_N_ELEMENTS (endings); i++)
    if (sp_file_has_ending (path, endings[i]))
      return sp_fail (error, _ ("this result is text, so its file’s name cannot end in %s"),
                      endings[i]);
  return TRUE;
}

static gboolean
check_outputs (const SpOptions *self, SpTakes takes, GError **error)
{
  if (takes & SP_TAKES_FIGURE && self->output == NULL)
    return sp_fail (error, _ ("name the figure’s file with -o"));
  if (takes & SP_TAKES_RESULT && self->output == NULL)
    return sp_fail (error, _ ("name the new file with -o"));
  if (are_the_same (self->output, self->iterates) || are_the_same (self->output, self->per_run)
      || are_the_same (self->iterates, self->per_run) || are_the_same (self->output, self->figure))
    return sp_fail (error, _ ("the outputs must name different files"));
  return (takes & (SP_TAKES_FIGURE | SP_TAKES_RESULT) || check_text_name (self->output, error))
         && check_text_name (self->iterates, error) && check_text_name (self->per_run, error);
}

static gboolean
check (SpOptions *self, char **operands, SpTakes takes, GError **error)
{
  guint wanted = takes & SP_TAKES_SOURCE ? 1 : 0;

  /* Before "--", anything that starts with a dash has been read as an option. */
  if (g_strcmp0 (operands[0], "--") == 0)
    operands++;

  if (wanted > 0 && g_strv_length (operands) > wanted)
    return sp_fail (error, _ ("give one SOURCE, not both “%s” and “%s”"), operands[0], operands[1]);
  if (g_strv_length (operands) != wanted)
    return wanted > 0 ? sp_fail (error, _ ("give one SOURCE: a file, or example:NAME"))
                      : sp_fail (error, _ ("this command takes no SOURCE"));
  if (self->threads < 0 || self->threads > MOST_THREADS)
    return sp_fail (error, _ ("--threads must be from 1 to %d"), MOST_THREADS);
  if (self->import.absorbing != NULL
      && !g_strv_contains ((const char *[]){ "stay", "restart", NULL }, self->import.absorbing))
    return sp_fail (error, _ ("invalid value “%s” for --absorbing: expected “stay” or “restart”"),
                    self->import.absorbing);
  if (self->import.missing != NULL && !g_str_equal (self->import.missing, "zero"))
    return sp_fail (error, _ ("invalid value “%s” for --missing: expected “zero”"),
                    self->import.missing);
  if (takes & SP_TAKES_DESIGN && self->variations == NULL)
    return sp_fail (error, _ ("name a setting and its values with --vary"));
  if (takes & SP_TAKES_MOVIE && self->variations != NULL && self->variations[1] != NULL)
    return sp_fail (error, _ ("a movie varies one setting"));

  self->source = g_strdup (operands[0]);
  return check_outputs (self, takes, error);
}

static void
add_entries (GOptionContext *context, SpOptions *self, Typed *typed, SpTakes takes)
{
  const SpTakes draws = SP_TAKES_FIGURE | SP_TAKES_SWEEP;

  /* clang-format off */
  const struct { SpTakes any; GOptionEntry entry; } options[] = {
    { 0, { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_("Write the result to this file; “-” is standard output"), N_("FILE") } },
    { SP_TAKES_SOURCE, { "set", TEXTS, &self->assignments,
      N_("Change a setting; may be repeated"), N_("KEY=VALUE") } },
    { SP_TAKES_SOURCE, { "scene", 0, 0, G_OPTION_ARG_INT, &self->scene,
      N_("Take this scene of a talk, from 1"), "N" } },
    { SP_TAKES_SOURCE, { "threads", 0, 0, G_OPTION_ARG_INT, &self->threads,
      N_("Use this many threads; results do not depend on it"), "N" } },
    { SP_TAKES_SOURCE, { "encoding", TEXT, &self->import.encoding,
      N_("Read text in this encoding, not UTF-8"), N_("NAME") } },
    { SP_TAKES_SOURCE, { "normalize", FLAG, &self->import.normalize,
      N_("Rescale rows of probabilities to sum to 1") } },
    { SP_TAKES_SOURCE, { "start", TEXT, &self->import.start,
      N_("Start a transition list in these states, or “uniform”"), N_("STATE,…") } },
    { SP_TAKES_SOURCE, { "transpose", FLAG, &self->import.transpose,
      N_("Exchange rows and columns, or states and next states") } },
    { SP_TAKES_SOURCE, { "dead-ends", TEXT, &self->import.dead_ends,
      N_("Where a state with no way out leads"), "stay|restart" } },
    { SP_TAKES_SOURCE, { "absorbing", TEXT, &self->import.absorbing,
      N_("What follows an absorbing state"), "stay|restart" } },
    { SP_TAKES_SOURCE, { "missing", TEXT, &self->import.missing,
      N_("Read a blank reward or count as 0"), "zero" } },
    { SP_TAKES_SOURCE, { "label", TEXT, &self->import.label,
      N_("The column of a data table’s labels"), N_("COLUMN") } },
    { SP_TAKES_ITERATES, { "iterates", TEXT, &self->iterates,
      N_("Write each run’s last iterate to this file"), N_("FILE") } },
    { SP_TAKES_ITERATES, { "per-run", TEXT, &self->per_run,
      N_("Write each run’s metrics at each recorded step to this file"), N_("FILE") } },
    { SP_TAKES_FIGURE, { "plot", TEXT, &self->plot,
      N_("Draw this plot alone, not the dashboard"), N_("NAME") } },
    { SP_TAKES_FIGURE, { "overlay", TEXTS, &self->overlays,
      N_("Draw the results in this CSV file too; may be repeated"), N_("FILE") } },
    { SP_TAKES_FIGURE, { "metric", TEXT, &self->metric,
      N_("What an overlay’s columns of seeds hold"), N_("NAME") } },
    { SP_TAKES_STILL, { "step", TEXT, &self->step,
      N_("Draw up to this step, not to the end"), "N" } },
    { SP_TAKES_MOVIE, { "vary", TEXTS, &self->variations,
      N_("Go through a setting’s values, not through the steps"), N_("KEY=FROM:TO:COUNT") } },
    { SP_TAKES_MOVIE, { "seconds", TEXT, &typed->seconds,
      N_("The movie’s length"), "N" } },
    { SP_TAKES_DESIGN, { "vary", TEXTS, &self->variations,
      N_("Values, or ranges FROM:TO:COUNT[:log]; may be repeated"), N_("KEY=V1,V2,…") } },
    { SP_TAKES_DESIGN, { "steady", FLAG, &self->steady,
      N_("Average over the second half of each run") } },
    { SP_TAKES_SWEEP, { "figure", TEXT, &self->figure,
      N_("Also draw the result"), N_("FILE") } },
    { SP_TAKES_SWEEP, { "plot", TEXT, &self->plot,
      N_("Draw “sweep”, or “sweep-curves” against the step"), N_("NAME") } },
    { SP_TAKES_DESIGN, { "metric", TEXT, &self->metric,
      N_("The metric to draw or to minimize"), N_("NAME") } },
    { draws, { "size", TEXT, &self->look.size,
      N_("screen, slide, single-column, double-column, or like 1600x900 or 85x60mm"), N_("SIZE") } },
    { draws, { "dpi", TEXT, &typed->dpi,
      N_("Pixels to the inch"), "N" } },
    { draws, { "type-size", TEXT, &typed->type_size,
      N_("The size of the labels, in points"), "N" } },
    { draws, { "style", TEXT, &self->look.style,
      N_("light, dark, transparent or grey"), N_("NAME") } },
    { draws, { "dark", FLAG, &typed->dark,
      N_("The same as --style dark") } },
    { draws, { "title", TEXT, &self->look.title,
      N_("Replace the title; an empty one is left out"), N_("TEXT") } },
    { draws, { "x-label", TEXT, &self->look.labels[SP_X],
      N_("Replace the horizontal axis’s label"), N_("TEXT") } },
    { draws, { "y-label", TEXT, &self->look.labels[SP_Y],
      N_("Replace the vertical axis’s label"), N_("TEXT") } },
    { draws, { "hints", TEXT, &typed->hints,
      N_("Print what to look for"), "yes|no" } },
    { draws, { "caption", TEXT, &typed->caption,
      N_("Print the settings and the seed"), "yes|no" } },
    { SP_TAKES_STILL | SP_TAKES_SWEEP, { "svg-text", FLAG, &self->look.keeps_text,
      N_("Keep an SVG’s text as text, to be edited") } },
  };

  /* clang-format on */

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    if (options[i].any == 0 || takes & options[i].any)
      g_option_context_add_main_entries (context, (GOptionEntry[]){ options[i].entry, { NULL } },
                                         GETTEXT_PACKAGE);
}

gboolean
sp_options_parse (SpOptions *self, char **arguments, SpTakes takes, const char *summary,
                  GError **error)
{
  g_autoptr (GOptionContext) context =
      g_option_context_new (takes & SP_TAKES_SOURCE ? _ ("SOURCE") : NULL);
  g_auto (GStrv) rest = g_strdupv (arguments);
  g_auto (Typed) typed = {};

  g_option_context_set_summary (context, summary);
  add_entries (context, self, &typed, takes);
  return g_option_context_parse_strv (context, &rest, error) && parse_typed (self, &typed, error)
         && check (self, rest + 1, takes, error);
}

void
sp_options_clear (SpOptions *self)
{
  g_free (self->source);
  g_free (self->output);
  g_strfreev (self->assignments);
  sp_import_options_clear (&self->import);
  g_free (self->iterates);
  g_free (self->per_run);
  g_strfreev (self->variations);
  g_free (self->figure);
  g_strfreev (self->overlays);
  g_free (self->metric);
  g_free (self->plot);
  g_free (self->step);
  sp_look_clear (&self->look);
}

gboolean
sp_options_check_writable (const SpOptions *self, SpTakes takes, GError **error)
{
  /* A movie's name may stand for a directory of frames, which its encoder checks. */
  const char *paths[] = { takes & SP_TAKES_MOVIE ? NULL : self->output, self->iterates,
                          self->per_run, self->figure };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    if (!sp_path_is_stdout (paths[i]) && !sp_file_check_writable (paths[i], error))
      return sp_file_blame (paths[i], error);
  return TRUE;
}

gboolean
sp_options_find_metric (const SpOptions *self, const SpKind *kind, guint *metric, GError **error)
{
  *metric = kind->error_metric;
  return self->metric == NULL || sp_kind_find_metric (kind, self->metric, metric, error);
}
