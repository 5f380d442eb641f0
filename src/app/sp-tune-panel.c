#include "app/sp-tune-panel.h"

#include "app/sp-change-row.h"
#include "app/sp-rows.h"
#include "app/sp-setting-row.h"
#include "app/sp-slider.h"

struct _SpTunePanel
{
  AdwBin parent_instance;

  GtkBox *sliders;
  GtkBox *changes;
  GtkBox *rows;
  GtkLabel *description;

  SpSession *session;
};

G_DEFINE_FINAL_TYPE (SpTunePanel, sp_tune_panel, ADW_TYPE_BIN)

static void
show_description (SpTunePanel *self)
{
  const char *description = sp_session_get_document (self->session)->description;
  const char *notes = sp_session_get_origin (self->session)->notes;
  const char *text = *notes != '\0' || description == NULL ? notes : description;

  if (!g_str_equal (text, gtk_label_get_text (self->description)))
    gtk_label_set_text (self->description, text);
  gtk_widget_set_visible (GTK_WIDGET (self->description), *text != '\0');
}

static void
show_change (gpointer row, guint index, gpointer session)
{
  sp_change_row_show (row, &sp_session_get_document (session)->settings.changes[index], index);
}

static void
update (SpTunePanel *self)
{
  show_description (self);
  sp_rows_show (self->changes, SP_TYPE_CHANGE_ROW,
                sp_session_get_document (self->session)->settings.n_changes, show_change,
                self->session);
}

/* The rows are made when first asked for, which keeps them out of the time to launch. */
static void
on_expanded (SpTunePanel *self)
{
  if (gtk_widget_get_first_child (GTK_WIDGET (self->rows)) != NULL)
    return;

  /* The constraint comes first, next to the slider of its radius. */
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (!sp_setting_has_slider (setting) && sp_setting_row_suits (setting))
      (setting == SP_SETTING_CONSTRAINT ? gtk_box_prepend : gtk_box_append) (
          self->rows, sp_setting_row_new (self->session, setting));
}

static void
sp_tune_panel_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_TUNE_PANEL);

  G_OBJECT_CLASS (sp_tune_panel_parent_class)->dispose (object);
}

static void
sp_tune_panel_class_init (SpTunePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_tune_panel_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-tune-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SpTunePanel, sliders);
  gtk_widget_class_bind_template_child (widget_class, SpTunePanel, changes);
  gtk_widget_class_bind_template_child (widget_class, SpTunePanel, rows);
  gtk_widget_class_bind_template_child (widget_class, SpTunePanel, description);
  gtk_widget_class_bind_template_callback (widget_class, on_expanded);
}

static void
sp_tune_panel_init (SpTunePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_tune_panel_bind (SpTunePanel *self, SpSession *session)
{
  self->session = session;
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (sp_setting_has_slider (setting))
      gtk_box_append (self->sliders, sp_slider_new (session, setting));

  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
