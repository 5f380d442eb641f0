/* The plane in which descents are drawn. It passes through the origin. */
#pragma once

#include "descent/sp-descent.h"

/* Checks the settings, and keeps them in the plan. */
gboolean sp_descent_plane_choose (SpDescentPlan *plan, const SpSettings *settings, GError **error);

/* Fills the plan's axes, once it has its minimizer. `gradient` is the start's. */
void sp_descent_plane_find_axes (SpDescentPlan *plan, const double *gradient);

/* The rest is for a prepared plan. This is a point's shadow. */
void sp_descent_plane_place (const SpDescentPlan *plan, const double *point, double place[2]);

/* The shadow of the set's furthest point in a direction of the plane. */
void sp_descent_plane_find_extreme (const SpDescentPlan *plan, double angle, double place[2]);

/* f − f(x*) along a row of the parallel plane through x*. */
typedef struct SpSlice SpSlice;

/* It borrows the plan. Free it with g_free(). */
SpSlice *sp_slice_new (const SpDescentPlan *plan);
void sp_slice_get_heights (const SpSlice *self, guint count, const double *x, double y,
                           double *heights);
