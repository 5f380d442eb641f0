#include "figures/sp-km-parts.h"

#include <math.h>

#include "figures/sp-series.h"
#include "mdp/sp-mdp.h"

void
sp_km_parts_begin (SpPlot *plot, const SpMoment *moment, const char *vector, const char *hint)
{
  double order = sp_km_parts_get_plan (moment)->order;
  g_autofree char *label = g_strdup_printf ("‖%s‖<sub>%s</sub>", vector,
                                            isinf (order) ? "∞"
                                            : order == 1  ? "1"
                                                          : "2");

  sp_series_begin (plot, moment, label, TRUE, hint);
}

const char *
sp_km_parts_spell_residual (const SpMoment *moment)
{
  return moment->experiment->model->kind == &sp_mdp_kind ? "<i>v</i> − <i>h</i>(<i>v</i>)"
                                                         : "<i>x</i> − <i>h</i>(<i>x</i>)";
}
