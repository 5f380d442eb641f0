/* An experiment is an immutable value that is known to run: a model with complete settings. */
#pragma once

#include <pthread.h>

#include "core/sp-model.h"

/* The most memory that the state of all runs may take, in bytes. */
constexpr double SP_MAX_ENSEMBLE_SIZE = 4e9;

typedef struct SpExperiment
{
  SpModel *model;
  SpSettings given;
  SpSettings settings; /* Complete. */
  SpPlan *plan;
  guint64 steps;
  guint runs;
  guint n_groups;

  /* With SP_EXTRA_SAMPLINGS: this one under each other sampling, where that runs and is not far
   * slower. */
  struct SpExperiment *companions[SP_N_SAMPLINGS];

  /* A steered experiment has phases, of which it is itself the first. Each has its own settings and
   * plan, for the updates after step `since`. */
  guint64 since;
  struct SpExperiment *next_phase;

  /* Private. */
  pthread_mutex_t lock;
  gboolean prepared;
} SpExperiment;

SpExperiment *sp_experiment_new (const SpModel *model, const SpSettings *given, GError **error);
SpExperiment *sp_experiment_ref (const SpExperiment *self);
void sp_experiment_unref (SpExperiment *self);

/* Completes the plan, which may take seconds the first time. It must come before the first step. */
void sp_experiment_prepare (const SpExperiment *experiment);

/* The phase whose update leads to that step; for step 0, the first. */
const SpExperiment *sp_experiment_get_phase (const SpExperiment *self, guint64 step);

/* sp_plan_advance(), under each phase's plan in turn. */
void sp_experiment_advance (const SpExperiment *self, SpGroup *groups, guint n_groups,
                            double *theory, guint64 from, guint64 to);

/* Whether the two are known to have the same trace. */
gboolean sp_experiment_equal (const SpExperiment *self, const SpExperiment *other);

/* Whether it is `earlier` made ten times longer, with the same first tenth. */
gboolean sp_experiment_extends (const SpExperiment *self, const SpExperiment *earlier);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpExperiment, sp_experiment_unref)
