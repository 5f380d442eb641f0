/* Colours go by what they stand for, so that a thing has the same colour in every plot. */
#pragma once

#include <cairo.h>
#include <glib.h>

constexpr int SP_N_OTHER_COLORS = 8;

typedef enum
{
  SP_COLOR_PAPER,
  SP_COLOR_INK,
  SP_COLOR_MUTED,
  SP_COLOR_GRID,
  SP_COLOR_RUNS,
  SP_COLOR_RESIDUAL,
  SP_COLOR_TRUTH,
  SP_COLOR_CONSTRAINT,
  SP_COLOR_WARNING,
  SP_COLOR_FOCUS, /* The agent, or what is selected. */
  SP_COLOR_GRADIENT,
  SP_COLOR_CORRECTION,
  SP_COLOR_NOISE,
  SP_COLOR_OTHER, /* The first of SP_N_OTHER_COLORS, for curves that are set side by side. */
  SP_N_COLORS = SP_COLOR_OTHER + SP_N_OTHER_COLORS,
  SP_COLOR_RAMP, /* Not one colour, but a part of the colour scale. */
} SpColor;

typedef struct
{
  guint32 rgb[SP_N_COLORS];
  double ramp[2]; /* The part of the colour scale that shows as a line on this paper. */
  gboolean is_grey;
  gboolean is_clear; /* The paper is not painted. */
  gboolean is_stark; /* What is faint is less so. */
} SpTheme;

extern const SpTheme sp_theme_light;
extern const SpTheme sp_theme_dark;
extern const SpTheme sp_theme_light_contrast;
extern const SpTheme sp_theme_dark_contrast;
extern const SpTheme sp_theme_clear;
extern const SpTheme sp_theme_grey;

void sp_theme_set_source (const SpTheme *self, cairo_t *cr, SpColor color, double opacity);
void sp_theme_set_rgb (cairo_t *cr, guint32 rgb, double opacity);

/* The colour scale: dark at 0 and light at 1. */
guint32 sp_theme_get_shade (const SpTheme *self, double level);

/* Black or white, whichever reads better on that shade. */
guint32 sp_theme_get_ink_on_shade (double level);
