#include "app/sp-typing.h"

#include <langinfo.h>
#include <locale.h>
#include <math.h>

#include "core/sp-number.h"

#define WATCH_KEY "sp-typing-watch"

typedef struct
{
  void (*commit) (GtkEntry *entry, gpointer data);
  gpointer data;
  char *shown;
  gboolean is_reported; /* The window knows of uncommitted text here. */
} Watch;

static gpointer
ask_for_comma (gpointer data)
{
  locale_t locale = newlocale (LC_NUMERIC_MASK, "", NULL);
  gboolean is_comma = locale != NULL && *nl_langinfo_l (RADIXCHAR, locale) == ',';

  g_clear_pointer (&locale, freelocale);
  return GINT_TO_POINTER (is_comma);
}

char
sp_typing_get_decimal_mark (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, ask_for_comma, NULL) != NULL ? ',' : '.';
}

char *
sp_typing_show (double value, int digits)
{
  if (digits == SP_ALL_DIGITS)
    return g_strdelimit (g_strdup (sp_number_format (value).text), ".",
                         sp_typing_get_decimal_mark ());
  if (value == trunc (value) && fabs (value) < 1e16
      && (fabs (value) < 1e8 || sp_number_round (value, digits) != value))
    return g_strdup_printf ("%.0f", value + 0.0);
  return g_strdelimit (g_strdup_printf ("%.*g", digits, value), ".", sp_typing_get_decimal_mark ());
}

char *
sp_typing_respell (const char *text)
{
  return g_strdelimit (g_strstrip (g_strdup (text)),
                       (char[]){ sp_typing_get_decimal_mark (), '\0' }, '.');
}

char *
sp_typing_capitalize (const char *message)
{
  GString *sentence =
      g_string_append_unichar (g_string_new (NULL), g_unichar_totitle (g_utf8_get_char (message)));

  return g_string_free (g_string_append (sentence, g_utf8_next_char (message)), FALSE);
}

static void
watch_free (gpointer data)
{
  Watch *watch = data;

  g_free (watch->shown);
  g_free (watch);
}

/* A widget that has no name reports that of its type. */
static gboolean
has_name (GtkWidget *widget)
{
  return !g_str_equal (gtk_widget_get_name (widget), G_OBJECT_TYPE_NAME (widget));
}

static void
report_typing (GtkWidget *entry)
{
  Watch *watch = g_object_get_data (G_OBJECT (entry), WATCH_KEY);
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  gboolean is_typing = *text != '\0' && !g_str_equal (text, watch->shown);
  GtkWidget *field = entry;

  if (!is_typing && !watch->is_reported)
    return;
  while (!has_name (field) && gtk_widget_get_parent (field) != NULL)
    field = gtk_widget_get_parent (field);
  watch->is_reported = is_typing;
  gtk_widget_activate_action (entry, "win.typing", "(ss)", gtk_widget_get_name (field),
                              is_typing ? text : "");
}

static void
finish_typing (GtkWidget *widget)
{
  GtkWidget *entry = widget != NULL ? gtk_widget_get_ancestor (widget, GTK_TYPE_ENTRY) : NULL;
  Watch *watch = entry != NULL ? g_object_get_data (G_OBJECT (entry), WATCH_KEY) : NULL;

  /* What is shown may be rounded, so committing it unchanged would alter the value. */
  if (watch == NULL || g_str_equal (watch->shown, gtk_editable_get_text (GTK_EDITABLE (entry))))
    return;

  g_free (watch->shown);
  watch->shown = g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry)));
  report_typing (entry);
  watch->commit (GTK_ENTRY (entry), watch->data);
}

void
sp_typing_finish_in_window (GtkWidget *widget)
{
  finish_typing (gtk_root_get_focus (gtk_widget_get_root (widget)));
}

static gboolean
cancel (GtkWidget *entry, GVariant *arguments, gpointer data)
{
  const Watch *watch = g_object_get_data (G_OBJECT (entry), WATCH_KEY);

  gtk_editable_set_text (GTK_EDITABLE (entry), watch->shown);
  gtk_root_set_focus (gtk_widget_get_root (entry), NULL);
  return GDK_EVENT_STOP;
}

void
sp_typing_watch (GtkEntry *entry, void (*commit) (GtkEntry *entry, gpointer data), gpointer data)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();
  Watch *watch = g_new (Watch, 1);

  *watch = (Watch){ commit, data, g_strdup ("") };
  g_object_set_data_full (G_OBJECT (entry), WATCH_KEY, watch, watch_free);
  g_signal_connect (entry, "changed", G_CALLBACK (report_typing), NULL);
  g_signal_connect (entry, "activate", G_CALLBACK (finish_typing), NULL);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (finish_typing), entry);
  gtk_widget_add_controller (GTK_WIDGET (entry), focus);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_callback_action_new (cancel, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (entry), keys);
}

void
sp_typing_set_text (GtkEntry *entry, const char *text)
{
  Watch *watch = g_object_get_data (G_OBJECT (entry), WATCH_KEY);

  if (g_str_equal (text, watch->shown))
    return;

  g_free (watch->shown);
  watch->shown = g_strdup (text);
  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (entry))))
    gtk_editable_set_text (GTK_EDITABLE (entry), text);
  report_typing (GTK_WIDGET (entry));
}

/* NOLINTBEGIN(misc-no-recursion): the depth is that of the widget tree. */
static GtkWidget *
find_mapped_field (GtkWidget *widget, const char *field)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (g_str_equal (gtk_widget_get_name (widget), field))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_mapped_field (child, field);
  return found;
}

/* NOLINTEND(misc-no-recursion) */

gboolean
sp_typing_restore (GtkWindow *window, const char *field, const char *text)
{
  GtkWidget *widget = find_mapped_field (GTK_WIDGET (window), field);
  GtkWidget *focus;

  gtk_window_set_focus (window, NULL);
  if (widget == NULL || !gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD))
    return FALSE;
  focus = gtk_window_get_focus (window);
  if (!GTK_IS_EDITABLE (focus))
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (focus), text);
  gtk_editable_set_position (GTK_EDITABLE (focus), -1);
  return TRUE;
}

char
sp_typing_find_decimal_mark (const char *text)
{
  if (strchr (text, '.') != NULL)
    return '.';
  return sp_typing_get_decimal_mark ();
}
