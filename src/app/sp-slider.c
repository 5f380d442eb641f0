#include "app/sp-slider.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-setting-entry.h"
#include "app/sp-wheel.h"
#include "core/sp-number.h"
#include "core/sp-theorem.h"

struct _SpSlider
{
  AdwBin parent_instance;

  GtkWidget *controls;
  GtkLabel *title;
  GtkSwitch *toggle;
  SpSettingEntry *entry;
  GtkRange *scale;
  GtkLabel *note;

  SpSession *session;
  SpSetting setting;
  double scale_in_use; /* The one that the range was fitted to, or 0. */
  double last_finite;  /* What switching a setting back on returns to. */
  GArray *ranges;      /* In which the theorem's assumptions on this setting hold. May be NULL. */
  gboolean ranges_are_stale;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (SpSlider, sp_slider, ADW_TYPE_BIN)

static double
get_value (SpSlider *self)
{
  return sp_session_get_settings (self->session)->value[self->setting];
}

/* A value that is large for this model. */
static double
get_scale (SpSlider *self)
{
  const SpExperiment *experiment = sp_session_get_experiment (self->session);

  if (experiment == NULL)
    return 1;
  return self->setting == SP_SETTING_SIGMA2 ? experiment->model->noise_scale
                                            : experiment->plan->radius_scale;
}

/* Steps are a power of ten, so that a drag gives values which can be read out and typed again. */
static void
set_range (SpSlider *self, double lower, double upper)
{
  int digits = (int) ceil (2 - log10 (upper - lower));
  double step = pow (10, -digits);
  GtkAdjustment *adjustment = gtk_range_get_adjustment (self->scale);

  if (self->setting == SP_SETTING_RADIUS && lower == 0)
    lower = step;
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), lower, upper, step,
                            10 * step, 0);
}

double
sp_slider_choose_first_radius (double scale)
{
  return sp_number_round (MIN (scale, SP_MAX_MAGNITUDE) / 2, 2);
}

static void
fit_range (SpSlider *self)
{
  double scale = get_scale (self);
  double value = get_value (self);
  double noise = value > 0 ? CLAMP (scale, 2 * value, 10 * value) : scale;

  if (self->setting == SP_SETTING_B)
    set_range (self, 0, 1.2);
  else if (self->setting == SP_SETTING_ETA)
    set_range (self, -1, 1.5);
  else if (self->setting == SP_SETTING_SIGMA2)
    set_range (self, 0, sp_number_round_up (CLAMP (noise, 1e-40, 1e40)));
  else
    set_range (self, 0, sp_number_round (CLAMP (scale, 1e-40, 1e40), 2));
  if (isinf (value))
    self->last_finite = sp_slider_choose_first_radius (scale);
  self->scale_in_use = scale;
}

static void
show_value (SpSlider *self, double value)
{
  GtkAdjustment *adjustment = gtk_range_get_adjustment (self->scale);
  double lower = gtk_adjustment_get_lower (adjustment);
  double upper = gtk_adjustment_get_upper (adjustment);

  if (isfinite (value))
    self->last_finite = value;
  if (isfinite (value) && (value < lower || value > upper))
    set_range (self, fmin (lower, value), fmax (upper, value));
  gtk_adjustment_set_value (adjustment, isfinite (value) ? value : upper);
  gtk_scale_set_has_origin (GTK_SCALE (self->scale),
                            isfinite (value) && self->setting != SP_SETTING_ETA);
  gtk_switch_set_active (self->toggle, isfinite (value));
}

static char *
describe (SpSlider *self)
{
  const SpExperiment *experiment = sp_session_get_experiment (self->session);
  const char *why_idle =
      sp_settings_why_idle (sp_session_get_settings (self->session), self->setting);
  const char *help = _ (sp_setting_info (self->setting)->help);

  if (isinf (get_value (self)))
    return g_strdup (_ ("No constraint; move the slider to add one"));
  if (why_idle != NULL || self->setting != SP_SETTING_B || experiment == NULL)
    return g_strdup (why_idle != NULL ? why_idle : help);
  return g_strdup_printf (_ ("%s; α₁ = %.3g"), help,
                          sp_power_law_at (&experiment->plan->step_size, 1));
}

