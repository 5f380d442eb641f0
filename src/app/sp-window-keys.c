#include "app/sp-window-keys.h"

#include <glib/gi18n.h>

#include "app/sp-setting-entry.h"

#define TABBED_TO_KEY "sp-tabbed-to"
#define IS_PLAIN TRUE

/* A row with no keys heads a group in the list, one with no title is left out of it, and one with
 * no action is bound elsewhere. A plain key acts only if the focused widget has no use for it; as
 * the application's accelerator it would be taken from entries. */
static const struct
{
  const char *title;
  const char *keys;
  const char *action;
  gboolean is_plain;
} table[] = {
  { N_ ("Playback") },
  { N_ ("Play or Pause"), "space" },
  { NULL, "<Control>space", "win.play" },
  { N_ ("Step Back"), "comma Left", "win.step(-1)", IS_PLAIN },
  { N_ ("Step Forward"), "period Right", "win.step(1)", IS_PLAIN },
  { N_ ("Go to the Start"), "Home", "win.seek(0.0)", IS_PLAIN },
  { N_ ("Go to the End"), "End", "win.seek(1.0)", IS_PLAIN },
  { N_ ("Slower"), "bracketleft minus", "win.change-speed(-1)", IS_PLAIN },
  { N_ ("Faster"), "bracketright plus", "win.change-speed(1)", IS_PLAIN },
  { N_ ("Restart"), "r", "win.restart", IS_PLAIN },
  { NULL, "<Control>r", "win.restart" },
  { N_ ("New Seed"), "n", "win.new-seed", IS_PLAIN },

  { N_ ("Tuning") },
  { N_ ("Pin Run"), "p", "win.pin", IS_PLAIN },
  { N_ ("Steer"), "s", "win.steer", IS_PLAIN },
  { N_ ("Keep Going"), "g", "win.keep-going", IS_PLAIN },

  { N_ ("Plots") },
  { N_ ("Enlarge Plot"), "1...4" },
  { NULL, "1", "win.enlarge(0)", IS_PLAIN },
  { NULL, "2", "win.enlarge(1)", IS_PLAIN },
  { NULL, "3", "win.enlarge(2)", IS_PLAIN },
  { NULL, "4", "win.enlarge(3)", IS_PLAIN },
  { N_ ("Show All Plots"), "Escape", "win.enlarge(-1)", IS_PLAIN },
  { N_ ("Copy Plot"), "<Control>c", "win.copy", IS_PLAIN },
  { N_ ("Export"), "<Control>e", "win.export" },

  { N_ ("Focused Plot") },
  { N_ ("Read Values"), "<Shift>Left <Shift>Right" },
  { N_ ("Adopt a Sweep’s Point"), "Return" },
  { N_ ("Zoom In"), "<Control>plus" },
  { N_ ("Zoom Out"), "<Control>minus" },
  { N_ ("Pan"), "<Control>Left <Control>Right" },
  { N_ ("Fit to Data"), "<Control>0" },

  { N_ ("Talks") },
  { N_ ("Present"), "F5 <Shift>F5", "win.present" },
  { N_ ("Next Scene"), "Page_Down", "win.turn-scene(1)", IS_PLAIN },
  { N_ ("Previous Scene"), "Page_Up", "win.turn-scene(-1)", IS_PLAIN },

  { N_ ("Files") },
  { N_ ("Examples"), "<Control><Shift>o", "win.examples" },
  { N_ ("New Model"), "<Control>n", "win.new" },
  { N_ ("New Formula"), "<Control><Shift>n", "win.new-formula" },
  { N_ ("Open"), "<Control>o", "win.open" },
  { N_ ("Open Clipboard"), "<Control>v", "win.paste", IS_PLAIN },
  { N_ ("Save"), "<Control>s", "win.save" },
  { N_ ("Save As"), "<Control><Shift>s", "win.save-as" },

  { N_ ("General") },
  { N_ ("Go to a Page"), "<Alt>1...5" },
  { NULL, "<Alt>1", "win.page::tune" },
  { NULL, "<Alt>2", "win.page::compare" },
  { NULL, "<Alt>3", "win.page::model" },
  { NULL, "<Alt>4", "win.page::theory" },
  { NULL, "<Alt>5", "win.page::talk" },
  { N_ ("Leave a Table"), "<Control>Tab" },
  { N_ ("Undo"), "<Control>z", "win.undo" },
  { N_ ("Redo"), "<Control><Shift>z <Control>y", "win.redo" },
  { N_ ("Main Menu"), "F10" },
  { N_ ("Keyboard Shortcuts"), "<Control>question", "win.shortcuts" },
  { N_ ("Close"), "<Control>w", "window.close" },
  { N_ ("Quit"), "<Control>q", "app.quit" },
};

