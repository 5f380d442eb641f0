/* The description of a plot: what to draw, in the data's own units. All its text is markup. */
#pragma once

#include "plot/sp-axis.h"
#include "plot/sp-theme.h"

enum
{
  SP_X,
  SP_Y
};

typedef enum
{
  /* These move with the playhead. */
  SP_SHAPE_LINE, /* It breaks at NaN, and at what a log axis cannot show. */
  SP_SHAPE_BAND, /* From `y` up to `top`. */
  SP_SHAPE_DOTS,
  SP_SHAPE_RINGS,
  SP_SHAPE_STARS,
  SP_SHAPE_VECTOR, /* An arrow from the first point to the second. */
  SP_SHAPE_CELLS,  /* The SpCells in `data`, from the top left point to the bottom right one. */
  SP_SHAPE_NODES,  /* Of the SpGraph in `data`, with its current arrows. A node's y is minus the
                      plot's. */

  /* These belong to the backdrop. */
  SP_SHAPE_REGION, /* A closed outline, shaded inside. */
  SP_SHAPE_RULE,   /* Right across the plot, at the height y[0]. */
  SP_SHAPE_MARK, /* Right up the plot at x[0], with the markup in `data` on line y[0] beside it. */
  SP_SHAPE_CONTOURS, /* Of `field`, at levels that suit the view. One of them is 0. */
  SP_SHAPE_ARROWS,   /* Of the SpGraph in `data`, with their labels. */
  SP_SHAPE_TEXT,     /* The markup in `data`, centred above the point. */
} SpShape;

typedef enum
{
  SP_PATTERN_PLAIN, /* Solid, or else dashed. */
  SP_PATTERN_DOTS,
  SP_N_PATTERNS = 9,
} SpPattern;

typedef struct
{
  SpShape shape;
  SpColor color;
  double size; /* A line's width or a marker's radius, at the smallest size of type. */
  double opacity;
  gboolean dashed;
  gboolean fitted; /* The axes make room for it. */
  SpPattern pattern;
  double level;     /* From 0 to 1, for SP_COLOR_RAMP. */
  gboolean is_bars; /* A band that has four corners for each bar. */
} SpStyle;

/* A function of the plane, which may have no value in places. */
typedef struct
{
  void (*get_row) (gconstpointer data, guint count, const double *x, double y, double *values);
  double growth; /* Levels are evenly spaced if it grows as this power of the distance. */
  double cell;   /* Units between samples. */
} SpField;

typedef struct
{
  SpStyle style;
  char *label; /* For the legend; may be NULL. */
  guint length;
  guint shown; /* Only this many points are drawn, though the axes fit them all. */
  double *x;
  double *y;
  double *top;
  SpField field;
  gpointer data;
  GDestroyNotify free_data; /* By default, g_free(). */
  char *name;   /* Plain text, for tables of what has no label. An empty one keeps the layer out of
                   them. */
  guint handle; /* If not 0, it can be dragged, and this says what that moves. */
} SpLayer;

static inline gboolean
sp_layer_is_backdrop (const SpLayer *self)
{
  return self->style.shape >= SP_SHAPE_REGION;
}

typedef struct
{
  char *title;
  char *hint; /* A sentence on what to look for, or on what is wrong. */
  gboolean hint_is_warning;
  char *caveat; /* It stands before the hint, and stays even if that goes. May be NULL. */
  char *status; /* A few words on the present step; may be NULL. */

  gboolean status_is_result; /* A figure in print needs it too. */
  char *labels[2];
  SpAxis axes[2];
  gboolean x_is_whole; /* Fractions on the horizontal axis would mean nothing. */
  GStrv x_names;   /* If not NULL, the labels of 0, 1, 2, … on that axis, which are then its only
                      ticks. */
  gboolean is_map; /* A unit is as long on one axis as on the other, and neither is logarithmic. */
  gboolean is_framed; /* Its axes are set, and are neither fitted nor flipped. */
  gboolean is_bare;   /* A map whose axes are not drawn. */
  char *footnote;     /* Up to three lines under a bare map, on the present step; may be NULL. */
  char *shades_label; /* NULL if nothing is drawn on the colour scale. */
  SpAxis shades;
  GPtrArray *layers; /* Drawn in order. */

  /* Optional: what the layers' data borrow from. */
  gpointer source;
  GDestroyNotify release_source;
} SpPlot;

SpPlot *sp_plot_new (void);
void sp_plot_free (SpPlot *self);

/* Adds a layer whose points are zeros, and all shown. */
SpLayer *sp_plot_add (SpPlot *self, const SpStyle *style, const char *label, guint length);
SpLayer *sp_plot_add_point (SpPlot *self, const SpStyle *style, const char *label, double x,
                            double y);

/* Takes the markup. */
void sp_plot_add_text (SpPlot *self, char *markup, double x, double y);

/* Takes the markup, which may be NULL. */
void sp_plot_add_mark (SpPlot *self, SpColor color, char *markup, double x, guint line);

/* Makes room on both axes for these, without drawing anything. Either may be NaN. */
void sp_plot_include (SpPlot *self, double x, double y);

/* Sets the axes' ranges to suit the fitted layers, and their `log`. Data that blow up are let run
 * off the plot, so that their beginning can still be read. */
void sp_plot_fit (SpPlot *self);

/* Appends @sentence, which is plain text, to the caveat in bold. Does nothing if it is NULL. */
void sp_plot_add_caveat (SpPlot *self, const char *sentence);

/* Takes away the hint, unless it is a warning. */
void sp_plot_drop_hint (SpPlot *self);

/* Gives each named line a pattern of its own, so that none depends on its colour. */
void sp_plot_add_patterns (SpPlot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpPlot, sp_plot_free)
