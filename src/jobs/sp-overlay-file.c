#include "jobs/sp-overlay-file.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "engine/sp-statistics.h"
#include "io/sp-file.h"
#include "io/sp-number-table.h"
#include "jobs/sp-overlay-divergence.h"

/* What a column holds: samples of a metric, or one of its curves. */
typedef struct
{
  guint metric;  /* G_MAXUINT if it is not used. */
  SpCurve curve; /* SP_N_CURVES for samples. */
} Role;

/* A diverged run. It is infinite at every step after its last row. */
typedef struct
{
  guint metric;
  double last_step;
} Divergence;

typedef struct
{
  SpNumberTable *table;
  const SpKind *kind;
  guint step_column;
  guint run_column; /* G_MAXUINT if there is none; otherwise a step has a row for each run. */
  Role *roles;
  guint n_samples; /* The most that a step has. */
  GArray *divergences;
  guint run_counts[SP_RUN_DIVERGED + 1]; /* By SpRunEnd. */
} Reader;

static gboolean
names_step (const char *heading)
{
  static const char *const names[] = { "step",      "steps", "_step", "global_step", "timestep",
                                       "iteration", "iter",  "k",     "t",           NULL };
  g_autofree char *lower = g_ascii_strdown (heading + strspn (heading, "# "), -1);

  return g_strv_contains (names, lower);
}

static gboolean
is_header (const SpTable *row, char delimiter)
{
  guint width = sp_table_get_width (row, 0);

  /* Split at its spaces, a title may mention steps too, but hardly begins with that. */
  for (guint i = 0;
       width > 1
       && i < (delimiter == ' ' ? 1 + g_str_equal (sp_table_get_cell (row, 0, 0), "#") : width);
       i++)
    if (names_step (sp_table_get_cell (row, 0, i)))
      return TRUE;
  return FALSE;
}

static Role
find_role (const SpKind *kind, const char *heading)
{
  for (guint metric = 0; metric < kind->n_metrics; metric++)
    for (SpCurve curve = 0; curve <= SP_N_CURVES; curve++)
      {
        g_autofree char *name = g_strconcat (
            kind->metrics[metric], curve < SP_N_CURVES ? sp_curve_endings[curve] : "", NULL);

        if (g_ascii_strcasecmp (name, heading) == 0)
          return (Role){ metric, curve };
      }
  return (Role){ G_MAXUINT };
}

/* What is left without its numbers, which is the same for all seeds. A lone letter numbers them
 * too. */
static char *
dup_stem (const char *heading)
{
  g_autoptr (GRegex) numbering = g_regex_new ("^[[:alpha:]]$|[\\d\\W_]", 0, 0, NULL);

  return g_regex_replace_literal (numbering, heading, -1, 0, "", 0, NULL);
}

/* Any other column would be averaged into the curve, so all must be named alike. */
static gboolean
assign_seeds (Reader *self, guint metric, GError **error)
{
  const SpNumberTable *table = self->table;
  const char *name = self->kind->metrics[metric];
  g_autofree char *first_stem = NULL;
  const char *first = NULL;

  for (guint i = 0; i < table->n_columns; i++)
    {
      const char *heading = table->headings[i];
      g_autofree char *stem = dup_stem (heading);

      /* The last two are the index that pandas writes. */
      if (i == self->step_column || i == self->run_column || (i == 0 && *heading == '\0')
          || g_str_has_prefix (heading, "Unnamed: "))
        continue;
      if (first != NULL && (self->run_column != G_MAXUINT || !g_str_equal (stem, first_stem)))
        return sp_fail (
            error,
            _ ("“%s” and “%s” do not look like seeds of one metric; name such columns like "
               "“seed1”, or after a metric of the kind %s, like “%s” or “%s_mean”"),
            first, heading, self->kind->name, name, name);
      if (first == NULL)
        {
          first = heading;
          first_stem = g_steal_pointer (&stem);
        }
      self->roles[i] = (Role){ metric, SP_N_CURVES };
    }
  return first != NULL || sp_fail (error, _ ("there is no column of results"));
}

