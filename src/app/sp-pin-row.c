#include "app/sp-pin-row.h"

#include "app/sp-metric-list.h"
#include "app/sp-picture.h"
#include "figures/sp-ghosts.h"

struct _SpPinRow
{
  GtkBox parent_instance;

  GtkCheckButton *shown;
  GtkDrawingArea *swatch;
  GtkLabel *label;
  GtkDropDown *metric;
  GtkActionable *restore;
  GtkActionable *remove;

  SpSession *session;
  guint index;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (SpPinRow, sp_pin_row, GTK_TYPE_BOX)

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  SpStyle style = sp_ghosts_get_style (SP_PIN_ROW (data)->index);

  sp_theme_set_source (sp_picture_get_theme (), cr, style.color, 1);
  cairo_set_dash (cr, (double[]){ 3 }, style.pattern != SP_PATTERN_PLAIN, 0);
  cairo_set_line_width (cr, 3);
  cairo_move_to (cr, 0, floor (height / 2.0) + 0.5);
  cairo_rel_line_to (cr, width, 0);
  cairo_stroke (cr);
}

static void
on_toggled (SpPinRow *self)
{
  if (!self->updating)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toggle-pin", "i", (int) self->index);
}

static void
on_metric_chosen (SpPinRow *self)
{
  g_autoptr (SpDocument) changed =
      self->updating ? NULL : sp_document_copy (sp_session_get_document (self->session));
  g_autoptr (SpOverlay) before = NULL;

  if (changed == NULL)
    return;
  before = sp_pins_get (changed->pins, self->index)->overlay;
  sp_pins_get (changed->pins, self->index)->overlay =
      sp_overlay_reassign (before, gtk_drop_down_get_selected (self->metric));
  sp_session_amend (self->session, changed, SP_EDIT_WORK, 0);
}

static void
sp_pin_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_PIN_ROW);
  G_OBJECT_CLASS (sp_pin_row_parent_class)->dispose (object);
}

static void
sp_pin_row_class_init (SpPinRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_pin_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-pin-row.ui");
  gtk_widget_class_bind_template_child (widget_class, SpPinRow, shown);
  gtk_widget_class_bind_template_child (widget_class, SpPinRow, swatch);
  gtk_widget_class_bind_template_child (widget_class, SpPinRow, label);
  gtk_widget_class_bind_template_child (widget_class, SpPinRow, metric);
  gtk_widget_class_bind_template_child (widget_class, SpPinRow, restore);
  gtk_widget_class_bind_template_child (widget_class, SpPinRow, remove);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
}

static void
sp_pin_row_init (SpPinRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->swatch, draw_swatch, self, NULL);
  sp_picture_watch_style (GTK_WIDGET (self->swatch), G_CALLBACK (gtk_widget_queue_draw));
}

void
sp_pin_row_show (SpPinRow *self, SpSession *session, guint index)
{
  const SpDocument *document = sp_session_get_document (session);
  const SpPin *pin = sp_pins_get (document->pins, index);
  g_autofree char *label =
      sp_ghosts_dup_label (document->pins, sp_session_get_experiment (session), index);
  guint metric = pin->overlay != NULL ? sp_overlay_get_sole_metric (pin->overlay) : G_MAXUINT;

  self->session = session;
  self->index = index;
  self->updating = TRUE;
  gtk_check_button_set_active (self->shown, !pin->is_hidden);
  if (metric != G_MAXUINT)
    sp_metric_list_show (self->metric, document->kind, metric);
  self->updating = FALSE;

  gtk_label_set_label (self->label, label);
  gtk_widget_set_visible (GTK_WIDGET (self->metric), metric != G_MAXUINT);
  gtk_widget_set_visible (GTK_WIDGET (self->restore), pin->experiment != NULL);
  gtk_actionable_set_action_target (self->restore, "i", (int) index);
  gtk_actionable_set_action_target (self->remove, "i", (int) index);
}
