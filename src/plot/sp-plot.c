#include "plot/sp-plot.h"

/* Against the size of a layer's first few points: growth beyond this is a blow-up, of which only so
 * much is shown. */
static constexpr int FIRST_POINTS = 3;
static constexpr double BLOW_UP = 1e9;
static constexpr double LOG_HEADROOM = 1e6;
static constexpr int LINEAR_HEADROOM = 8;

/* Further down than this from its top, a log axis would show only rounding. */
static constexpr double LOG_DEPTH = 1e-18;

/* A band that is deeper than this runs off the bottom of one. */
static constexpr double BAND_DEPTH = 1e-4;

static constexpr double ROUNDING = 1e-12;

static constexpr double MARGIN = 0.035;

typedef struct
{
  double min;
  double max;
  double first_size;
  gboolean infinite;
} Extent;

static void
layer_free (gpointer data)
{
  SpLayer *layer = data;

  g_free (layer->label);
  g_free (layer->name);
  g_free (layer->x);
  layer->free_data (layer->data);
  g_free (layer);
}

SpPlot *
sp_plot_new (void)
{
  SpPlot *self = g_new0 (SpPlot, 1);

  self->layers = g_ptr_array_new_with_free_func (layer_free);
  return self;
}

void
sp_plot_free (SpPlot *self)
{
  g_free (self->title);
  g_free (self->hint);
  g_free (self->caveat);
  g_free (self->status);
  g_free (self->footnote);
  g_strfreev (self->x_names);
  g_free (self->shades_label);
  g_free (self->labels[SP_X]);
  g_free (self->labels[SP_Y]);
  g_ptr_array_unref (self->layers);
  g_clear_pointer (&self->source, self->release_source);
  g_free (self);
}

SpLayer *
sp_plot_add (SpPlot *self, const SpStyle *style, const char *label, guint length)
{
  SpLayer *layer = g_new (SpLayer, 1);
  double *points = g_new0 (double, 3 * (gsize) length + 1);

  *layer = (SpLayer){ *style,
                      g_strdup (label),
                      length,
                      length,
                      points,
                      points + length,
                      points + 2 * (gsize) length,
                      .free_data = g_free };
  g_ptr_array_add (self->layers, layer);
  return layer;
}

SpLayer *
sp_plot_add_point (SpPlot *self, const SpStyle *style, const char *label, double x, double y)
{
  SpLayer *layer = sp_plot_add (self, style, label, 1);

  layer->x[0] = x;
  layer->y[0] = y;
  return layer;
}

void
sp_plot_add_text (SpPlot *self, char *markup, double x, double y)
{
  SpLayer *layer = sp_plot_add (self, &(SpStyle){ SP_SHAPE_TEXT, SP_COLOR_INK, 11.5, 1 }, NULL, 1);

  layer->x[0] = x;
  layer->y[0] = y;
  layer->data = markup;
}

void
sp_plot_add_mark (SpPlot *self, SpColor color, char *markup, double x, guint line)
{
  sp_plot_add_point (self, &(SpStyle){ SP_SHAPE_MARK, color, 1.2, 0.9, .pattern = SP_PATTERN_DOTS },
                     NULL, x, line)
      ->data = markup;
}

void
sp_plot_include (SpPlot *self, double x, double y)
{
  sp_plot_add_point (self, &(SpStyle){ SP_SHAPE_DOTS, .fitted = TRUE }, NULL, x, y);
  ((SpLayer *) g_ptr_array_index (self->layers, self->layers->len - 1))->shown = 0;
}