static gboolean
assign_roles (Reader *self, guint metric, GError **error)
{
  const SpNumberTable *table = self->table;
  guint counts[SP_N_CURVES + 1] = {};

  while (!names_step (table->headings[self->step_column]))
    self->step_column++;
  self->run_column = G_MAXUINT;
  for (guint i = 0; i < table->n_columns; i++)
    {
      self->roles[i] = find_role (self->kind, table->headings[i]);
      counts[self->roles[i].curve] += self->roles[i].metric != G_MAXUINT;
      if (g_ascii_strcasecmp (table->headings[i], "run") == 0
          || g_ascii_strcasecmp (table->headings[i], "seed") == 0)
        self->run_column = i;
    }

  if (counts[SP_CURVE_MEAN] == 0 && counts[SP_CURVE_P10] + counts[SP_CURVE_P90] > 0)
    return sp_fail (error, _ ("percentiles need their mean beside them"));
  if (counts[SP_CURVE_MEAN] > 0 && self->run_column != G_MAXUINT)
    return sp_fail (error, _ ("a row of one run has no mean; name its columns like “%s”"),
                    self->kind->metrics[metric]);
  return counts[SP_CURVE_MEAN] + counts[SP_N_CURVES] > 0 || assign_seeds (self, metric, error);
}

static double
get_step (const Reader *self, guint row)
{
  return sp_number_table_get (self->table, row, self->step_column);
}

static int
compare_steps (gconstpointer a, gconstpointer b, gpointer self)
{
  double first = get_step (self, *(const guint *) a);
  double second = get_step (self, *(const guint *) b);

  return (first > second) - (first < second);
}

static gboolean
sort_rows (const Reader *self, guint *rows, GError **error)
{
  guint count = self->table->n_rows;

  for (guint i = 0; i < count; i++)
    {
      rows[i] = i;
      if (!(get_step (self, i) >= 0 && isfinite (get_step (self, i))))
        return sp_fail (error, _ ("the step must be a number, from 0"))
               || sp_text_blame_line (self->table->lines[i], error);
    }

  g_qsort_with_data (rows, (int) count, sizeof *rows, compare_steps, (gpointer) self);
  for (guint i = 1; self->run_column == G_MAXUINT && i < count; i++)
    if (get_step (self, rows[i]) == get_step (self, rows[i - 1]))
      return sp_fail (
                 error,
                 _ ("this step is on line %u too; a column named “run” would tell the runs apart"),
                 self->table->lines[rows[i - 1]])
             || sp_text_blame_line (self->table->lines[rows[i]], error);
  return TRUE;
}

/* A run may end early. If it skipped steps, the mean would jump between runs. */
static gboolean
check_runs (const Reader *self, const guint *rows, GError **error)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_double_hash, g_double_equal);
  guint n_earlier = 0;

  for (guint i = 0; self->run_column != G_MAXUINT && i < self->table->n_rows; i++)
    {
      double *run =
          &self->table->values[(gsize) rows[i] * self->table->n_columns + self->run_column];

      n_earlier += i > 0 && get_step (self, rows[i]) > get_step (self, rows[i - 1]);
      if (GPOINTER_TO_UINT (g_hash_table_lookup (counts, run)) != n_earlier)
        return sp_fail (error,
                        _ ("run %g must have each of the table’s steps once, up to its last"), *run)
               || sp_text_blame_line (self->table->lines[rows[i]], error);
      g_hash_table_insert (counts, run, GUINT_TO_POINTER (n_earlier + 1));
    }
  return TRUE;
}

static double
get_run (const Reader *self, guint row)
{
  return self->run_column != G_MAXUINT ? sp_number_table_get (self->table, row, self->run_column)
                                       : 0;
}

static int
compare_runs (gconstpointer a, gconstpointer b, gpointer self)
{
  double first = get_run (self, *(const guint *) a);
  double second = get_run (self, *(const guint *) b);

  return (first > second) - (first < second);
}

/* `rows` have one value of the run column. A run is counted once, whatever its number of metrics.
 */
