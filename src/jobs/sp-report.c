#include "jobs/sp-report.h"

#include <math.h>

#include "core/sp-number.h"

static void
append_cells (GString *text, const double *values, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      g_string_append_c (text, ',');
      if (!isnan (values[i]))
        g_string_append (text, sp_number_format (values[i]).text);
    }
}

static void
append_estimate (GString *text, const SpEstimate *estimate)
{
  append_cells (text, (double[]){ estimate->mean, estimate->error, estimate->exact }, 3);
}

static void
append_header (GString *text, const SpKind *kind)
{
  static const char *const statistics[] = { "mean", "sd", "p10", "p50", "p90" };

  g_string_append (text, "step");
  for (guint metric = 0; metric < kind->n_metrics; metric++)
    for (gsize i = 0; i < G_N_ELEMENTS (statistics); i++)
      g_string_append_printf (text, ",%s_%s", kind->metrics[metric], statistics[i]);
  for (guint curve = 0; curve < kind->n_theory; curve++)
    g_string_append_printf (text, ",%s", kind->theory[curve]);
  for (guint i = 0; i < kind->n_summary; i++)
    g_string_append_printf (text, ",%s", kind->summary[i]);
  g_string_append (text, ",diverged");
}

static void
append_record (GString *text, const SpKind *kind, const SpRecord *record)
{
  g_string_append (text, sp_number_format ((double) record->step).text);
  for (guint metric = 0; metric < kind->n_metrics; metric++)
    {
      const SpStatistics *s = &record->statistics[metric];

      append_cells (text, (double[]){ s->mean, s->deviation, s->p10, s->p50, s->p90 }, 5);
    }
  append_cells (text, record->theory, kind->n_theory);
  append_cells (text, record->summary, kind->n_summary);
  g_string_append_printf (text, ",%u", record->diverged);
}

GBytes *
sp_report_records (const SpTrace *trace)
{
  const SpKind *kind = trace->experiment->model->kind;
  GString *text = g_string_new (NULL);

  append_header (text, kind);
  for (guint i = 0; i < sp_trace_get_length (trace); i++)
    append_record (g_string_append_c (text, '\n'), kind, &trace->records[i]);
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

/* With no settings, their keys. */
static GString *
append_varied (GString *text, const SpDesign *design, const SpSettings *settings)
{
  for (guint i = 0; i < design->variations->len; i++)
    {
      SpSetting setting = sp_design_get_variation (design, i)->setting;
      g_autofree char *value = settings != NULL
                                   ? sp_setting_format (setting, settings->value[setting])
                                   : g_strdup (sp_setting_info (setting)->key);

      g_string_append_printf (text, "%s,", value);
    }
  return text;
}

GBytes *
sp_report_sweep (const SpSweep *sweep)
{
  const SpDesign *design = sweep->design;
  const SpKind *kind = design->model->kind;
  guint n_steady = design->is_steady ? kind->n_metrics : 0;
  GString *text = g_string_new (NULL);

  append_header (append_varied (text, design, NULL), kind);
  for (guint metric = 0; metric < n_steady; metric++)
    g_string_append_printf (text, ",%1$s_steady,%1$s_steady_se,%1$s_steady_exact",
                            kind->metrics[metric]);

  for (guint point = 0; point < design->n_points; point++)
    {
      SpSettings settings = sp_design_get_settings (design, point);
      const SpResult *result = sp_sweep_get_result (sweep, point);

      append_record (append_varied (g_string_append_c (text, '\n'), design, &settings), kind,
                     &result->last);
      for (guint metric = 0; metric < n_steady; metric++)
        append_estimate (text, &result->steady[metric]);
    }
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

static void
append_finding_row (GString *text, const char *name, const SpDesign *design,
                    const SpCandidate *candidate, double seed)
{
  g_string_append_printf (text, "%s,", name);
  g_string_append (append_varied (text, design, &candidate->settings),
                   sp_number_format (seed).text);
  append_estimate (text, &candidate->estimate);
  g_string_append_c (text, '\n');
}

GBytes *
sp_report_finding (const SpDesign *design, const SpFinding *finding)
{
  SpSettings given = sp_model_complete_settings (design->model, &design->given);
  double seed = given.value[SP_SETTING_SEED];
  GString *text = append_varied (g_string_new ("row,"), design, NULL);

  g_string_append_printf (text, "seed,%1$s_%2$s,%1$s_se,%1$s_exact\n",
                          design->model->kind->metrics[finding->metric],
                          design->is_steady ? "steady" : "mean");
  append_finding_row (text, "best", design, &(SpCandidate){ finding->best, finding->fresh },
                      finding->fresh_seed);
  append_finding_row (text, "given", design, &(SpCandidate){ given, finding->given },
                      finding->fresh_seed);
  append_finding_row (text, "searched", design, &(SpCandidate){ finding->best, finding->searched },
                      seed);
  for (guint i = 0; i < finding->ties->len; i++)
    append_finding_row (text, "tied", design, &g_array_index (finding->ties, SpCandidate, i), seed);
  return g_string_free_to_bytes (text);
}

GBytes *
sp_report_iterates (const SpRun *run)
{
  const SpExperiment *experiment = sp_run_get_trace (run)->experiment;
  guint dimension = experiment->model->dimension;
  g_autofree double *iterate = g_new0 (double, dimension);
  GString *text = g_string_new ("run");

  for (guint i = 0; i < dimension; i++)
    g_string_append_printf (text, ",x%u", i + 1);
  for (guint number = 0; number < experiment->runs; number++)
    {
      sp_run_read_iterate (run, number, iterate);
      g_string_append_printf (text, "\n%u", number);
      append_cells (text, iterate, dimension);
    }
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

GBytes *
sp_report_runs (const SpTrace *trace)
{
  const SpKind *kind = trace->experiment->model->kind;
  GString *text = g_string_new ("run,step");

  for (guint metric = 0; metric < kind->n_metrics; metric++)
    g_string_append_printf (text, ",%s", kind->metrics[metric]);

  for (guint run = 0; run < trace->kept_runs; run++)
    for (guint i = 0; i < sp_trace_get_length (trace); i++)
      {
        g_string_append_printf (text, "\n%u,%" G_GUINT64_FORMAT, run, trace->records[i].step);
        for (guint metric = 0; metric < kind->n_metrics; metric++)
          append_cells (text, sp_trace_get_runs (trace, i, metric) + run, 1);
      }
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}
