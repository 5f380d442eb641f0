#include "app/sp-setting-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-setting-entry.h"
#include "app/sp-slider.h"

struct _SpSettingRow
{
  AdwBin parent_instance;

  GtkLabel *title;
  SpSettingEntry *entry;
  GtkDropDown *list;
  GtkStringList *choices;

  SpSession *session;
  SpSetting setting;
};

G_DEFINE_FINAL_TYPE (SpSettingRow, sp_setting_row, ADW_TYPE_BIN)

static void
update (SpSettingRow *self)
{
  const SpSettings *settings = sp_session_get_settings (self->session);

  gtk_widget_set_visible (
      GTK_WIDGET (self),
      sp_setting_belongs_to (self->setting, sp_session_get_document (self->session)->kind->name)
          && sp_settings_why_idle (settings, self->setting) == NULL);
  if (sp_setting_info (self->setting)->type == SP_VALUE_CHOICE)
    gtk_drop_down_set_selected (self->list, (guint) settings->value[self->setting]);
}

static void
on_selected (SpSettingRow *self)
{
  const SpExperiment *experiment = sp_session_get_experiment (self->session);
  SpSettings given = sp_session_get_document (self->session)->settings;
  guint choice = gtk_drop_down_get_selected (self->list);

  if (choice == sp_session_get_settings (self->session)->value[self->setting])
    return;

  /* Another set needs a radius to be seen, and ends an entropic geometry. */
  given.value[self->setting] = choice;
  if (self->setting == SP_SETTING_CONSTRAINT && experiment != NULL)
    {
      given.value[SP_SETTING_GEOMETRY] = NAN;
      if (isinf (experiment->plan->radius))
        given.value[SP_SETTING_RADIUS] =
            sp_slider_choose_first_radius (experiment->plan->radius_scale);
    }
  sp_session_set_settings (self->session, &given);
}

static void
sp_setting_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_SETTING_ROW);
  g_clear_object (&SP_SETTING_ROW (object)->session);

  G_OBJECT_CLASS (sp_setting_row_parent_class)->dispose (object);
}

static void
sp_setting_row_class_init (SpSettingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_setting_row_dispose;

  g_type_ensure (SP_TYPE_SETTING_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-setting-row.ui");
  gtk_widget_class_bind_template_child (widget_class, SpSettingRow, title);
  gtk_widget_class_bind_template_child (widget_class, SpSettingRow, entry);
  gtk_widget_class_bind_template_child (widget_class, SpSettingRow, list);
  gtk_widget_class_bind_template_child (widget_class, SpSettingRow, choices);
}

static void
sp_setting_row_init (SpSettingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

gboolean
sp_setting_row_suits (SpSetting setting)
{
  const SpSettingInfo *info = sp_setting_info (setting);

  return info->type != SP_VALUE_CHOICE || info->choices[1].name != NULL;
}

GtkWidget *
sp_setting_row_new (SpSession *session, SpSetting setting)
{
  SpSettingRow *self = g_object_new (SP_TYPE_SETTING_ROW, NULL);
  const SpSettingInfo *info = sp_setting_info (setting);
  gboolean is_choice = info->type == SP_VALUE_CHOICE;

  self->session = g_object_ref (session);
  self->setting = setting;
  gtk_label_set_text (self->title, _ (info->label));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), _ (info->help));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (info->label), -1);
  gtk_widget_set_visible (is_choice ? GTK_WIDGET (self->list) : GTK_WIDGET (self->entry), TRUE);

  for (guint i = 0; is_choice && info->choices[i].name != NULL; i++)
    gtk_string_list_append (self->choices, _ (info->choices[i].label));
  if (!is_choice)
    sp_setting_entry_bind (self->entry, session, setting);

  update (self);
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->list, "notify::selected", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
