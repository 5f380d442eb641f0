#include "app/sp-setting-entry.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-typing.h"

static constexpr int DIGITS = 5;

struct _SpSettingEntry
{
  GtkEntry parent_instance;
  SpSession *session;
  SpSetting setting;
};

G_DEFINE_FINAL_TYPE (SpSettingEntry, sp_setting_entry, GTK_TYPE_ENTRY)

static void
update (SpSettingEntry *self)
{
  double value = sp_session_get_settings (self->session)->value[self->setting];
  g_autofree char *text = isinf (value) ? g_strdup (_ ("off")) : sp_typing_show (value, DIGITS);

  sp_typing_set_text (GTK_ENTRY (self), text);
}

static void
commit (GtkEntry *entry, gpointer data)
{
  SpSettingEntry *self = SP_SETTING_ENTRY (entry);
  g_autofree char *text = sp_typing_respell (gtk_editable_get_text (GTK_EDITABLE (self)));
  gboolean is_off = sp_setting_info (self->setting)->type == SP_VALUE_REAL_OR_NONE
                    && (*text == '\0' || g_str_equal (text, _ ("off")));
  GError *error = NULL;
  double value;

  if (sp_setting_parse (self->setting, is_off ? "none" : text, &value, &error))
    sp_session_set_setting (self->session, self->setting, value);
  else
    sp_session_refuse (self->session, error);
  update (self);
}

static void
sp_setting_entry_finalize (GObject *object)
{
  g_clear_object (&SP_SETTING_ENTRY (object)->session);

  G_OBJECT_CLASS (sp_setting_entry_parent_class)->finalize (object);
}

static void
sp_setting_entry_class_init (SpSettingEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_setting_entry_finalize;
}

static void
sp_setting_entry_init (SpSettingEntry *self)
{
  gtk_entry_set_alignment (GTK_ENTRY (self), 1);
  gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
  sp_typing_watch (GTK_ENTRY (self), commit, NULL);
}

void
sp_setting_entry_bind (SpSettingEntry *self, SpSession *session, SpSetting setting)
{
  /* Translators: the accessible name of the entry for a setting, such as "Radius R". */
  g_autofree char *name = g_strdup_printf (_ ("Value of %s"), _ (sp_setting_info (setting)->label));

  self->session = g_object_ref (session);
  self->setting = setting;
  gtk_widget_set_name (GTK_WIDGET (self), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