static void
extend (Extent *extent, gboolean logarithmic, const SpLayer *layer, const double *values)
{
  gboolean is_path = layer->style.shape != SP_SHAPE_DOTS;
  gboolean is_band_foot = logarithmic && layer->style.shape == SP_SHAPE_BAND && values == layer->y;
  const double *upper = is_band_foot ? layer->top : values;
  guint length = layer->length;

  /* A run that starts at the answer has an error of rounding there, which is no scale. */
  guint first = logarithmic && is_path && length > 1 && upper[0] > 0
                && upper[0] < ROUNDING * fmin (1, upper[1]);

  for (guint i = first; i < length; i++)
    {
      extent->infinite |= isinf (values[i]) != 0;
      if (!isfinite (values[i]) || (logarithmic && values[i] <= 0))
        continue;

      extent->min =
          MIN (extent->min, is_band_foot ? MAX (values[i], BAND_DEPTH * layer->top[i]) : values[i]);
      extent->max = MAX (extent->max, values[i]);
      if (length == 1 || (is_path && (i < FIRST_POINTS || extent->first_size == 0)))
        extent->first_size = MAX (extent->first_size, fabs (values[i]));
    }
}

static Extent
measure (const SpPlot *self, guint axis)
{
  Extent extent = { INFINITY, -INFINITY, 0, FALSE };

  for (guint i = 0; i < self->layers->len; i++)
    {
      const SpLayer *layer = g_ptr_array_index (self->layers, i);

      if (!layer->style.fitted || (axis == SP_X && layer->style.shape == SP_SHAPE_RULE))
        continue;
      extend (&extent, self->axes[axis].log, layer, axis == SP_X ? layer->x : layer->y);
      if (axis == SP_Y && layer->style.shape == SP_SHAPE_BAND)
        extend (&extent, self->axes[axis].log, layer, layer->top);
    }
  return extent;
}

static SpAxis
fit_values (Extent extent, gboolean logarithmic)
{
  if (extent.first_size > 0
      && (extent.infinite || fmax (extent.max, -extent.min) > BLOW_UP * extent.first_size))
    {
      double ceiling = extent.first_size * (logarithmic ? LOG_HEADROOM : LINEAR_HEADROOM);

      extent.min = fmax (extent.min, -ceiling);
      extent.max = fmin (extent.max, ceiling);
    }
  if (logarithmic)
    extent.min = fmax (extent.min, LOG_DEPTH * extent.max);
  return sp_axis_around (logarithmic, extent.min, extent.max, MARGIN);
}

void
sp_plot_fit (SpPlot *self)
{
  for (guint axis = SP_X; axis <= SP_Y && !self->is_framed; axis++)
    {
      Extent extent = measure (self, axis);

      if (self->is_bare || (axis == SP_X && !self->is_map))
        self->axes[axis] = sp_axis_around (self->axes[axis].log, extent.min, extent.max, 0);
      else
        self->axes[axis] = fit_values (extent, self->axes[axis].log);
    }
}

void
sp_plot_add_caveat (SpPlot *self, const char *sentence)
{
  g_autofree char *markup = NULL;
  g_autofree char *previous = NULL;

  if (sentence == NULL)
    return;
  markup = g_markup_printf_escaped ("<b>%s</b>", sentence);
  previous = g_steal_pointer (&self->caveat);
  self->caveat =
      previous != NULL ? g_strjoin (" ", previous, markup, NULL) : g_steal_pointer (&markup);
}

void
sp_plot_drop_hint (SpPlot *self)
{
  if (!self->hint_is_warning)
    g_clear_pointer (&self->hint, g_free);
}

void
sp_plot_add_patterns (SpPlot *self)
{
  gboolean plain_is_taken[2] = { FALSE };
  guint count = 0;

  /* The first solid line and the first dashed one of the legend stay as they are. */
  for (guint i = self->layers->len; i-- > 0;)
    {
      SpLayer *layer = g_ptr_array_index (self->layers, i);

      if (layer->label == NULL
          || (layer->style.shape != SP_SHAPE_LINE && layer->style.shape != SP_SHAPE_RULE))
        continue;
      if (plain_is_taken[layer->style.dashed])
        layer->style.pattern = SP_PATTERN_DOTS + count++ % (SP_N_PATTERNS - 1);
      plain_is_taken[layer->style.dashed] = TRUE;
    }
}
