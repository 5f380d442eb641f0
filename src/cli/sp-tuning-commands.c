#include "cli/sp-tuning-commands.h"

#include <glib/gi18n.h>

#include "cli/sp-console.h"
#include "cli/sp-progress.h"
#include "core/sp-error.h"
#include "figures/sp-sweep-plot.h"
#include "io/sp-file.h"
#include "jobs/sp-export.h"
#include "jobs/sp-report.h"
#include "jobs/sp-reproduce.h"

static SpDesign *
open_design (const SpOptions *options, GError **error)
{
  g_autoptr (SpDocument) document = sp_open_source (options, TRUE, error);
  SpDesign *design = document != NULL ? sp_design_new (document->model, &document->settings,
                                                       (const char *const *) options->variations,
                                                       options->steady, error)
                                      : NULL;
  g_autofree char *idle = design != NULL ? sp_design_find_idle (design) : NULL;

  /* Its rows would differ in nothing, which is easily taken for a result. */
  if (idle != NULL)
    sp_say ("%s", idle);
  if (document != NULL && design == NULL)
    sp_file_blame (options->source, error);
  return design;
}

static gboolean
choose_figure (const SpOptions *options, const SpDesign *design, const SpFigure **figure,
               GError **error)
{
  *figure =
      sp_figures_find (design->model->kind, options->plot != NULL ? options->plot : "sweep", NULL);
  if (*figure == NULL || !(*figure)->is_sweep)
    return sp_fail (error, _ ("a sweep’s plots are “sweep” and “sweep-curves”"));
  return sp_figure_suits (*figure, &(SpDocument){ .sweep = (SpDesign *) design })
             ? sp_sweep_plot_check (design, error)
             : sp_fail (error, _ ("“sweep-curves” is for a sweep of one setting"));
}

gboolean
sp_command_sweep (const SpOptions *options, GError **error)
{
  gboolean draws = options->figure != NULL;
  g_autoptr (SpDesign) design =
      !draws || sp_export_check_name (options->figure, error) ? open_design (options, error) : NULL;
  g_autoptr (SpSweep) sweep = NULL;
  g_autoptr (SpSheet) sheet = NULL;
  const SpFigure *figure = NULL;
  g_autofree char *oracles = NULL;
  gboolean is_drawn = TRUE;
  SpProgress progress;
  guint metric;

  if (design == NULL)
    return FALSE;
  if (!sp_design_check (design, error)
      || !sp_options_find_metric (options, design->model->kind, &metric, error)
      || (draws && !choose_figure (options, design, &figure, error)))
    return sp_file_blame (options->source, error);

  sweep = sp_sweep_new (design, draws);
  sp_sweep_run (sweep, sp_progress_begin (&progress, design->n_points, options->threads));
  sp_progress_end (&progress);
  oracles = sp_sweep_describe_oracles (sweep);
  if (oracles != NULL)
    sp_say ("%s", oracles);
  if (draws)
    {
      sheet =
          sp_export_make_sheet (&(SpMoment){ .document = &(SpDocument){ .sweep_metric = metric },
                                             .asides = &(SpAsides){ .sweep = sweep } },
                                figure);
      is_drawn = sp_emit_sheet (options, sheet, options->figure, error);
    }
  return sp_emit (options->output, sp_report_sweep (sweep), is_drawn ? error : NULL) && is_drawn;
}

gboolean
sp_command_best (const SpOptions *options, GError **error)
{
  g_autoptr (SpDesign) design = open_design (options, error);
  g_autoptr (SpFinding) finding = NULL;
  g_auto (GStrv) caveats = NULL;
  guint metric;
  SpProgress progress;

  if (design == NULL)
    return FALSE;
  if (!sp_options_find_metric (options, design->model->kind, &metric, error)
      || !sp_search_check (design, metric, error))
    return sp_file_blame (options->source, error);

  finding = sp_search_run (
      design, metric,
      sp_progress_begin (&progress, sp_search_count_points (design), options->threads), error);
  sp_progress_end (&progress);
  if (finding == NULL)
    return sp_file_blame (options->source, error);
  caveats = sp_finding_describe_caveats (finding, design);
  for (gsize i = 0; caveats[i] != NULL; i++)
    sp_say ("%s", caveats[i]);
  return sp_emit (options->output, sp_report_finding (design, finding), error);
}

gboolean
sp_command_reproduce (const SpOptions *options, GError **error)
{
  return sp_emit (options->output, sp_reproduce_report (), error);
}
