/* The parts of plots against the step. Private to this folder. */
#pragma once

#include "figures/sp-figure.h"

/* Starts a plot whose horizontal axis is the step, on a log scale. */
void sp_series_begin (SpPlot *plot, const SpMoment *moment, const char *label, gboolean logarithmic,
                      const char *hint);

/* Makes a plot that has nothing to show say why, in plain text. */
void sp_series_excuse (SpPlot *plot, const char *reason);

/* A layer with a point for each record, whose heights are the caller's to fill. */
SpLayer *sp_series_add (SpPlot *plot, const SpMoment *moment, const SpStyle *style,
                        const char *label);

/* An empty layer for one run, and the way to offer it each record in turn. It takes those that are
 * sampled, and says whether it did. */
SpLayer *sp_series_add_run (SpPlot *plot, const SpMoment *moment, const SpStyle *style,
                            const char *label);
gboolean sp_series_offer (SpLayer *run, const SpMoment *moment, guint record, double height);

/* The 10–90% band of a metric, with the first few runs over it. Its label may be NULL. */
void sp_series_add_spread (SpPlot *plot, const SpMoment *moment, guint metric, SpColor color,
                           guint runs, const char *label);
void sp_series_add_mean (SpPlot *plot, const SpMoment *moment, guint metric, SpColor color,
                         const char *label);

/* Both of those, with the usual labels, and the present mean as the plot's status. */
void sp_series_add_ensemble (SpPlot *plot, const SpMoment *moment, guint metric, SpColor color,
                             guint runs);

/* A dashed theory curve, or NULL if it does not hold for this experiment. */
SpLayer *sp_series_add_theory (SpPlot *plot, const SpMoment *moment, guint curve,
                               const char *label);

/* How many runs a plot of errors shows one by one. */
constexpr int SP_FEW_RUNS = 1;

/* Single runs are drawn through fewer records than statistics are. With several points to a pixel,
 * a noisy run would be a smear, and a slow one to stroke. */
gboolean sp_series_is_sampled (const SpMoment *moment, guint record);

/* Markup to append to a curve's label; empty for no oracle. */
const char *sp_series_get_oracle_suffix (SpOracle oracle);

/* The label of a band. */
const char *sp_series_band_label (void);

/* Whether any phase of the run has one. */
gboolean sp_series_has_set (const SpMoment *moment);
