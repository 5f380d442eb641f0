#include "app/sp-plot-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/sp-backdrop.h"
#include "app/sp-grip.h"
#include "app/sp-picture.h"
#include "app/sp-tuning-actions.h"
#include "app/sp-viewport.h"
#include "app/sp-wheel.h"
#include "figures/sp-sweep-plot.h"
#include "plot/sp-cursor.h"
#include "plot/sp-type.h"

static constexpr double ZOOM_A_NOTCH = 1.2;

/* How far a key moves the view, and the pointer, as shares of the axes. */
static constexpr double PAN_A_KEY = 0.1;
static constexpr double POINT_A_KEY = 0.025;

/* GTK reports a few motions whenever the layout changes under a resting pointer. */
static constexpr int MOTIONS_OF_A_HAND = 4;

struct _SpPlotView
{
  GtkWidget parent_instance;

  SpSession *session;
  const SpFigure *figure;
  SpViewport viewport;
  int type_size;

  SpBackdrop backdrop;
  guint drawn_revision;

  SpPoint pointer; /* NaN while it is elsewhere. */
  guint n_motions; /* Since the slide changed. */
  SpFrame frame_at_press;
  guint hovered; /* The handle under the pointer, or 0. */
  SpGrip *grip;  /* While one is dragged. */
};

G_DEFINE_FINAL_TYPE (SpPlotView, sp_plot_view, GTK_TYPE_WIDGET)

static void
invalidate (SpPlotView *self)
{
  sp_backdrop_outdate (&self->backdrop);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Names and positions change without a new trace. */
static void
on_edited (SpPlotView *self)
{
  guint revision = sp_session_get_revision (self->session).last[SP_EDIT_WORK];

  if (revision != self->drawn_revision)
    invalidate (self);
  self->drawn_revision = revision;
}

static void
on_slide_changed (SpPlotView *self)
{
  self->n_motions = 0;
  invalidate (self);
}

static void
on_pinned (SpPlotView *self)
{
  if (self->figure->compared != NULL)
    invalidate (self);
}

static void
on_swept (SpPlotView *self)
{
  if (self->figure->is_sweep)
    invalidate (self);
}

/* A sweep does not move with the playhead. */
static void
on_moved (SpPlotView *self)
{
  if (!self->figure->is_sweep || self->backdrop.trace != sp_session_get_trace (self->session))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
shows_cursor (SpPlotView *self)
{
  return sp_box_contains (&self->backdrop.frame.area, self->pointer) && self->grip == NULL
         && self->hovered == 0 && (self->type_size == 0 || self->n_motions > MOTIONS_OF_A_HAND);
}

static cairo_surface_t *
draw_whole (SpPlotView *self, const SpPlot *plot)
{
  cairo_surface_t *surface = sp_backdrop_draw_whole (&self->backdrop, GTK_WIDGET (self), plot);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  if (shows_cursor (self))
    sp_cursor_draw (plot, &self->backdrop.frame, cr, self->pointer);
  return surface;
}

static void
hover (SpPlotView *self, guint handle)
{
  if (handle != self->hovered)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), handle != 0 ? "move" : NULL);
  self->hovered = handle;
}

static void
sp_plot_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SpPlotView *self = SP_PLOT_VIEW (widget);
  SpMoment moment = sp_session_get_moment (self->session);
  g_autoptr (SpPlot) plot = NULL;
  g_autoptr (cairo_surface_t) picture = NULL;

  /* First, as the trace may grow. */
  moment.length = moment.trace != NULL ? sp_trace_get_length (moment.trace) : 0;
  plot = sp_plot_view_dup_plot (self);
  if (plot == NULL || gtk_widget_get_width (widget) == 0 || gtk_widget_get_height (widget) == 0)
    return;
  if (self->viewport.by_hand && !plot->hint_is_warning)
    {
      g_free (plot->hint);
      plot->hint = g_strdup (_ ("You have moved this view. Double-click to fit the data again."));
    }
  if (self->type_size > 0)
    sp_plot_drop_hint (plot);
  sp_backdrop_update (&self->backdrop, widget, plot, &moment, self->type_size);

  if (self->grip == NULL)
    hover (self, sp_cursor_find_handle (plot, &self->backdrop.frame, self->pointer));
  if (sp_playback_get_playing (sp_session_get_playback (self->session)) && !shows_cursor (self))
    picture = sp_backdrop_draw_next (&self->backdrop, widget, g_steal_pointer (&plot));
  else
    picture = draw_whole (self, plot);
  sp_picture_show (picture, widget, snapshot);
}

