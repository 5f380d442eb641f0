#include "jobs/sp-search.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"

/* Each finer grid has this many points on either side of the best, up to its neighbours on the
 * last. */
static constexpr int REACH = 3;
static constexpr int ROUNDS = 3;

/* So that the winner can be read out and typed again. */
static constexpr int DIGITS = 4;

static constexpr guint ANY_METHOD = G_MAXUINT;

static guint
count_ranges (const SpDesign *design)
{
  guint count = 0;

  for (guint i = 0; i < design->variations->len; i++)
    count += sp_design_get_variation (design, i)->spacing != SP_SPACING_LISTED;
  return count;
}

gboolean
sp_search_check (const SpDesign *design, guint metric, GError **error)
{
  const SpKind *kind = design->model->kind;
  gboolean is_blank;
  g_autofree char *coverage = sp_model_describe_coverage (design->model, metric, &is_blank);

  if (is_blank)
    return sp_fail (error, "%s", coverage);
  if (kind->signed_metrics >> metric & 1)
    return sp_fail (error, _ ("the metric “%s” is not an error, so a search cannot minimize it"),
                    kind->metrics[metric]);
  for (guint i = 0; i < design->variations->len; i++)
    {
      SpSetting setting = sp_design_get_variation (design, i)->setting;

      if (setting == SP_SETTING_SEED || setting == SP_SETTING_RUNS)
        return sp_fail (error, _ ("the best value of “%s” would only be the luckiest"),
                        sp_setting_info (setting)->key);
    }
  return count_ranges (design) <= 4 || sp_fail (error, _ ("a search may have up to four ranges"));
}

/* A method is one combination of the varied choices. Each is refined, so that the comparison
 * between them is fair. Returns the index of the point's method, and sets the number of methods. */
static guint
get_method_index (const SpDesign *design, guint point, guint *n_methods)
{
  guint index = 0;

  *n_methods = 1;
  for (guint i = 0; i < design->variations->len; i++)
    {
      const SpVariation *variation = sp_design_get_variation (design, i);

      if (sp_setting_info (variation->setting)->type != SP_VALUE_CHOICE)
        continue;
      index = index * variation->values->len + sp_design_get_index (design, point, i);
      *n_methods *= variation->values->len;
    }
  return index;
}

guint
sp_search_count_points (const SpDesign *design)
{
  guint n_ranges = count_ranges (design);
  guint n_methods;

  get_method_index (design, 0, &n_methods);
  return design->n_points
         + (n_ranges > 0 ? n_methods * ROUNDS * (guint) pow (2 * REACH + 1, n_ranges) : 0) + 2;
}

static SpSweep *
run_design (const SpDesign *design, const SpRunOptions *options)
{
  SpSweep *sweep = sp_sweep_new (design, FALSE);

  sp_sweep_run (sweep, options);
  return sweep;
}

static SpCandidate
get_candidate (const SpSweep *sweep, guint metric, guint point)
{
  return (SpCandidate){ sp_design_get_settings (sweep->design, point),
                        sp_sweep_estimate (sweep, point, metric) };
}

/* Returns the point of @method with the smallest finite mean, or G_MAXUINT. */
static guint
find_minimum (const SpSweep *sweep, guint metric, guint method)
{
  guint best = G_MAXUINT;
  double minimum = INFINITY;

  for (guint point = 0; point < sweep->design->n_points; point++)
    {
      double mean = sp_sweep_estimate (sweep, point, metric).mean;
      guint n_methods;

      if (mean < minimum
          && (method == ANY_METHOD
              || method == get_method_index (sweep->design, point, &n_methods)))
        {
          minimum = mean;
          best = point;
        }
    }
  return best;
}