static void
detect_divergence (Reader *self, const guint *rows, guint count, double final_step)
{
  guint counts[SP_MAX_METRICS][SP_RUN_DIVERGED + 1] = {};
  double last_step = get_step (self, rows[count - 1]);

  for (guint i = 0; i < self->table->n_columns; i++)
    {
      guint metric = self->roles[i].metric;
      SpRunEnd end;

      if (metric == G_MAXUINT || self->roles[i].curve != SP_N_CURVES)
        continue;
      end = sp_overlay_mark_divergence (self->table, i, rows, count, last_step < final_step,
                                        metric != self->kind->projections_metric
                                            && !(self->kind->signed_metrics >> metric & 1));
      counts[metric][end]++;
      if (end == SP_RUN_DIVERGED && last_step < final_step)
        g_array_append_vals (self->divergences, &(Divergence){ metric, last_step }, 1);
    }

  for (SpRunEnd end = SP_RUN_TRUNCATED; end <= SP_RUN_DIVERGED; end++)
    {
      guint max_count = 0;

      for (guint metric = 0; metric < SP_MAX_METRICS; metric++)
        max_count = MAX (max_count, counts[metric][end]);
      self->run_counts[end] += max_count;
    }
}

static void
detect_divergences (Reader *self, const guint *rows_by_step)
{
  guint count = self->table->n_rows;
  g_autofree guint *rows = g_memdup2 (rows_by_step, count * sizeof *rows);

  /* The sort is stable, so each run stays in the order of its steps. */
  g_qsort_with_data (rows, (int) count, sizeof *rows, compare_runs, self);
  for (guint first = 0, end = 1; first < count; first = end++)
    {
      while (end < count && get_run (self, rows[end]) == get_run (self, rows[first]))
        end++;
      detect_divergence (self, rows + first, end - first, get_step (self, rows_by_step[count - 1]));
    }
}

static void
set_point (SpOverlay *overlay, Role role, double value)
{
  double **curve = &overlay->curves[role.metric][role.curve];

  if (*curve == NULL)
    *curve = g_new0 (double, SP_MAX_OVERLAY_STEPS + 2);
  (*curve)[overlay->length] = value;
  overlay->has_diverged |= role.curve == SP_CURVE_MEAN && isinf (value);
}

/* `rows` are those of one step. */
static void
add_step (Reader *self, SpOverlay *overlay, const guint *rows, guint count)
{
  g_autofree double *samples =
      g_new0 (double, (gsize) count * self->table->n_columns + self->divergences->len);

  for (guint metric = 0; metric < self->kind->n_metrics; metric++)
    {
      guint found = 0;
      SpStatistics statistics;

      for (guint i = 0; i < self->table->n_columns; i++)
        if (self->roles[i].metric == metric && self->roles[i].curve < SP_N_CURVES)
          set_point (overlay, self->roles[i], sp_number_table_get (self->table, rows[0], i));
        else
          for (guint j = 0; self->roles[i].metric == metric && j < count; j++)
            samples[found++] = sp_number_table_get (self->table, rows[j], i);
      if (found == 0)
        continue;
      for (guint i = 0; i < self->divergences->len; i++)
        if (g_array_index (self->divergences, Divergence, i).metric == metric
            && g_array_index (self->divergences, Divergence, i).last_step
                   < get_step (self, rows[0]))
          samples[found++] = INFINITY;

      self->n_samples = MAX (self->n_samples, found);
      statistics = sp_statistics_take (samples, found);
      set_point (overlay, (Role){ metric, SP_CURVE_MEAN }, statistics.mean);
      set_point (overlay, (Role){ metric, SP_CURVE_P10 }, statistics.p10);
      set_point (overlay, (Role){ metric, SP_CURVE_P90 }, statistics.p90);
    }
  overlay->steps[overlay->length++] = get_step (self, rows[0]);
}

/* Thinning spaces the steps evenly on a mix of a log axis and a linear one. Returns how many there
 * were. */
