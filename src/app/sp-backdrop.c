#include "app/sp-backdrop.h"

#include <math.h>

#include "app/sp-picture.h"
#include "plot/sp-retouch.h"

static constexpr int ROOM_FOR_CONTROLS = 56;

/* However large its type should be, a plot keeps this many units. */
static constexpr int LEAST_WIDTH = 350;
static constexpr int LEAST_HEIGHT = 230;

static const SpExperiment *
get_phase (const SpMoment *moment)
{
  return sp_experiment_get_phase (
      moment->trace->experiment,
      moment->trace->records[MIN (moment->now, moment->length - 1)].step);
}

static gboolean
suits (const SpBackdrop *self, const SpPlot *plot, const SpMoment *moment)
{
  for (guint axis = SP_X; axis <= SP_Y; axis++)
    if (plot->axes[axis].min != self->axes[axis].min
        || plot->axes[axis].max != self->axes[axis].max)
      return FALSE;
  return self->picture != NULL && self->trace == moment->trace && self->length == moment->length
         && self->phase == get_phase (moment) && self->is_stepping == moment->is_stepping;
}

static double
choose_unit (double width, double height, int type_size, double text_scale)
{
  double most = fmin (width / LEAST_WIDTH, height / LEAST_HEIGHT);

  if (type_size > 0)
    return fmin (0.9 * type_size / SP_TEXT_SIZE, most);
  return fmax (sp_frame_choose_unit (width, height), fmin (0.9 * text_scale, most));
}

void
sp_backdrop_update (SpBackdrop *self, GtkWidget *widget, const SpPlot *plot, const SpMoment *moment,
                    int type_size)
{
  double width = gtk_widget_get_width (widget);
  double height = gtk_widget_get_height (widget);
  g_autoptr (cairo_t) cr = NULL;

  if (suits (self, plot, moment))
    return;

  sp_backdrop_clear (self);
  *self = (SpBackdrop){
    .picture = sp_picture_new (widget),
    .trace = sp_trace_ref (moment->trace),
    .length = moment->length,
    .is_stepping = moment->is_stepping,
    .phase = get_phase (moment),
    .axes = { plot->axes[SP_X], plot->axes[SP_Y] },
  };
  cr = cairo_create (self->picture);
  sp_theme_set_source (sp_picture_get_theme (), cr, SP_COLOR_PAPER, 1);
  cairo_paint (cr);
  self->frame = sp_frame_draw_backdrop (
      plot, cr, sp_picture_get_theme (),
      choose_unit (width, height, type_size, sp_picture_get_text_scale (widget)), width, height,
      type_size > 0 ? 0 : ROOM_FOR_CONTROLS);
}

static void
forget_last (SpBackdrop *self)
{
  g_clear_pointer (&self->last_plot, sp_plot_free);
  g_clear_pointer (&self->last_picture, cairo_surface_destroy);
}

static cairo_surface_t *
draw (SpBackdrop *self, GtkWidget *widget, const SpPlot *plot)
{
  cairo_surface_t *surface = sp_picture_new (widget);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_paint (cr);
  if (self->last_plot != NULL)
    sp_retouch_data (&self->frame, plot, cr, self->last_plot, self->last_picture);
  else
    sp_frame_draw_data (&self->frame, plot, cr);
  return surface;
}

cairo_surface_t *
sp_backdrop_draw_whole (SpBackdrop *self, GtkWidget *widget, const SpPlot *plot)
{
  forget_last (self);
  return draw (self, widget, plot);
}

cairo_surface_t *
sp_backdrop_draw_next (SpBackdrop *self, GtkWidget *widget, SpPlot *plot)
{
  cairo_surface_t *surface = draw (self, widget, plot);

  forget_last (self);
  self->last_plot = plot;
  self->last_picture = cairo_surface_reference (surface);
  return surface;
}

void
sp_backdrop_outdate (SpBackdrop *self)
{
  forget_last (self);
  g_clear_pointer (&self->picture, cairo_surface_destroy);
}

void
sp_backdrop_clear (SpBackdrop *self)
{
  sp_backdrop_outdate (self);
  g_clear_pointer (&self->trace, sp_trace_unref);
}
