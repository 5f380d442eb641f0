/* What the plots of operators and of TD have in common. Private to this folder. */
#pragma once

#include "chain/sp-km-proof.h"
#include "figures/sp-figure.h"

static inline const SpKmPlan *
sp_km_parts_get_plan (const SpMoment *moment)
{
  return (const SpKmPlan *) moment->experiment->plan;
}

/* Starts a plot against the step, of a vector's length in the model's norm. */
void sp_km_parts_begin (SpPlot *plot, const SpMoment *moment, const char *vector, const char *hint);

const char *sp_km_parts_spell_residual (const SpMoment *moment);
