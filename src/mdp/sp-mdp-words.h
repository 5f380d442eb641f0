/* A model, and how it will learn, in plain sentences. */
#pragma once

#include <gio/gio.h>

#include "core/sp-experiment.h"
#include "mdp/sp-mdp.h"

/* Its classes, period and transient states. */
char *sp_mdp_words_for_structure (const SpMdp *mdp, const SpNames *states);

/* Its gain, and the optimal one unless that is NaN. The model must have a single gain. */
char *sp_mdp_words_for_gain (const SpMdp *mdp, double optimal_gain);

/* How slowly the experiment will converge, with a suggestion. `needs_tuning` says whether other
 * step sizes are that suggestion. It prepares the experiment, and takes as long as
 * sp_td_forecast(). */
char *sp_mdp_words_for_speed (const SpExperiment *experiment, gboolean *needs_tuning,
                              GCancellable *cancellable);

/* This is sp_mdp_kind's describe_coverage(). */
char *sp_mdp_describe_coverage (const SpModel *model, guint metric, gboolean *is_blank);
