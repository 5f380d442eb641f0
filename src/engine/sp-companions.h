/* The runs of an experiment's companions, of which only the mean of the first metric is kept.
 * Private to this folder. Threads may work on different groups at once. */
#pragma once

#include "core/sp-experiment.h"

typedef struct
{
  const SpExperiment *experiment;
  SpGroup *groups[SP_N_SAMPLINGS];
} SpCompanions;

SpCompanions sp_companions_make (const SpExperiment *experiment);
void sp_companions_clear (SpCompanions *self);

void sp_companions_start (const SpCompanions *self, guint group);
void sp_companions_advance (const SpCompanions *self, guint first_group, guint n_groups,
                            guint64 from, guint64 to);

/* Writes each companion's sum over that group's runs; NaN where there is none. */
void sp_companions_measure (const SpCompanions *self, guint group, guint64 step,
                            double sums[SP_N_SAMPLINGS]);
