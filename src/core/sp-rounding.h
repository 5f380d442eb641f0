/* Detects an error metric that is only rounding. An iterate can grow along a line of fixed points
 * until all its coordinates round to one number, and its distance to that line is then 0. */
#pragma once

#include "core/sp-plan.h"
#include "core/sp-vector.h"

/* An error below this multiple of the iterate's magnitude has hardly one correct digit. */
constexpr double SP_ROUNDING_LEVEL = 16 * DBL_EPSILON;

/* Up to this multiple of the problem's scale, reaching that level is ordinary convergence. */
constexpr double SP_MAX_MAGNITUDE_RATIO = 0x1p20;

/**
 * sp_detect_rounding:
 * @error: a norm of the error, in the units of the iterate
 * @magnitude: the same norm of the iterate
 * @scale: the magnitude of the problem's data: its solution and its start
 *
 * Returns: values for SP_CHANNEL_FAILURE
 */
SP_INLINE SpVector
sp_detect_rounding (SpVector error, SpVector magnitude, double scale)
{
  return (double) SP_FAILURE_ROUNDING
         * sp_vector_indicator ((error <= SP_ROUNDING_LEVEL * magnitude)
                                & (magnitude > SP_MAX_MAGNITUDE_RATIO * scale));
}
