/* How fast TD's first error fades under an experiment's step sizes, noise and ball aside. */
#pragma once

#include <gio/gio.h>

#include "core/sp-experiment.h"

/* Below this share of the first distance, the forecast stops looking. */
constexpr double SP_FORECAST_FLOOR = 1e-3;

typedef struct
{
  double step;           /* The experiment's last, unless the forecast stopped short of it. */
  double share;          /* Of the first distance, left by then. NaN if there was none. */
  double steps_to_tenth; /* Infinite if no such step was found. */
  double last_step;      /* How far the forecast looked. */
} SpTdForecast;

/* For an MDP experiment with η < 1. It takes up to about a second. */
SpTdForecast sp_td_forecast (const SpExperiment *experiment, GCancellable *cancellable);
