/* How kernels keep runs in the ball ‖x‖₂ ≤ R, and notice divergence. An infinite R is no
 * constraint. A run has diverged once the square of its size overflows. */
#pragma once

#include "core/sp-plan.h"
#include "core/sp-vector.h"

/* A step is active when it leaves the ball by more than this share of R. */
constexpr double SP_BALL_SLACK = 1e-12;

/* Whether any lane is outside the ball or has overflowed. It is all that most steps need to ask. */
SP_INLINE gboolean
sp_ball_is_left (double radius, SpVector norm2)
{
  return sp_mask_any (~(norm2 <= MIN (radius * radius, DBL_MAX)));
}

/* The factor that projects a point of this squared norm. Inside, it is exactly 1. */
SP_INLINE SpVector
sp_ball_factor (double radius, SpVector norm2)
{
  return sp_vector_select (norm2 > radius * radius, radius / sp_vector_sqrt (norm2),
                           sp_vector_splat (1));
}

/* Notes which lanes of vector `h` this step made active, and which it made overflow. */
SP_INLINE void
sp_group_record (SpGroup *group, guint h, guint64 step, SpMask active, SpVector norm2)
{
  SpVector now = sp_vector_splat ((double) (gint64) step);

  SP_AT (group->projections, h) += sp_vector_indicator (active);
  SP_AT (group->projected_at, h) = sp_vector_select (active, now, SP_AT (group->projected_at, h));
  if (G_UNLIKELY (sp_ball_is_left (INFINITY, norm2)))
    SP_AT (group->diverged_at, h) =
        sp_vector_select (norm2 <= DBL_MAX, SP_AT (group->diverged_at, h),
                          sp_vector_min (now, SP_AT (group->diverged_at, h)));
}

SP_INLINE void
sp_ball_record (double radius, SpVector norm2, SpGroup *group, guint h, guint64 step)
{
  double edge = radius * (1 + SP_BALL_SLACK);

  sp_group_record (group, h, step, norm2 > edge * edge, norm2);
}

/* Given ‖x‖² after a step: records it, and projects x. */
SP_INLINE void
sp_ball_confine (double radius, gsize n, SpLanes *x, const SpLanes norm2, SpGroup *group,
                 guint64 step)
{
  SP_FOR_EACH_VECTOR (h)
    if (sp_ball_is_left (radius, SP_AT (norm2, h)))
      {
        SpVector factor = sp_ball_factor (radius, SP_AT (norm2, h));

        sp_ball_record (radius, SP_AT (norm2, h), group, h, step);
        for (gsize i = 0; i < n; i++)
          SP_AT (x[i], h) *= factor;
      }
}
