#include "app/sp-application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdlib.h>

#include "app/sp-motion-filter.h"
#include "app/sp-preferences.h"
#include "app/sp-window-keys.h"
#include "app/sp-window-open.h"
#include "app/sp-window-recovery.h"
#include "io/sp-examples.h"

static constexpr int EXIT_USAGE = 2;
static constexpr int EXIT_NO_DISPLAY = 3;

struct _SpApplication
{
  AdwApplication parent_instance;

  int termination_signal; /* 0 until one arrives. */
};

G_DEFINE_FINAL_TYPE (SpApplication, sp_application, ADW_TYPE_APPLICATION)

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  adw_show_about_window (
      gtk_application_get_active_window (data), "application-name", _ ("Stillpoint"),
      "application-icon", SP_APPLICATION_ID, "version", SP_VERSION, "comments",
      _ ("Stochastic iterations converging live, with the true answer drawn over them"),
      "license-type", GTK_LICENSE_GPL_3_0, NULL);
}

/* Closing each window lets it ask about unsaved work. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (data));

  for (GList *item = windows; item != NULL; item = item->next)
    gtk_window_close (item->data);
}

/* Gives a control the name that was chosen for it. Recent GTKs would prefer its text, such as
 * "×10". A drop-down's focus goes to a button inside it, which GTK 4.8 leaves without a name. */
static void
fix_accessible_name (gpointer widget)
{
  if (GTK_IS_DROP_DOWN (widget) || GTK_IS_CHECK_BUTTON (widget)
      || (GTK_IS_BUTTON (widget) && gtk_button_get_label (widget) != NULL))
    gtk_accessible_reset_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  if (GTK_IS_DROP_DOWN (widget))
    gtk_accessible_update_relation (GTK_ACCESSIBLE (gtk_widget_get_first_child (widget)),
                                    GTK_ACCESSIBLE_RELATION_LABELLED_BY, widget, NULL, -1);
}

static gboolean
on_widget_realized (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                    gpointer data)
{
  gpointer widget = g_value_get_object (values);

  fix_accessible_name (widget);
  if (GTK_IS_NATIVE (widget))
    sp_motion_filter_install (widget);
  return TRUE;
}

/* libadwaita 1.2 has no media queries, and 1.9 warns against its own style-hc.css. */
static void
follow_contrast (AdwStyleManager *style, GParamSpec *changed, GtkCssProvider *rules)
{
  if (adw_style_manager_get_high_contrast (style))
    gtk_css_provider_load_from_resource (rules, SP_RESOURCE_PATH "/high-contrast.css");
  else
    gtk_css_provider_load_from_data (rules, "", 0);
}

static void
install_contrast (AdwStyleManager *style)
{
  g_autoptr (GtkCssProvider) rules = gtk_css_provider_new ();

  follow_contrast (style, NULL, rules);
  g_signal_connect_object (style, "notify::high-contrast", G_CALLBACK (follow_contrast), rules, 0);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (rules),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

/* Removing the source restores the default action, so repeating the signal ends the program at
 * once. */
static gboolean
on_termination_signal (gpointer number)
{
  SpApplication *self = SP_APPLICATION (g_application_get_default ());
  g_autolist (GtkWindow) windows = NULL;

  /* At logout, systemd sends SIGHUP right after SIGTERM. */
  if (self->termination_signal != 0)
    return G_SOURCE_REMOVE;
  windows = gtk_window_list_toplevels ();
  self->termination_signal = GPOINTER_TO_INT (number);
  for (GList *item = windows; item != NULL; item = item->next)
    g_object_ref (item->data);

  /* Destroying the export dialog cancels its movie. */
  for (GList *item = windows; item != NULL; item = item->next)
    if (SP_IS_WINDOW (item->data))
      sp_window_terminate (item->data);
    else
      gtk_window_destroy (item->data);
  return G_SOURCE_REMOVE;
}

static void
watch_termination_signals (void)
{
  static const int numbers[] = { SIGHUP, SIGINT, SIGTERM };
  struct sigaction current;

  /* One that is ignored, as under nohup, stays so. */
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (sigaction (numbers[i], NULL, &current) == 0 && current.sa_handler != SIG_IGN)
      g_unix_signal_add (numbers[i], on_termination_signal, GINT_TO_POINTER (numbers[i]));
}

/* The parent process must see that a signal ended the program. */
static void
sp_application_shutdown (GApplication *application)
{
  G_APPLICATION_CLASS (sp_application_parent_class)->shutdown (application);
  if (SP_APPLICATION (application)->termination_signal != 0)
    (void) raise (SP_APPLICATION (application)->termination_signal);
}

static void
sp_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "about", show_about }, { "quit", quit } };
  g_autoptr (GPropertyAction) color_scheme = NULL;
  g_autoptr (GSettings) preferences = NULL;

  if (!gtk_init_check ())
    {
      g_printerr ("%s\n",
                  _ ("There is no display to open a window on. stillpoint-cli works without one."));
      exit (EXIT_NO_DISPLAY);
    }

  G_APPLICATION_CLASS (sp_application_parent_class)->startup (application);

  watch_termination_signals ();
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_widget_realized,
                              NULL, NULL);
  install_contrast (adw_style_manager_get_default ());
  gtk_window_set_default_icon_name (SP_APPLICATION_ID);
  preferences = sp_preferences_new ();
  g_settings_bind (preferences, "color-scheme", adw_style_manager_get_default (), "color-scheme",
                   G_SETTINGS_BIND_DEFAULT);
  color_scheme =
      g_property_action_new ("color-scheme", adw_style_manager_get_default (), "color-scheme");
  g_action_map_add_action (G_ACTION_MAP (application), G_ACTION (color_scheme));
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  sp_window_keys_set_accelerators (GTK_APPLICATION (application));
}

