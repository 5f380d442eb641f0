/* Puts polylines on a Cairo path, clipped and thinned first: Cairo's coordinates wrap beyond a few
 * million, and every point costs time on screen and bytes in a file. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct
{
  double x;
  double y;
} SpPoint;

typedef struct
{
  double left;
  double top;
  double right;
  double bottom;
} SpBox;

static inline gboolean
sp_box_contains (const SpBox *self, SpPoint point)
{
  return point.x >= self->left && point.x <= self->right && point.y >= self->top
         && point.y <= self->bottom;
}

static inline gboolean
sp_box_is_empty (const SpBox *self)
{
  return self->right <= self->left;
}

static inline gboolean
sp_box_overlaps (const SpBox *self, const SpBox *other)
{
  return self->left < other->right && other->left < self->right && self->top < other->bottom
         && other->top < self->bottom;
}

/* The line breaks at points that are NaN. The others must be finite. */
void sp_path_add_line (cairo_t *cr, const SpBox *clip, const SpPoint *points, guint length);

/* All points must be finite. */
void sp_path_add_polygon (cairo_t *cr, const SpBox *clip, const SpPoint *points, guint length);
