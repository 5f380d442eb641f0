/* A sheet is one picture of one or more plots, between a heading and a caption. It is laid out in
 * pixels, whatever it is drawn on. */

#pragma once

#include "plot/sp-plot.h"

constexpr int SP_SCREEN_DPI = 96;

typedef struct
{
  GPtrArray *plots; /* Of SpPlot. */

  /* Plain text. Each may be NULL. */
  char *title;
  char *stamp; /* Beside the title, on a movie's frame. */
  char *caption;

  const SpTheme *theme;
  int width;
  int height;
  double inches[2];
  guint columns;
  double unit;         /* As in SpFrame. */
  gboolean keeps_text; /* In an SVG, where text is otherwise drawn as outlines. */
} SpSheet;

/* It has no plots, and no size yet. */
SpSheet *sp_sheet_new (void);
void sp_sheet_free (SpSheet *self);

void sp_sheet_draw (const SpSheet *self, cairo_t *cr);

/* As an image of `scale` times its size. */
cairo_surface_t *sp_sheet_render (const SpSheet *self, double scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSheet, sp_sheet_free)
