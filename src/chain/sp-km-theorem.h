/* The assumptions of Blaser and Zhang, arXiv 2409.19546, on the Krasnoselskii–Mann iteration. They
 * serve operators and TD alike.
 *
 * With η from 0 to 1, the update is the paper's for the map ηx + (1 − η)H, which is as nonexpansive
 * as H and has the same fixed points. */
#pragma once

#include "chain/sp-classes.h"
#include "core/sp-theorem.h"

/* A Lipschitz constant within this of 1 is 1, but for rounding. */
constexpr double SP_LIPSCHITZ_SLACK = 1e-12;

/* Both kinds have these as their first metric and their first theory curve. */
enum
{
  SP_KM_RESIDUAL = 0,
  SP_KM_TAU = 0, /* Σ α(1 − α), where the theorem holds. */
};

typedef struct
{
  const char *name;
  const char *ergodicity_number;
  const SpClasses *classes;
  guint n_transient;   /* That a run can reach. */
  double lipschitz;    /* Of the map with η in it; NaN if it is not known. */
  double least_radius; /* Of a ball that holds a fixed point: infinite if there is none, and NaN if
                          that is not known. */
  const char *departure; /* Any way of the kind's own in which this is not the paper's iteration. */
} SpKmFacts;

SpTheorem *sp_km_state_theorem (const SpKmFacts *facts, const SpSettings *settings);

/* For a kind's make_plan(): refuses any set but the ball, and finds the step sizes. */
gboolean sp_km_check_settings (const SpSettings *settings, SpPowerLaw *step_size, GError **error);