static guint
gather (Reader *self, SpOverlay *overlay, const guint *rows)
{
  guint count = self->table->n_rows;
  double last = get_step (self, rows[count - 1]);
  double due = 0;
  guint total = 1;

  for (guint i = 1; i < count; i++)
    total += get_step (self, rows[i]) > get_step (self, rows[i - 1]);

  overlay->length = 0;
  for (guint first = 0, end = 0; first < count; first = end)
    {
      double step = get_step (self, rows[first]);
      double place = 0.8 * log1p (step) / log1p (last) + 0.2 * step / last;

      while (end < count && get_step (self, rows[end]) == step)
        end++;
      if (total > SP_MAX_OVERLAY_STEPS && place < due && end < count)
        continue;
      add_step (self, overlay, rows + first, end - first);
      due = place + 1.0 / SP_MAX_OVERLAY_STEPS;
    }
  return total;
}

static char *
describe (const Reader *self, const SpOverlay *overlay, guint total)
{
  GString *text = g_string_new (NULL);
  const char *before = "";

  if (self->n_samples > 0)
    g_string_printf (text, ngettext ("Read %u run, as ", "Read %u runs, as ", self->n_samples),
                     self->n_samples);
  else
    g_string_assign (text, _ ("Read the statistics of "));
  for (guint metric = 0; metric < self->kind->n_metrics; metric++)
    if (overlay->curves[metric][SP_CURVE_MEAN] != NULL)
      {
        g_string_append_printf (text, "%s%s", before, self->kind->metrics[metric]);
        before = ", ";
      }
  g_string_append_c (text, '.');
  if (self->run_counts[SP_RUN_DIVERGED] > 0)
    g_string_append_printf (text,
                            _ (" Runs that diverged, and count as infinite from then on: %u."),
                            self->run_counts[SP_RUN_DIVERGED]);
  if (self->run_counts[SP_RUN_TRUNCATED] > 0)
    g_string_append_printf (text, _ (" Runs that end early, and are left out from then on: %u."),
                            self->run_counts[SP_RUN_TRUNCATED]);
  if (overlay->length < total)
    g_string_append_printf (text, _ (" Of %u steps, %u are kept."), total, overlay->length);
  return g_string_free (text, FALSE);
}

static gboolean
read_text (const char *text, const SpKind *kind, guint metric, SpOverlay *overlay, char **note,
           GError **error)
{
  SpLines lines = { .rest = text };
  g_autoptr (SpNumberTable) table = NULL;
  g_autofree Role *roles = NULL;
  g_autofree guint *rows = NULL;
  g_autoptr (GArray) divergences = g_array_new (FALSE, FALSE, sizeof (Divergence));
  Reader self = { .kind = kind, .divergences = divergences };
  char delimiter;

  if (!sp_table_find_header (&lines, is_header, &delimiter))
    return sp_fail (error, _ ("there is no header with a column named “step”"));
  self.table = table = sp_number_table_parse (lines, delimiter, error);
  if (table == NULL)
    return FALSE;

  self.roles = roles = g_new0 (Role, table->n_columns);
  rows = g_new0 (guint, table->n_rows);
  if (!assign_roles (&self, metric, error))
    return sp_text_blame_line (lines.number, error);
  if (!sort_rows (&self, rows, error) || !check_runs (&self, rows, error))
    return FALSE;
  detect_divergences (&self, rows);
  *note = describe (&self, overlay, gather (&self, overlay, rows));
  return TRUE;
}

SpOverlay *
sp_overlay_read (const char *path, const char *encoding, const SpKind *kind, guint metric,
                 char **note, GError **error)
{
  g_autoptr (GBytes) bytes = sp_file_read (path, error);
  g_autofree char *text = bytes != NULL ? sp_text_decode (bytes, encoding, error) : NULL;
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (SpOverlay) overlay = sp_overlay_new (name, SP_MAX_OVERLAY_STEPS + 2);

  if (text != NULL && read_text (text, kind, metric, overlay, note, error))
    return g_steal_pointer (&overlay);
  sp_file_blame (path, error);
  return NULL;
}
