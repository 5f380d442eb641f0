#include "engine/sp-companions.h"

#include <math.h>

#include "core/sp-linear-algebra.h"

/* NULL where there is no companion. */
static const SpPlan *
get_plan (const SpCompanions *self, guint index)
{
  return self->experiment->companions[index] != NULL ? self->experiment->companions[index]->plan
                                                     : NULL;
}

SpCompanions
sp_companions_make (const SpExperiment *experiment)
{
  SpCompanions self = { experiment };

  for (guint i = 0; i < SP_N_SAMPLINGS; i++)
    if (get_plan (&self, i) != NULL)
      {
        g_assert (get_plan (&self, i)->n_averaged == 0);
        self.groups[i] =
            g_aligned_alloc (experiment->n_groups, get_plan (&self, i)->group_size, SP_ALIGNMENT);
      }
  return self;
}

void
sp_companions_clear (SpCompanions *self)
{
  for (guint i = 0; i < SP_N_SAMPLINGS; i++)
    g_clear_pointer (&self->groups[i], g_aligned_free);
}

void
sp_companions_start (const SpCompanions *self, guint group)
{
  for (guint i = 0; i < SP_N_SAMPLINGS; i++)
    if (get_plan (self, i) != NULL)
      sp_plan_start (get_plan (self, i),
                     sp_plan_group_at (get_plan (self, i), self->groups[i], group),
                     group * SP_LANES);
}

void
sp_companions_advance (const SpCompanions *self, guint first_group, guint n_groups, guint64 from,
                       guint64 to)
{
  for (guint i = 0; i < SP_N_SAMPLINGS; i++)
    if (get_plan (self, i) != NULL)
      sp_experiment_advance (self->experiment->companions[i],
                             sp_plan_group_at (get_plan (self, i), self->groups[i], first_group),
                             n_groups, NULL, from, to);
}

void
sp_companions_measure (const SpCompanions *self, guint group, guint64 step,
                       double sums[SP_N_SAMPLINGS])
{
  for (guint i = 0; i < SP_N_SAMPLINGS; i++)
    {
      SpLanes channels[SP_N_CHANNELS];

      sums[i] = NAN;
      if (get_plan (self, i) == NULL)
        continue;
      sp_plan_measure (sp_experiment_get_phase (self->experiment->companions[i], step)->plan,
                       sp_plan_group_at (get_plan (self, i), self->groups[i], group), step,
                       channels);
      sums[i] = sp_sum (MIN (SP_LANES, self->experiment->runs - group * SP_LANES), channels[0]);
    }
}
