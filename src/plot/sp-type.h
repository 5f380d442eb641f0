/* All of a plot's text is set here. It is Pango markup, so whatever a user typed must be escaped.
 */
#pragma once

#include <pango/pangocairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

typedef struct
{
  PangoLayout *layout;
  double width;
  double height;
} SpType;

/* `size` is the height of the type, in the units of `cr`. */
SpType sp_type_set (cairo_t *cr, const char *markup, double size);
void sp_type_clear (SpType *self);

/* On one line of at most that width: set smaller if need be, down to `least`, and then cut short.
 */
SpType sp_type_fit (cairo_t *cr, const char *markup, double size, double least, double width);

/* Wraps to at most that many lines, and cuts off what is left with an ellipsis. */
void sp_type_confine (SpType *self, double width, int lines);

/* Draws in the source colour. The alignments say which point of the text lands on (x, y): 0 is its
 * left or top, and 1 its right or bottom. */
void sp_type_draw (const SpType *self, cairo_t *cr, double x, double y, double x_align,
                   double y_align);

/* It takes text in place of a Cairo context, whose current point is the text's top left corner. */
typedef struct
{
  void (*take) (const SpType *text, cairo_t *cr, gpointer data);
  gpointer data;
} SpTypeSink;

/* The sink must outlive the context's use. */
void sp_type_divert (cairo_t *cr, const SpTypeSink *sink);

/* The text of markup, with a caret before each superscript. */
char *sp_type_strip (const char *markup);

/* Markup for a number with that many significant digits, a real minus and a real exponent. */
char *sp_type_format_number (double value, int digits);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpType, sp_type_clear)