/* They wait for the end of a drag. Those of the slider that is dragged do not move anyway. */
static void
find_ranges (SpSlider *self)
{
  const SpExperiment *experiment = sp_session_get_experiment (self->session);
  GtkAdjustment *adjustment = gtk_range_get_adjustment (self->scale);

  self->ranges_are_stale = sp_session_get_dragging (self->session);
  if (self->ranges_are_stale)
    return;

  g_clear_pointer (&self->ranges, g_array_unref);
  if (experiment != NULL && sp_settings_why_idle (&experiment->settings, self->setting) == NULL)
    self->ranges = sp_theorem_find_ranges (experiment->model, &experiment->settings, self->setting,
                                           gtk_adjustment_get_lower (adjustment),
                                           gtk_adjustment_get_upper (adjustment));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_moved (SpSlider *self)
{
  if (self->ranges_are_stale)
    find_ranges (self);
}

static void
sp_slider_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  static const GdkRGBA shade = { 0.18F, 0.76F, 0.49F, 0.3F };
  SpSlider *self = SP_SLIDER (widget);
  GtkAdjustment *adjustment = gtk_range_get_adjustment (self->scale);
  double lower = gtk_adjustment_get_lower (adjustment);
  double span = gtk_adjustment_get_upper (adjustment) - lower;
  GdkRectangle trough;
  double x, y;

  gtk_range_get_range_rect (self->scale, &trough);
  gtk_widget_translate_coordinates (GTK_WIDGET (self->scale), widget, trough.x,
                                    trough.y + trough.height / 2.0, &x, &y);
  for (guint i = 0; self->ranges != NULL && i + 1 < self->ranges->len; i += 2)
    {
      const double *range = &g_array_index (self->ranges, double, i);
      double from = (range[0] - lower) / span;
      double to = (range[1] - lower) / span;
      double left = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? 1 - to : from;

      gtk_snapshot_append_color (
          snapshot, &shade,
          &GRAPHENE_RECT_INIT ((float) (x + left * trough.width - 1), (float) y - 7,
                               (float) ((to - from) * trough.width + 2), 14));
    }
  GTK_WIDGET_CLASS (sp_slider_parent_class)->snapshot (widget, snapshot);
}

static void
update (SpSlider *self)
{
  g_autofree char *note = describe (self);

  self->updating = TRUE;
  if (self->scale_in_use != get_scale (self))
    fit_range (self);
  show_value (self, get_value (self));
  self->updating = FALSE;
  find_ranges (self);

  gtk_widget_set_sensitive (
      self->controls,
      sp_settings_why_idle (sp_session_get_settings (self->session), self->setting) == NULL);
  if (!g_str_equal (note, gtk_label_get_text (self->note)))
    gtk_label_set_text (self->note, note);
}

static void
on_opened (SpSlider *self)
{
  self->scale_in_use = 0;
}

/* GtkRange's own rounding overflows beyond nine decimals, and cannot round to tens. */
static gboolean
on_change_value (SpSlider *self, GtkScrollType scroll, double value)
{
  double step = gtk_adjustment_get_step_increment (gtk_range_get_adjustment (self->scale));

  gtk_range_set_value (self->scale, sp_number_round (step * round (value / step), 12) + 0.0);
  return GDK_EVENT_STOP;
}

static void
on_value_changed (SpSlider *self)
{
  if (!self->updating)
    sp_session_set_setting (self->session, self->setting, gtk_range_get_value (self->scale));
}

static void
on_toggled (SpSlider *self)
{
  if (!self->updating)
    sp_session_set_setting (self->session, self->setting,
                            gtk_switch_get_active (self->toggle) ? self->last_finite : INFINITY);
}

/* GtkRange tells of a drag only through this style class. */
static void
on_style_changed (SpSlider *self)
{
  if (self->session != NULL && !self->updating)
    sp_session_set_dragging (self->session,
                             gtk_widget_has_css_class (GTK_WIDGET (self->scale), "dragging"));
}

static void
sp_slider_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_SLIDER);
  g_clear_object (&SP_SLIDER (object)->session);
  g_clear_pointer (&SP_SLIDER (object)->ranges, g_array_unref);

  G_OBJECT_CLASS (sp_slider_parent_class)->dispose (object);
}

static void
sp_slider_class_init (SpSliderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_slider_dispose;
  widget_class->snapshot = sp_slider_snapshot;

  g_type_ensure (SP_TYPE_SETTING_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-slider.ui");
  gtk_widget_class_bind_template_child (widget_class, SpSlider, controls);
  gtk_widget_class_bind_template_child (widget_class, SpSlider, title);
  gtk_widget_class_bind_template_child (widget_class, SpSlider, toggle);
  gtk_widget_class_bind_template_child (widget_class, SpSlider, entry);
  gtk_widget_class_bind_template_child (widget_class, SpSlider, scale);
  gtk_widget_class_bind_template_child (widget_class, SpSlider, note);
  gtk_widget_class_bind_template_callback (widget_class, on_change_value);
  gtk_widget_class_bind_template_callback (widget_class, on_value_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_style_changed);
}

static void
sp_slider_init (SpSlider *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sp_wheel_ignore (GTK_WIDGET (self->scale));
}

void
sp_slider_hide_note (SpSlider *self)
{
  gtk_widget_hide (GTK_WIDGET (self->note));
}

GtkWidget *
sp_slider_new (SpSession *session, SpSetting setting)
{
  SpSlider *self = g_object_new (SP_TYPE_SLIDER, NULL);
  const SpSettingInfo *info = sp_setting_info (setting);

  self->session = g_object_ref (session);
  self->setting = setting;
  gtk_label_set_text (self->title, _ (info->label));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (info->label), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ (info->help), -1);
  gtk_widget_set_visible (GTK_WIDGET (self->toggle), info->type == SP_VALUE_REAL_OR_NONE);
  sp_setting_entry_bind (self->entry, session, setting);

  g_signal_connect_object (session, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  on_opened (self);
  update (self);
  return GTK_WIDGET (self);
}
