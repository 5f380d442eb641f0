#include "app/sp-pin-list.h"

#include <glib/gi18n.h>

#include "app/sp-pin-row.h"
#include "app/sp-rows.h"
#include "app/sp-tuning-actions.h"

struct _SpPinList
{
  GtkBox parent_instance;

  GtkFlowBox *choices;
  GtkBox *rows;

  SpSession *session;
  GtkWidget
      *buttons[SP_N_SETTINGS]; /* Each in the flow box's own child, once it has been needed. */
};

G_DEFINE_FINAL_TYPE (SpPinList, sp_pin_list, GTK_TYPE_BOX)

static GtkWidget *
add_button (SpPinList *self, const SpSettingInfo *info)
{
  g_autofree char *name = g_strdup_printf (_ ("Compare Each %s"), _ (info->label));
  GtkWidget *button = gtk_button_new_with_label (_ (info->label));

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", info->key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.compare");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_widget_set_tooltip_text (button, name);
  gtk_flow_box_append (self->choices, button);
  gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
  return gtk_widget_get_parent (button);
}

static void
show_pin (gpointer row, guint index, gpointer session)
{
  sp_pin_row_show (row, session, index);
}

static void
update (SpPinList *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (sp_setting_info (setting)->type == SP_VALUE_CHOICE)
      {
        if (self->buttons[setting] == NULL)
          self->buttons[setting] = add_button (self, sp_setting_info (setting));
        gtk_widget_set_visible (self->buttons[setting],
                                sp_tuning_setting_matters (self->session, setting));
      }
  sp_rows_show (self->rows, SP_TYPE_PIN_ROW, sp_session_get_document (self->session)->pins->len,
                show_pin, self->session);
}

static void
sp_pin_list_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_PIN_LIST);
  G_OBJECT_CLASS (sp_pin_list_parent_class)->dispose (object);
}

static void
sp_pin_list_class_init (SpPinListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_pin_list_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-pin-list.ui");
  gtk_widget_class_bind_template_child (widget_class, SpPinList, choices);
  gtk_widget_class_bind_template_child (widget_class, SpPinList, rows);
}

static void
sp_pin_list_init (SpPinList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_pin_list_bind (SpPinList *self, SpSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}
