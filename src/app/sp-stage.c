#include "app/sp-stage.h"

#include <glib/gi18n.h>

#include "app/sp-checkpoint.h"
#include "app/sp-slider.h"
#include "app/sp-typing.h"
#include "core/sp-number.h"
#include "io/sp-talk.h"

/* The screen is at least this many times as high, and as wide, as the caption's type. */
static constexpr int LINES = 34;
static constexpr int COLUMNS = 54;

struct _SpStage
{
  GtkBox parent_instance;

  GtkWidget *heading;
  GtkLabel *title;
  GtkInscription *place;
  GtkWidget *footer;
  GtkLabel *caption;
  GtkBox *slider_box;

  SpWindow *window;
  SpSession *session;
  GtkWidget *sliders[SP_N_SETTINGS]; /* Only while presenting. */
  GtkCssProvider *sizes;
  gboolean is_presenting;
  gboolean was_fullscreen;
  guint inhibit_cookie;
  SpCheckpoint *checkpoint; /* Only while presenting. */
};

G_DEFINE_FINAL_TYPE (SpStage, sp_stage, GTK_TYPE_BOX)

static void
show_place (SpStage *self)
{
  const SpDocument *document = sp_session_get_document (self->session);
  g_autofree char *step = NULL;
  g_autofree char *text = NULL;

  if (!self->is_presenting)
    return;
  step = sp_number_show_count ((double) sp_player_get_step (sp_session_get_player (self->session)));
  text = sp_talk_count (document) > 0
             ? g_strdup_printf (_ ("step %s  ·  %u/%u"), step, document->talk.selected + 1,
                                sp_talk_count (document))
             : g_strdup_printf (_ ("step %s"), step);
  gtk_inscription_set_text (self->place, text);
}

static void
show_slider (SpStage *self, SpSetting setting, gboolean is_shown)
{
  GtkWidget *before = NULL;

  if (is_shown == (self->sliders[setting] != NULL))
    return;
  if (!is_shown)
    {
      gtk_box_remove (self->slider_box, g_steal_pointer (&self->sliders[setting]));
      return;
    }

  for (SpSetting earlier = 0; earlier < setting; earlier++)
    before = self->sliders[earlier] != NULL ? self->sliders[earlier] : before;
  self->sliders[setting] = sp_slider_new (self->session, setting);
  sp_slider_hide_note (SP_SLIDER (self->sliders[setting]));
  gtk_box_insert_child_after (self->slider_box, self->sliders[setting], before);
}

static void
update (SpStage *self)
{
  const SpDocument *document = sp_session_get_document (self->session);

  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    show_slider (self, setting, self->is_presenting && document->staging.sliders >> setting & 1);
  if (!self->is_presenting)
    return;
  gtk_label_set_label (self->title, document->title != NULL ? document->title : "");
  gtk_label_set_label (self->caption, document->description != NULL ? document->description : "");
  gtk_widget_set_visible (GTK_WIDGET (self->caption), document->description != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->slider_box), document->staging.sliders != 0);
  show_place (self);
}

/* All its lengths are multiples of the type size. That is in the surface's own pixels, so a
 * screen's scale needs nothing more. */
static void
fit_type (SpStage *self)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (self->window));
  int size = self->is_presenting ? MAX (10, MIN (gdk_surface_get_height (surface) / LINES,
                                                 gdk_surface_get_width (surface) / COLUMNS))
                                 : 0;
  g_autofree char *css = g_strdup_printf ("* { font-size: %dpx; }", size);

  if (self->is_presenting)
    gtk_css_provider_load_from_data (self->sizes, css, -1);
  sp_dashboard_set_type_size (sp_window_get_dashboard (self->window), size);
}

static void
on_realize (SpStage *self)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (self->window));

  g_signal_connect_object (surface, "notify::width", G_CALLBACK (fit_type), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (surface, "notify::height", G_CALLBACK (fit_type), self,
                           G_CONNECT_SWAPPED);
}

