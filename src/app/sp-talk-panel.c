#include "app/sp-talk-panel.h"

#include <glib/gi18n.h>

#include "core/sp-number.h"
#include "io/sp-talk.h"

struct _SpTalkPanel
{
  AdwBin parent_instance;

  GtkListBox *scenes;
  GtkLabel *note;
  GtkEditable *title;
  GtkTextBuffer *caption;
  GtkBox *sliders;
  GtkDropDown *tiles;

  SpSession *session;
  GtkCheckButton *checks[SP_N_SETTINGS];
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (SpTalkPanel, sp_talk_panel, ADW_TYPE_BIN)

static char *
dup_caption (SpTalkPanel *self)
{
  char *text;

  g_object_get (self->caption, "text", &text, NULL);
  return text;
}

static void
on_changed (SpTalkPanel *self)
{
  g_autoptr (SpDocument) changed = NULL;
  g_autofree char *caption = NULL;
  const char *title;
  guint field;

  if (self->updating)
    return;
  changed = sp_document_copy (sp_session_get_document (self->session));
  title = gtk_editable_get_text (self->title);
  caption = dup_caption (self);
  field = !g_str_equal (title, changed->title != NULL ? changed->title : "")                 ? 1
          : !g_str_equal (caption, changed->description != NULL ? changed->description : "") ? 2
                                                                                             : 0;
  sp_document_set_heading (changed, *title != '\0' ? title : NULL,
                           *caption != '\0' ? caption : NULL);
  changed->n_tiles = 1U << gtk_drop_down_get_selected (self->tiles);
  changed->staging.sliders = 0;
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (self->checks[setting] != NULL && gtk_check_button_get_active (self->checks[setting]))
      changed->staging.sliders |= (guint64) 1 << setting;
  sp_session_amend (self->session, changed, SP_EDIT_ANY, field);
}

static void
on_scene_activated (SpTalkPanel *self, GtkListBoxRow *row)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.scene", "i",
                              gtk_list_box_row_get_index (row));
}

static char *
describe_scene (const SpDocument *document)
{
  g_autofree char *step = NULL;

  if (sp_talk_count (document) == 0)
    return g_strdup (_ ("A scene keeps the model, settings, plots, pins and playhead. "
                        "One that is added while playing plays from its start."));
  if (isnan (document->staging.playhead))
    return g_strdup (_ ("Changes apply to the selected scene. It plays from its start."));
  step = sp_number_show_count (document->staging.playhead);
  return g_strdup_printf (_ ("Changes apply to the selected scene. It starts paused at step %s."),
                          step);
}

static void
show_scenes (SpTalkPanel *self, const SpDocument *document)
{
  guint count = sp_talk_count (document);
  g_autofree char *note = describe_scene (document);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->scenes, (int) count)) != NULL)
    gtk_list_box_remove (self->scenes, GTK_WIDGET (row));
  for (guint i = 0; i < count; i++)
    {
      const char *title = sp_talk_get (document, i)->title;
      g_autofree char *text =
          g_strdup_printf ("%u. %s", i + 1, title != NULL ? title : _ ("Untitled"));

      if (gtk_list_box_get_row_at_index (self->scenes, (int) i) == NULL)
        gtk_list_box_append (self->scenes,
                             g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                           PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
      row = gtk_list_box_get_row_at_index (self->scenes, (int) i);
      gtk_label_set_label (GTK_LABEL (gtk_list_box_row_get_child (row)), text);
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                      -1);
      if (i == document->talk.selected)
        gtk_list_box_select_row (self->scenes, row);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->scenes), count > 0);
  gtk_label_set_label (self->note, note);
}

static void
update (SpTalkPanel *self)
{
  const SpDocument *document = sp_session_get_document (self->session);
  const char *title = document->title != NULL ? document->title : "";
  const char *caption = document->description != NULL ? document->description : "";
  g_autofree char *shown = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->updating = TRUE;
  show_scenes (self, document);
  shown = dup_caption (self);
  if (!g_str_equal (title, gtk_editable_get_text (self->title)))
    gtk_editable_set_text (self->title, title);
  if (!g_str_equal (caption, shown))
    gtk_text_buffer_set_text (self->caption, caption, -1);
  gtk_drop_down_set_selected (self->tiles, document->n_tiles / 2);
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (self->checks[setting] != NULL)
      gtk_check_button_set_active (self->checks[setting],
                                   (document->staging.sliders >> setting & 1) != 0);
  self->updating = FALSE;
}

static void
sp_talk_panel_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_TALK_PANEL);
  G_OBJECT_CLASS (sp_talk_panel_parent_class)->dispose (object);
}

static void
sp_talk_panel_class_init (SpTalkPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_talk_panel_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-talk-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SpTalkPanel, scenes);
  gtk_widget_class_bind_template_child (widget_class, SpTalkPanel, note);
  gtk_widget_class_bind_template_child (widget_class, SpTalkPanel, title);
  gtk_widget_class_bind_template_child (widget_class, SpTalkPanel, caption);
  gtk_widget_class_bind_template_child (widget_class, SpTalkPanel, sliders);
  gtk_widget_class_bind_template_child (widget_class, SpTalkPanel, tiles);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_scene_activated);
}

static void
sp_talk_panel_init (SpTalkPanel *self)
{
  self->updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (sp_setting_has_slider (setting))
      {
        const SpSettingInfo *info = sp_setting_info (setting);
        g_autofree char *name = g_strdup_printf (_ ("Show %s"), _ (info->label));
        GtkWidget *check =
            gtk_check_button_new_with_label (info->symbol != NULL ? info->symbol : info->key);

        gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                        -1);
        gtk_widget_set_tooltip_text (check, name);
        gtk_box_append (self->sliders, check);
        g_signal_connect_object (check, "toggled", G_CALLBACK (on_changed), self,
                                 G_CONNECT_SWAPPED);
        self->checks[setting] = GTK_CHECK_BUTTON (check);
      }
}

void
sp_talk_panel_bind (SpTalkPanel *self, SpSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}
