/* The proof of Theorem 2.6, along the first run. */
#include <glib/gi18n.h>
#include <math.h>

#include "figures/sp-figure-list.h"
#include "figures/sp-km-parts.h"
#include "figures/sp-series.h"

/* Says why, if there is nothing to draw. */
static gboolean
has_proof (SpPlot *plot, const SpMoment *moment)
{
  const SpKmPlan *plan = sp_km_parts_get_plan (moment);

  if (plan->rules == NULL)
    sp_series_excuse (plot,
                      plan->why_no_proof != NULL ? plan->why_no_proof : _ ("Working it out…"));
  return plan->rules != NULL;
}

/* Returns the greatest of its heights. */
static double
add_term (SpPlot *plot, const SpMoment *moment, SpProofCurve term, SpColor color, const char *label)
{
  gboolean is_total = term == SP_PROOF_TOTAL;
  SpLayer *line = sp_series_add_run (plot, moment,
                                     &(SpStyle){ SP_SHAPE_LINE, color,
                                                 is_total                      ? 1
                                                 : term == SP_PROOF_MARTINGALE ? 2.2
                                                                               : 1.4,
                                                 1 },
                                     label);
  double greatest = 0;

  for (guint i = 0; i < moment->length; i++)
    {
      double height = moment->trace->records[i].theory[term];

      if (sp_series_offer (line, moment, i, height) && isfinite (height))
        greatest = fmax (greatest, height);
    }
  return greatest;
}

static void
build_terms (SpPlot *plot, const SpMoment *moment)
{
  double greatest;

  if (!has_proof (plot, moment))
    return;

  sp_km_parts_begin (plot, moment, _ ("filtered term"),
                     _ ("The first run’s noise terms. The proof needs their sum <i>U</i> → 0."));
  greatest = add_term (plot, moment, SP_PROOF_DRIFT, SP_COLOR_TRUTH, _ ("<i>ε</i>³ drift"));
  greatest = fmax (greatest, add_term (plot, moment, SP_PROOF_TELESCOPING, SP_COLOR_RESIDUAL,
                                       _ ("<i>ε</i>² telescoping")));
  greatest = fmax (greatest,
                   add_term (plot, moment, SP_PROOF_ADDED, SP_COLOR_NOISE, _ ("<i>ε</i>¹ added")));
  greatest = fmax (greatest, add_term (plot, moment, SP_PROOF_MARTINGALE, SP_COLOR_RUNS,
                                       _ ("<i>M</i> martingale")));
  greatest = fmax (greatest, add_term (plot, moment, SP_PROOF_TOTAL, SP_COLOR_INK, "<i>U</i>"));

  /* ε² and ε³ fall like the step size. A term that is only rounding must not stretch the axis. */
  sp_plot_include (plot, NAN,
                   moment->trace->records[MIN (1, moment->length - 1)].theory[SP_PROOF_TOTAL]);
  sp_plot_include (plot, NAN, greatest);
  sp_plot_include (plot, NAN,
                   greatest
                       * fmin (1e-2, 0.1
                                         * sp_power_law_at (&moment->experiment->plan->step_size,
                                                            (double) moment->experiment->steps)));
}

static void
build_pathwise (SpPlot *plot, const SpMoment *moment)
{
  SpLayer *residual;

  if (!has_proof (plot, moment))
    return;

  sp_km_parts_begin (plot, moment, sp_km_parts_spell_residual (moment), NULL);
  residual = sp_series_add (plot, moment,
                            &(SpStyle){ SP_SHAPE_LINE, SP_COLOR_RESIDUAL, 1.2, 1, .fitted = TRUE },
                            _ ("the first run"));
  for (guint i = 0; i < moment->length; i++)
    residual->y[i] = sp_trace_get_runs (moment->trace, i, SP_KM_RESIDUAL)[0];
  plot->hint = g_strdup (
      sp_series_add_theory (plot, moment, SP_PROOF_BOUND, _ ("bound (41)")) != NULL
          ? _ ("The bound holds on every path, and has no unknown constant.")
          : _ ("The bound needs <i>α</i> ≤ 1, and a nonexpansive <i>h</i> with a fixed point."));
}

const SpFigure sp_figure_proof = { "proof", N_ ("Poisson decomposition"), build_terms,
                                   .needs = SP_EXTRA_PROOF };
const SpFigure sp_figure_pathwise = { "pathwise", N_ ("Pathwise bound"), build_pathwise,
                                      .needs = SP_EXTRA_PROOF, .metric = "residual" };