/* `centres` are indices into the design's ranges, and `spacing` is in those too. */
static SpDesign *
make_finer (const SpDesign *design, const SpSettings *best, const double *centres, double spacing)
{
  g_auto (GStrv) texts = g_new0 (char *, design->variations->len + 1);

  for (guint i = 0; i < design->variations->len; i++)
    {
      const SpVariation *variation = sp_design_get_variation (design, i);
      int reach = variation->spacing != SP_SPACING_LISTED ? REACH : 0;
      GString *text = g_string_new (sp_setting_info (variation->setting)->key);

      for (int j = -reach; j <= reach; j++)
        {
          g_autofree char *value = sp_setting_format (
              variation->setting,
              reach > 0
                  ? sp_variation_round (
                        variation, sp_variation_interpolate (variation, centres[i] + j * spacing),
                        DIGITS)
                  : best->value[variation->setting]);

          g_string_append_printf (text, "%c%s", j == -reach ? '=' : ',', value);
        }
      texts[i] = g_string_free (text, FALSE);
    }
  return sp_design_new (design->model, &design->given, (const char *const *) texts,
                        design->is_steady, NULL);
}

static SpCandidate
refine (const SpSweep *sweep, guint metric, guint first, const SpRunOptions *options)
{
  const SpDesign *design = sweep->design;
  SpCandidate winner = get_candidate (sweep, metric, first);
  double centres[SP_N_SETTINGS] = {};
  double spacing = 1;

  for (guint i = 0; i < design->variations->len; i++)
    centres[i] = sp_design_get_index (design, first, i);

  for (guint round = 0; round < ROUNDS && count_ranges (design) > 0; round++)
    {
      g_autoptr (SpDesign) finer = make_finer (design, &winner.settings, centres, spacing /= REACH);
      g_autoptr (SpSweep) results = run_design (finer, options);
      guint best = find_minimum (results, metric, ANY_METHOD);

      if (best == G_MAXUINT)
        break;
      winner = get_candidate (results, metric, best);
      for (guint i = 0; i < design->variations->len; i++)
        centres[i] =
            CLAMP (centres[i] + ((double) sp_design_get_index (finer, best, i) - REACH) * spacing,
                   0, sp_design_get_variation (design, i)->values->len - 1);
    }
  return winner;
}

static gboolean
is_at_edge (const SpDesign *design, const SpSettings *best)
{
  for (guint i = 0; i < design->variations->len; i++)
    {
      const SpVariation *range = sp_design_get_variation (design, i);
      const SpSettingInfo *info = sp_setting_info (range->setting);
      double value = best->value[range->setting];

      if (range->spacing != SP_SPACING_LISTED && value > info->minimum && value < info->maximum
          && (value == sp_variation_get (range, 0)
              || value == sp_variation_get (range, range->values->len - 1)))
        return TRUE;
    }
  return FALSE;
}

static SpEstimate
try_seed (const SpDesign *design, guint metric, const SpSettings *settings, double seed,
          const SpRunOptions *options)
{
  g_autofree char *text = g_strdup_printf ("seed=%.0f", seed);
  g_autoptr (SpDesign) trial = sp_design_new (
      design->model, settings, (const char *[]){ text, NULL }, design->is_steady, NULL);
  g_autoptr (SpSweep) sweep = run_design (trial, options);

  return sp_sweep_estimate (sweep, 0, metric);
}

static int
compare_means (gconstpointer a, gconstpointer b)
{
  double first = ((const SpCandidate *) a)->estimate.mean;
  double second = ((const SpCandidate *) b)->estimate.mean;

  return (first > second) - (first < second);
}

/* One run has no standard error, and then only equal means are tied. */
static gboolean
are_tied (const SpEstimate *first, const SpEstimate *second)
{
  return isfinite (first->mean - second->mean)
         && fabs (first->mean - second->mean) <= fmax (0, hypot (first->error, second->error));
}

/* Returns each method's refined best, by rising mean. */
static GArray *
refine_methods (const SpSweep *sweep, guint metric, const SpRunOptions *options)
{
  GArray *winners = g_array_new (FALSE, FALSE, sizeof (SpCandidate));
  guint n_methods;

  get_method_index (sweep->design, 0, &n_methods);
  for (guint method = 0; method < n_methods; method++)
    {
      guint first = find_minimum (sweep, metric, method);

      if (first != G_MAXUINT)
        g_array_append_vals (winners, (SpCandidate[]){ refine (sweep, metric, first, options) }, 1);
    }
  g_array_sort (winners, compare_means);
  return winners;
}

