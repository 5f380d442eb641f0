/* Private to this folder: each kind's figures, in the order of its menu. A line X (NAME) stands for
 * the SpFigure sp_figure_NAME. The first four are the usual dashboard, and the fifth stands in for
 * one of them that would be idle. */
#pragma once

#include "figures/sp-figure.h"

#define SP_MDP_FIGURES(X)                                                                          \
  X (line_map)                                                                                     \
  X (convergence)                                                                                  \
  X (offset)                                                                                       \
  X (activity)                                                                                     \
  X (values)                                                                                       \
  X (graph)                                                                                        \
  X (heat_map)                                                                                     \
  X (histogram)                                                                                    \
  X (distance)                                                                                     \
  X (km_residual)                                                                                  \
  X (gain)                                                                                         \
  X (projections)                                                                                  \
  X (sampling)                                                                                     \
  X (proof)                                                                                        \
  X (pathwise)                                                                                     \
  X (sweep)                                                                                        \
  X (sweep_curves)

#define SP_OPERATOR_FIGURES(X)                                                                     \
  X (operator_iterates)                                                                            \
  X (km_residual)                                                                                  \
  X (operator_distance)                                                                            \
  X (activity)                                                                                     \
  X (coordinates)                                                                                  \
  X (sampling)                                                                                     \
  X (proof)                                                                                        \
  X (pathwise)                                                                                     \
  X (projections)                                                                                  \
  X (sweep)                                                                                        \
  X (sweep_curves)

#define SP_DESCENT_FIGURES(X)                                                                      \
  X (landscape)                                                                                    \
  X (sq_error)                                                                                     \
  X (descent_residual)                                                                             \
  X (activity)                                                                                     \
  X (gap)                                                                                          \
  X (budget)                                                                                       \
  X (bias_variance)                                                                                \
  X (alignment)                                                                                    \
  X (step)                                                                                         \
  X (bounds)                                                                                       \
  X (sq_gradient)                                                                                  \
  X (projections)                                                                                  \
  X (sweep)                                                                                        \
  X (sweep_curves)

#define SP_DECLARE_FIGURE(name) extern const SpFigure sp_figure_##name;

SP_MDP_FIGURES (SP_DECLARE_FIGURE)
SP_OPERATOR_FIGURES (SP_DECLARE_FIGURE)
SP_DESCENT_FIGURES (SP_DECLARE_FIGURE)