/* A window that is closing has already left its application. */
static void
release_inhibitor (SpStage *self)
{
  if (self->inhibit_cookie != 0)
    gtk_application_uninhibit (GTK_APPLICATION (g_application_get_default ()),
                               self->inhibit_cookie);
  self->inhibit_cookie = 0;
}

static void
set_presenting (SpStage *self, gboolean is_presenting)
{
  GtkWindow *window = GTK_WINDOW (self->window);
  GtkApplication *application = gtk_window_get_application (window);

  if (self->is_presenting == is_presenting)
    return;
  sp_typing_finish_in_window (GTK_WIDGET (self));
  gtk_window_set_focus (window, NULL);
  self->is_presenting = is_presenting;
  gtk_widget_set_visible (self->heading, is_presenting);
  gtk_widget_set_visible (self->footer, is_presenting);
  update (self);
  fit_type (self);

  if (is_presenting)
    {
      self->was_fullscreen = gtk_window_is_fullscreen (window);
      self->checkpoint = sp_checkpoint_new (self->window);
      self->inhibit_cookie = gtk_application_inhibit (
          application, window, GTK_APPLICATION_INHIBIT_IDLE, _ ("Presenting"));
      gtk_window_fullscreen (window);
    }
  else
    {
      if (!self->was_fullscreen)
        gtk_window_unfullscreen (window);
      release_inhibitor (self);
      sp_checkpoint_offer_changes (self->checkpoint);
      g_clear_object (&self->checkpoint);
    }
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), "present")),
      g_variant_new_boolean (is_presenting));
}

/* Ahead of the focused slider, which would take a clicker's keys for itself. */
static gboolean
on_key (SpStage *self, guint key)
{
  if (!self->is_presenting)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape
      && sp_dashboard_get_enlarged (sp_window_get_dashboard (self->window)) == SP_ALL_TILES
      && !GTK_IS_EDITABLE (gtk_window_get_focus (GTK_WINDOW (self->window))))
    set_presenting (self, FALSE);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    {
      gtk_window_set_focus (GTK_WINDOW (self->window), NULL);
      gtk_widget_activate_action (GTK_WIDGET (self), "win.turn-scene", "i",
                                  key == GDK_KEY_Page_Up ? -1 : 1);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
sp_stage_dispose (GObject *object)
{
  g_clear_object (&SP_STAGE (object)->sizes);
  g_clear_object (&SP_STAGE (object)->checkpoint);
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_STAGE);
  G_OBJECT_CLASS (sp_stage_parent_class)->dispose (object);
}

static void
sp_stage_class_init (SpStageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_stage_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-stage.ui");
  gtk_widget_class_bind_template_child (widget_class, SpStage, heading);
  gtk_widget_class_bind_template_child (widget_class, SpStage, title);
  gtk_widget_class_bind_template_child (widget_class, SpStage, place);
  gtk_widget_class_bind_template_child (widget_class, SpStage, footer);
  gtk_widget_class_bind_template_child (widget_class, SpStage, caption);
  gtk_widget_class_bind_template_child (widget_class, SpStage, slider_box);
}

static void
sp_stage_init (SpStage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->sizes = gtk_css_provider_new ();
  gtk_style_context_add_provider (gtk_widget_get_style_context (self->heading),
                                  GTK_STYLE_PROVIDER (self->sizes),
                                  GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  gtk_style_context_add_provider (gtk_widget_get_style_context (self->footer),
                                  GTK_STYLE_PROVIDER (self->sizes),
                                  GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
change_state (GSimpleAction *action, GVariant *state, gpointer self)
{
  set_presenting (self, g_variant_get_boolean (state));
}

void
sp_stage_bind (SpStage *self, SpWindow *window)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->window = window;
  self->session = sp_window_get_session (window);
  gtk_box_reorder_child_after (GTK_BOX (self), self->footer,
                               gtk_widget_get_last_child (GTK_WIDGET (self)));
  g_action_map_add_action_entries (G_ACTION_MAP (window),
                                   &(GActionEntry){ "present", NULL, NULL, "false", change_state },
                                   1, self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);

  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "moved", G_CALLBACK (show_place), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
  g_signal_connect (self, "unrealize", G_CALLBACK (release_inhibitor), NULL);
}