static void
on_focus_moved (GtkWindow *window)
{
  g_object_set_data (G_OBJECT (window), TABBED_TO_KEY, gtk_window_get_focus (window));
}

static gboolean
wants_space (GtkWidget *window, GtkWidget *focus)
{
  if (gtk_widget_get_ancestor (focus, SP_TYPE_SETTING_ENTRY) != NULL)
    return FALSE;
  if (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus)
      || gtk_widget_get_native (focus) != GTK_NATIVE (window))
    return TRUE;
  return focus == g_object_get_data (G_OBJECT (window), TABBED_TO_KEY) && !GTK_IS_RANGE (focus);
}

/* Space belongs to entries that take words, menus, and controls that were reached with Tab.
 * Otherwise it plays and pauses, rather than pressing again whichever button was clicked last. */
static gboolean
on_space (GtkWidget *window, GVariant *arguments, gpointer data)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));

  if (focus != NULL && wants_space (window, focus))
    return GDK_EVENT_PROPAGATE;
  return gtk_widget_activate_action (window, "win.play", NULL);
}

/* In the capture phase, ahead of the window's own use of the key. */
static void
install_space (SpWindow *self)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_space, 0),
                        gtk_callback_action_new (on_space, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  g_signal_connect_after (self, "move-focus", G_CALLBACK (on_focus_moved), NULL);
}

static void
install_plain_keys (SpWindow *self)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (table); i++)
    if (table[i].is_plain)
      {
        g_autofree char *keys = g_strdelimit (g_strdup (table[i].keys), " ", '|');
        g_autofree char *name = NULL;
        g_autoptr (GVariant) target = NULL;
        GtkShortcut *shortcut;

        g_action_parse_detailed_name (table[i].action, &name, &target, NULL);
        shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys),
                                     gtk_named_action_new (name));
        gtk_shortcut_set_arguments (shortcut, target);
        gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
      }
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static GtkWidget *
make_row (const char *title, const char *keys)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "use-markup", FALSE, NULL);
  GtkWidget *label = gtk_shortcut_label_new (keys);

  gtk_widget_set_valign (label, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, keys, -1);
  return row;
}

/* GtkShortcutsWindow neither scrolls nor fits a small screen. */
static void
show_list (GSimpleAction *action, GVariant *parameter, gpointer parent)
{
  AdwPreferencesWindow *window =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "transient-for",
                    parent, "destroy-with-parent", TRUE, "search-enabled", FALSE, NULL);
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (table); i++)
    if (table[i].keys == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (table[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
    else if (table[i].title != NULL)
      adw_preferences_group_add (group, make_row (_ (table[i].title), table[i].keys));
  adw_preferences_window_add (window, page);
  gtk_window_present (GTK_WINDOW (window));
}

void
sp_window_keys_set_accelerators (GtkApplication *application)
{
  for (gsize i = 0; i < G_N_ELEMENTS (table); i++)
    if (table[i].action != NULL && !table[i].is_plain)
      {
        g_auto (GStrv) keys = g_strsplit (table[i].keys, " ", 0);

        gtk_application_set_accels_for_action (application, table[i].action,
                                               (const char *const *) keys);
      }
}

void
sp_window_keys_install (SpWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), &(GActionEntry){ "shortcuts", show_list },
                                   1, self);
  install_plain_keys (self);
  install_space (self);
}
