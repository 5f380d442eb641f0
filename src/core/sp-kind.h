/* What a kind of experiment implements. A kind is one constant table; the engine owns the loop. */
#pragma once

#include "core/sp-plan.h"
#include "core/sp-settings.h"

typedef struct SpModel SpModel;
typedef struct SpTheorem SpTheorem;

struct SpKind
{
  const char *name;
  const char *const *metrics; /* Column names, in the order of a sample's channels. */
  guint n_metrics;
  guint projections_metric;
  guint error_metric;   /* The distance to the answer. */
  guint signed_metrics; /* A bit for each metric that is not an error, and so is not minimized. */
  const char *const *theory; /* Column names of the theory curves. */
  guint n_theory;
  const char *const *summary; /* Column names of what is known only of all runs together. */
  guint n_summary;

  void (*clear_model) (SpModel *model);

  /* Optional. Supplies the defaults that differ from the table's. */
  void (*fill_defaults) (const SpModel *model, SpSettings *settings);

  /* Optional. Appends sentences that a reader of any result on this model needs. */
  void (*list_notes) (const SpModel *model, GPtrArray *notes);

  /* Optional. Returns a sentence on the part of the model that @metric does not measure, or NULL.
   * Sets @is_blank if the metric therefore has no value. */
  char *(*describe_coverage) (const SpModel *model, guint metric, gboolean *is_blank);

  /* Refuses a combination that has no meaning. It must be quick: a drag calls it at every move. */
  SpPlan *(*make_plan) (const SpModel *model, const SpSettings *settings, GError **error);

  /* For complete settings, whether or not they can run. It must be very quick: a slider asks at
   * dozens of values. */
  SpTheorem *(*state_theorem) (const SpModel *model, const SpSettings *settings);

  /* The update as lines of Pango markup. The plan need not be prepared. */
  char *(*spell_update) (const SpPlan *plan);

  /* Optional. The slow part of making a plan, which a worker thread does before the first step. */
  void (*prepare_plan) (SpPlan *plan);

  /* Optional. Gives a later phase's prepared plan what must stay as the first one has it. */
  void (*inherit_plan) (SpPlan *plan, const SpPlan *first);
  void (*clear_plan) (SpPlan *plan);

  /* The rest run on worker threads, and write to nothing but their arguments. A lane's result must
   * not depend on the other lanes, nor on how its steps were split between calls. */
  void (*start) (const SpPlan *plan, SpGroup *group);
  void (*advance) (const SpPlan *plan, SpGroup *group, const SpSteps *steps);
  void (*measure) (const SpPlan *plan, const SpGroup *group, guint64 step, SpLanes *channels);
  void (*read_iterate) (const SpPlan *plan, const SpGroup *group, guint64 step, guint lane,
                        double *iterate);

  /* With averaged channels: makes the summary from their means. */
  void (*summarize) (const SpPlan *plan, const double *means, double *summary);

  /* Optional. The first `n_theory` numbers of the state are the curves' present values, or NaN
   * where a curve does not hold. Up to SP_MAX_THEORY are recorded. The state starts as zeros,
   * aligned like a group. */
  void (*start_theory) (const SpPlan *plan, double *state);
  void (*advance_theory) (const SpPlan *plan, double *state, const SpSteps *steps);

  /* Optional. Carries the state over from the plan of the phase before. */
  void (*steer_theory) (const SpPlan *plan, const SpPlan *before, double *state);

  /* Optional. The spectral radius of the mean update, so that the method is stable where this is
   * below 1. NaN where theory does not give it. The plan need not be prepared. */
  double (*get_growth) (const SpPlan *plan);
};

/* The index of the metric of that name. */
gboolean sp_kind_find_metric (const SpKind *self, const char *name, guint *metric, GError **error);

/* The index of the theory curve that is a metric's exact mean, or G_MAXUINT. */
guint sp_kind_find_exact (const SpKind *self, guint metric);