static void
sp_plot_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  invalidate (SP_PLOT_VIEW (widget));
}

static void
on_motion (SpPlotView *self, double x, double y)
{
  if (x == self->pointer.x && y == self->pointer.y)
    return;

  self->pointer = (SpPoint){ x, y };
  self->n_motions++;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (SpPlotView *self)
{
  on_motion (self, NAN, NAN);
}

/* The next notch or key may come before the next frame. */
static void
show_viewport (SpPlotView *self)
{
  memcpy (self->backdrop.frame.axes, self->viewport.axes, sizeof self->backdrop.frame.axes);
  invalidate (self);
}

static gboolean
on_scroll (SpPlotView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double notches = sp_wheel_count_notches (controller, dy);

  if (self->backdrop.trace == NULL || !sp_box_contains (&self->backdrop.frame.area, self->pointer))
    return GDK_EVENT_PROPAGATE;

  sp_viewport_zoom (&self->viewport, &self->backdrop.frame, self->pointer,
                    pow (ZOOM_A_NOTCH, -notches));
  show_viewport (self);
  return GDK_EVENT_STOP;
}

static void
on_press (SpPlotView *self, int n_presses)
{
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  self->frame_at_press = self->backdrop.frame;
  if (n_presses == 2)
    sp_plot_view_reset_zoom (self);
}

/* A click on a sweep adopts the settings there. A drag has cancelled it by now. */
static void
on_release (SpPlotView *self, int n_presses, double x, double y)
{
  SpMoment moment = sp_session_get_moment (self->session);
  SpPoint share = sp_frame_locate (&self->backdrop.frame, (SpPoint){ x, y });
  const SpSweep *sweep = moment.asides->sweep;
  SpSettings settings;
  guint point;

  if (!g_str_equal (self->figure->name, "sweep") || sweep == NULL || self->backdrop.trace == NULL
      || n_presses > 1 || !sp_box_contains (&self->backdrop.frame.area, (SpPoint){ x, y }))
    return;
  point = sp_sweep_plot_find_point (
      sweep, moment.document->sweep_metric,
      (SpPoint){ sp_axis_value_at (&self->backdrop.frame.axes[SP_X], share.x),
                 sp_axis_value_at (&self->backdrop.frame.axes[SP_Y], share.y) });
  if (point == G_MAXUINT)
    return;
  settings = sp_design_get_settings (sweep->design, point);
  sp_tuning_adopt (self->session, sweep->design->model, &settings);
}

static void
on_drag_begin (SpPlotView *self, double x, double y)
{
  g_autoptr (SpPlot) plot = self->figure->drag != NULL && self->backdrop.picture != NULL
                                ? sp_plot_view_dup_plot (self)
                                : NULL;
  guint handle =
      plot != NULL ? sp_cursor_find_handle (plot, &self->backdrop.frame, (SpPoint){ x, y }) : 0;

  if (handle != 0 && self->grip == NULL)
    self->grip =
        sp_grip_new (self->session, self->figure, &self->backdrop.frame, handle, (SpPoint){ x, y });
}

static void
let_go (SpPlotView *self)
{
  g_clear_pointer (&self->grip, sp_grip_release);
  self->frame_at_press.theme = NULL;
}

static void
on_drag (SpPlotView *self, double dx, double dy)
{
  if (self->grip != NULL)
    sp_grip_move (self->grip, (SpPoint){ dx, dy });
  if (self->grip != NULL || self->frame_at_press.theme == NULL
      || !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    return;

  sp_viewport_pan (&self->viewport, &self->frame_at_press, (SpPoint){ dx, dy });
  invalidate (self);
}

/* Shift with an arrow moves a pointer, which Enter clicks. Ctrl with an arrow, + or − moves the
 * view. */
static gboolean
on_key (SpPlotView *self, guint key, guint code, GdkModifierType modifiers)
{
  const SpBox *area = &self->backdrop.frame.area;
  SpPoint way = { ((key == GDK_KEY_Right) - (key == GDK_KEY_Left)) * (area->right - area->left),
                  ((key == GDK_KEY_Down) - (key == GDK_KEY_Up)) * (area->bottom - area->top) };
  SpPoint at = sp_box_contains (area, self->pointer)
                   ? self->pointer
                   : (SpPoint){ (area->left + area->right) / 2, (area->top + area->bottom) / 2 };
  int notches = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
                - (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
  gboolean is_arrow = way.x != 0 || way.y != 0;

  if (self->backdrop.trace == NULL)
    return GDK_EVENT_PROPAGATE;

  if (modifiers & GDK_SHIFT_MASK && is_arrow)
    on_motion (self, fmin (fmax (at.x + POINT_A_KEY * way.x, area->left), area->right),
               fmin (fmax (at.y + POINT_A_KEY * way.y, area->top), area->bottom));
  else if (key == GDK_KEY_Return)
    on_release (self, 1, self->pointer.x, self->pointer.y);
  else if (modifiers & GDK_CONTROL_MASK && key == GDK_KEY_0)
    sp_plot_view_reset_zoom (self);
  else if (modifiers & GDK_CONTROL_MASK && (is_arrow || notches != 0))
    {
      if (is_arrow)
        sp_viewport_pan (&self->viewport, &self->backdrop.frame,
                         (SpPoint){ -PAN_A_KEY * way.x, -PAN_A_KEY * way.y });
      else
        sp_viewport_zoom (&self->viewport, &self->backdrop.frame, at, pow (ZOOM_A_NOTCH, notches));
      show_viewport (self);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
sp_plot_view_finalize (GObject *object)
{
  SpPlotView *self = SP_PLOT_VIEW (object);

  g_clear_pointer (&self->grip, sp_grip_release);
  sp_backdrop_clear (&self->backdrop);
  G_OBJECT_CLASS (sp_plot_view_parent_class)->finalize (object);
}

static void
sp_plot_view_class_init (SpPlotViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_plot_view_finalize;
  widget_class->snapshot = sp_plot_view_snapshot;
  widget_class->size_allocate = sp_plot_view_size_allocate;

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-plot-view.ui");
  gtk_widget_class_set_css_name (widget_class, "plot-view");
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_press);
  gtk_widget_class_bind_template_callback (widget_class, on_release);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag);
  gtk_widget_class_bind_template_callback (widget_class, let_go);
}

static void
sp_plot_view_init (SpPlotView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->pointer = (SpPoint){ NAN, NAN };
  sp_picture_watch_style (GTK_WIDGET (self), G_CALLBACK (invalidate));
}

void
sp_plot_view_bind (SpPlotView *self, SpSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "opened", G_CALLBACK (on_slide_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_playback (session), "notify::playing",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_study (session), "pinned", G_CALLBACK (on_pinned), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_study (session), "swept", G_CALLBACK (on_swept), self,
                           G_CONNECT_SWAPPED);
}

void
sp_plot_view_set_figure (SpPlotView *self, const SpFigure *figure)
{
  let_go (self);
  self->figure = figure;
  self->viewport = (SpViewport){};
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (figure->title), -1);
  invalidate (self);
}

const SpFigure *
sp_plot_view_get_figure (SpPlotView *self)
{
  return self->figure;
}

void
sp_plot_view_set_type_size (SpPlotView *self, int size)
{
  if (self->type_size != size)
    on_slide_changed (self);
  self->type_size = size;
}

void
sp_plot_view_flip_scale (SpPlotView *self, guint axis)
{
  sp_viewport_flip (&self->viewport, axis);
  invalidate (self);
}

void
sp_plot_view_reset_zoom (SpPlotView *self)
{
  sp_viewport_reset (&self->viewport);
  invalidate (self);
}

SpPlot *
sp_plot_view_dup_plot (SpPlotView *self)
{
  const SpTrace *trace = sp_session_get_trace (self->session);
  SpMoment moment = sp_session_get_moment (self->session);
  SpPlot *plot;
  SpFit fit;

  if (trace == NULL)
    return NULL;

  fit = sp_session_get_dragging (self->session)                  ? SP_FIT_HOLD
        : sp_trace_is_complete (trace) || self->figure->is_sweep ? SP_FIT_FRESH
                                                                 : SP_FIT_GROW;
  plot = sp_figure_build (self->figure, &moment);
  sp_viewport_apply (&self->viewport, plot, fit);
  return plot;
}