/* A dialog fits itself to the size that its window has when the dialog is made. */
static gboolean
offer_once_laid_out (GtkWidget *window, GdkFrameClock *clock, gpointer shelf)
{
  if (gtk_widget_get_width (window) == 0)
    return G_SOURCE_CONTINUE;
  sp_window_offer_recovery (SP_WINDOW (window), shelf);
  return G_SOURCE_REMOVE;
}

/* Gives each abandoned shelf a window, and returns whether there was one. */
static gboolean
offer_recovery (GtkApplication *application)
{
  SpWindow *window = NULL;
  SpShelf *shelf;

  while ((shelf = sp_shelf_find_abandoned ()) != NULL)
    {
      window = sp_window_new (application);
      gtk_window_present (GTK_WINDOW (window));
      gtk_widget_add_tick_callback (GTK_WIDGET (window), offer_once_laid_out, shelf, NULL);
    }
  return window != NULL;
}

/* Not GApplication's "open", which would take example:NAME for a URI. */
static int
sp_application_command_line (GApplication *application, GApplicationCommandLine *line)
{
  g_autofree const char **sources = NULL;
  SpWindow *window;

  g_variant_dict_lookup (g_application_command_line_get_options_dict (line), G_OPTION_REMAINING,
                         "^a&ay", &sources);
  if (sources != NULL && sources[0] != NULL && sources[1] != NULL)
    {
      g_application_command_line_printerr (line, "%s\n",
                                           _ ("Give at most one SOURCE: a file, or example:NAME."));
      return EXIT_USAGE;
    }

  if (offer_recovery (GTK_APPLICATION (application)) && (sources == NULL || sources[0] == NULL))
    return EXIT_SUCCESS;

  window = sp_window_new (GTK_APPLICATION (application));
  gtk_window_present (GTK_WINDOW (window));

  if (sources != NULL && sources[0] != NULL)
    {
      g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (line, sources[0]);
      gboolean as_given =
          g_str_has_prefix (sources[0], SP_EXAMPLE_PREFIX) || g_file_peek_path (file) == NULL;

      sp_window_open (window, as_given ? sources[0] : g_file_peek_path (file));
    }
  return EXIT_SUCCESS;
}

static int
sp_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;

  g_print ("stillpoint %s\n", SP_VERSION);
  return EXIT_SUCCESS;
}

static void
sp_application_class_init (SpApplicationClass *klass)
{
  G_APPLICATION_CLASS (klass)->handle_local_options = sp_application_handle_local_options;
  G_APPLICATION_CLASS (klass)->startup = sp_application_startup;
  G_APPLICATION_CLASS (klass)->shutdown = sp_application_shutdown;
  G_APPLICATION_CLASS (klass)->command_line = sp_application_command_line;
}

static void
sp_application_init (SpApplication *self)
{
  g_set_application_name (_ ("Stillpoint"));
  g_application_add_main_option (G_APPLICATION (self), "version", 0, G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_NONE, _ ("Print the version"), NULL);
  g_application_add_main_option (G_APPLICATION (self), G_OPTION_REMAINING, 0, G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_FILENAME_ARRAY, "", _ ("[SOURCE]"));
  g_application_set_option_context_summary (
      G_APPLICATION (self), _ ("A SOURCE is an experiment file, example:NAME, a table, or a "
                               "Cassandra, Matrix Market or LIBSVM file."));
}

SpApplication *
sp_application_new (void)
{
  return g_object_new (SP_TYPE_APPLICATION, "application-id", SP_APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
