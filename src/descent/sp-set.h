/* The sets that hold a descent. Each is one kernel file, listed in SP_CONSTRAINTS, and each scales
 * with its radius R. */
#pragma once

#include "core/sp-kernel.h"
#include "core/sp-settings.h"

/* The set as it looks from one of its points: bounds on each coordinate, which are equal for one
 * that is held, and a further limit normal·move ≤ slack. */
typedef struct
{
  double *lower;
  double *upper;
  double *normal;
  double slack;
  gboolean is_round; /* That limit is the tangent of a sphere. */
} SpFace;

typedef struct
{
  const char *noun;     /* Not yet translated. */
  const char *spelling; /* Markup for its condition, up to R. */
  double order;         /* Of the norm that R limits. */
  gboolean is_flat;     /* It lies in the plane Σx = R. */

  /* Given ‖x‖², moves each lane to its nearest point. Unless it returns FALSE, because none moved,
   * it gives the squares of the distances. */
  gboolean (*project) (double radius, gsize n, SpLanes *x, const SpLanes norm2, SpLanes moved2);

  void (*find_face) (double radius, gsize n, const double *x, SpFace *face);

  /* A point that lies furthest in a direction. It starts as zeros. */
  void (*find_extreme) (double radius, gsize n, const double *direction, double *point);

  gboolean is_ball; /* The whole Euclidean one, on which some answers are known directly. */
} SpSet;

/* By SpConstraint. With an infinite radius, the ball is no constraint. */
SP_KERNEL_DECLARE_TABLE (const SpSet *const, sp_sets);

/* Always gives the squares of the distances. */
void sp_set_project_rows (const SpSet *self, double radius, gsize n, SpLanes *x, SpLanes moved2);
void sp_set_project (const SpSet *self, double radius, gsize n, double *x);

/* The coordinate in which a direction is greatest, or greatest in size. */
gsize sp_set_find_greatest (gsize n, const double *direction, gboolean in_size);
