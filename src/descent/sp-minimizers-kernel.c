/* Each run's error, against whichever minimizer is nearest to it. */
#include "core/sp-rows.h"
#include "descent/sp-minimizers.h"

static constexpr int MOST_ALTERNATIONS = 20000;

/* In shares of the radius. */
static constexpr double ARRIVED = 1e-14;

void
SP_KERNEL (sp_span_project) (const SpSpan *self, gsize n, const SpLanes *x, SpLanes *part)
{
  SpLanes *along = sp_rows_alloca (self->count + 1);

  if (self->rows == NULL)
    {
      SP_FOR_EACH_ENTRY (i, h, n)
        SP_AT (part[i], h) = self->mask[i] * SP_AT (x[i], h);
      return;
    }
  memset (along, 0, self->count * sizeof (SpLanes));
  sp_rows_add_product (sp_block_make (self->rows, self->count, n), x, along);
  memset (part, 0, n * sizeof (SpLanes));
  sp_rows_add_product (sp_block_transpose (sp_block_make (self->rows, self->count, n)), along,
                       part);
}

SP_INLINE void
subtract_point (gsize n, const SpLanes *x, const double *point, SpLanes *difference)
{
  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (difference[i], h) = SP_AT (x[i], h) - point[i];
}

static void
choose_from_list (const SpMinimizers *self, gsize n, const SpLanes *x, SpLanes *error)
{
  SpLanes *other = sp_rows_alloca (n);

  for (guint k = 1; k < self->count; k++)
    {
      SpLanes best2;
      SpLanes other2;

      subtract_point (n, x, self->points + k * n, other);
      sp_rows_dot (n, error, error, best2);
      sp_rows_dot (n, other, other, other2);
      SP_FOR_EACH_ENTRY (i, h, n)
        SP_AT (error[i], h) = sp_vector_select (SP_AT (other2, h) < SP_AT (best2, h),
                                                SP_AT (other[i], h), SP_AT (error[i], h));
    }
}

/* The loose part of x is stretched to the nearest length that a minimizer's may have. */
static void
slide_on_ball (const SpMinimizers *self, gsize n, const SpLanes *x, SpLanes *error)
{
  SpLanes *own = sp_rows_alloca (2 * n);
  SpLanes *loose = own + n;
  SpLanes length2;

  SP_KERNEL (sp_span_project) (&self->goal.objective->lowest, n, x, own);
  SP_KERNEL (sp_span_project) (&self->goal.objective->lowest, n, error, loose);
  sp_rows_dot (n, own, own, length2);
  SP_FOR_EACH_VECTOR (h)
    {
      SpVector length = sp_vector_sqrt (SP_AT (length2, h));
      SpVector excess = 1 - sp_vector_clamp (length, self->loose_min, self->loose_max) / length;

      for (gsize i = 0; i < n; i++)
        SP_AT (error[i], h) = sp_vector_select (
            length > 0, SP_AT (error[i], h) - SP_AT (loose[i], h) + excess * SP_AT (own[i], h),
            SP_AT (error[i], h));
    }
}

/* The nearest point of the flat through the minimizer. */
static void
project_on_flat (const SpMinimizers *self, gsize n, const SpLanes *x, SpLanes *flat)
{
  SpLanes climb = {};

  subtract_point (n, x, self->points, flat);
  SP_KERNEL (sp_span_project) (&self->goal.objective->lowest, n, flat, flat);
  sp_rows_add_product (sp_block_make (self->tilt, 1, n), flat, &climb);
  SP_FOR_EACH_ENTRY (i, h, n)
    SP_AT (flat[i], h) += self->points[i] - self->tilt[i] * SP_AT (climb, h);
}

/* The nearest point of both the flat and the set, by Dykstra's alternating projections. They are
 * gradient steps on a dual variable, and so take Nesterov's momentum, restarted whenever it points
 * uphill (O'Donoghue and Candès, 2015). Each lane keeps the answer that it had on arriving. */
static void
slide_on_polytope (const SpMinimizers *self, gsize n, const SpLanes *x, SpLanes *error)
{
  const double near = ARRIVED * self->goal.radius;
  SpLanes *dual = memset (sp_rows_alloca (4 * n), 0, 2 * n * sizeof (SpLanes));
  SpLanes *ahead = dual + n;
  SpLanes *flat = dual + 2 * n;
  SpLanes *inside = dual + 3 * n;
  SpVector age[SP_VECTORS] = {};
  SpMask has_arrived[SP_VECTORS] = {};
  gboolean is_busy = TRUE;

  for (guint round = 0; is_busy && round < MOST_ALTERNATIONS; round++)
    {
      SpVector apart2[SP_VECTORS] = {};
      SpVector progress[SP_VECTORS] = {};
      SpVector momentum[SP_VECTORS];
      SpLanes moved2;

      SP_FOR_EACH_ENTRY (i, h, n)
        SP_AT (flat[i], h) = SP_AT (x[i], h) - SP_AT (ahead[i], h);
      project_on_flat (self, n, flat, flat);
      SP_FOR_EACH_ENTRY (i, h, n)
        SP_AT (inside[i], h) = SP_AT (ahead[i], h) + SP_AT (flat[i], h);
      sp_set_project_rows (self->goal.set, self->goal.radius, n, inside, moved2);

      SP_FOR_EACH_ENTRY (i, h, n)
        {
          SpVector apart = SP_AT (flat[i], h) - SP_AT (inside[i], h);

          apart2[h] += apart * apart;
          progress[h] += apart * ((SP_AT (ahead[i], h) += apart) - SP_AT (dual[i], h));
          SP_AT (error[i], h) = sp_vector_select (has_arrived[h], SP_AT (error[i], h),
                                                  SP_AT (x[i], h) - SP_AT (flat[i], h));
        }
      is_busy = FALSE;
      SP_FOR_EACH_VECTOR (h)
        {
          age[h] = (age[h] + 1) * sp_vector_indicator (progress[h] > 0);
          momentum[h] = age[h] / (age[h] + 3);
          has_arrived[h] |= ~(apart2[h] > (double) n * near * near);
          is_busy |= sp_mask_any (~has_arrived[h]);
        }
      SP_FOR_EACH_ENTRY (i, h, n)
        {
          SpVector next = SP_AT (ahead[i], h);

          SP_AT (ahead[i], h) += momentum[h] * (next - SP_AT (dual[i], h));
          SP_AT (dual[i], h) = next;
        }
    }
}

void
SP_KERNEL (sp_minimizers_get_error) (const SpMinimizers *self, const SpLanes *x, SpLanes *error)
{
  gsize n = self->goal.objective->dimension;

  subtract_point (n, x, self->points, error);
  if (self->count > 1)
    choose_from_list (self, n, x, error);
  else if (self->loose_max > 0 && self->goal.set->is_ball)
    slide_on_ball (self, n, x, error);
  else if (self->loose_max > 0)
    slide_on_polytope (self, n, x, error);
}