static gboolean
contains_settings (const GArray *candidates, const SpSettings *settings)
{
  for (guint i = 0; i < candidates->len; i++)
    if (sp_settings_equal (&g_array_index (candidates, SpCandidate, i).settings, settings))
      return TRUE;
  return FALSE;
}

static void
collect_ties (SpFinding *self, const SpSweep *sweep, const GArray *winners)
{
  for (guint i = 1; i < winners->len; i++)
    if (are_tied (&g_array_index (winners, SpCandidate, i).estimate, &self->searched))
      g_array_append_val (self->ties, g_array_index (winners, SpCandidate, i));
  for (guint point = 0; point < sweep->design->n_points; point++)
    {
      SpCandidate candidate = get_candidate (sweep, self->metric, point);

      if (are_tied (&candidate.estimate, &self->searched)
          && !contains_settings (winners, &candidate.settings))
        g_array_append_val (self->ties, candidate);
    }
  g_array_sort (self->ties, compare_means);
}

SpFinding *
sp_search_run (const SpDesign *design, guint metric, const SpRunOptions *options, GError **error)
{
  double seed = sp_model_complete_settings (design->model, &design->given).value[SP_SETTING_SEED];
  g_autoptr (SpSweep) sweep = run_design (design, options);
  g_autoptr (GArray) winners = refine_methods (sweep, metric, options);
  g_autoptr (SpFinding) self = g_new0 (SpFinding, 1);

  self->metric = metric;
  self->ties = g_array_new (FALSE, FALSE, sizeof (SpCandidate));
  if (winners->len > 0)
    {
      self->best = g_array_index (winners, SpCandidate, 0).settings;
      self->searched = g_array_index (winners, SpCandidate, 0).estimate;
      collect_ties (self, sweep, winners);

      self->is_at_edge = is_at_edge (design, &self->best);
      self->fresh_seed = seed < sp_setting_info (SP_SETTING_SEED)->maximum ? seed + 1 : 0;
      self->fresh = try_seed (design, metric, &self->best, self->fresh_seed, options);
      self->given = try_seed (design, metric, &design->given, self->fresh_seed, options);
    }

  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  if (winners->len > 0)
    return g_steal_pointer (&self);
  g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID,
                       _ ("none of these settings ends with a finite error"));
  return NULL;
}

void
sp_finding_free (SpFinding *self)
{
  g_array_unref (self->ties);
  g_free (self);
}

GStrv
sp_finding_describe_caveats (const SpFinding *self, const SpDesign *design)
{
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();
  SpSettings best = sp_model_complete_settings (design->model, &self->best);
  SpSettings given = sp_model_complete_settings (design->model, &design->given);
  const char *oracle = sp_oracle_describe (sp_settings_get_oracle (&best));

  if (oracle != NULL)
    g_strv_builder_add (sentences, oracle);
  if (self->ties->len > 0)
    {
      g_autofree char *closest =
          sp_design_show_values (design, &g_array_index (self->ties, SpCandidate, 0).settings);
      g_autofree char *sentence = g_strdup_printf (
          ngettext ("%u other point is tied with the best, within one standard error: %s.",
                    "%u other points are tied with the best, within one standard error; the "
                    "closest is %s.",
                    self->ties->len),
          self->ties->len, closest);

      g_strv_builder_add (sentences, sentence);
    }
  if (!sp_settings_equal (&best, &given) && are_tied (&self->fresh, &self->given))
    g_strv_builder_add (sentences,
                        _ ("On the fresh seed, the best and the given settings are tied."));
  if (self->is_at_edge)
    g_strv_builder_add (
        sentences,
        _ ("The best value is at the end of its range; there may be a better one beyond."));
  return g_strv_builder_end (sentences);
}
