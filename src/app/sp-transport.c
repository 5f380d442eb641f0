#include "app/sp-transport.h"

#include <glib/gi18n.h>

#include "core/sp-number.h"
#include "plot/sp-type.h"

/* After a stall, playback goes on from where it was rather than leaping. In seconds. */
static constexpr double LONGEST_TICK = 0.2;

struct _SpTransport
{
  AdwBin parent_instance;

  GtkButton *play;
  GtkAdjustment *position;
  GtkInscription *step;
  GtkDropDown *speed;
  GtkStringList *speeds;

  SpSession *session;
  guint tick;
  gint64 last_frame;
};

G_DEFINE_FINAL_TYPE (SpTransport, sp_transport, ADW_TYPE_BIN)

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SpTransport *self = SP_TRANSPORT (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double seconds = self->last_frame > 0 ? (double) (now - self->last_frame) / G_USEC_PER_SEC : 0;

  self->last_frame = now;
  sp_playback_advance (sp_session_get_playback (self->session), MIN (seconds, LONGEST_TICK));
  return G_SOURCE_CONTINUE;
}

static void
on_playing (SpTransport *self)
{
  gboolean playing = sp_playback_get_playing (sp_session_get_playback (self->session));

  gtk_button_set_icon_name (self->play, playing ? "media-playback-pause-symbolic"
                                                : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play),
                               playing ? _ ("Pause (Space)") : _ ("Play (Space)"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->play), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  playing ? _ ("Pause") : _ ("Play"), -1);

  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = playing ? gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL) : 0;
  self->last_frame = 0;
}

static void
on_moved (SpTransport *self)
{
  const SpTrace *trace = sp_session_get_trace (self->session);
  guint wanted = sp_player_get_record (sp_session_get_player (self->session));
  g_autofree char *step = NULL;
  g_autofree char *steps = NULL;
  g_autofree char *markup = NULL;
  guint drawn;
  double total;

  if (trace == NULL)
    {
      gtk_inscription_set_text (self->step, "");
      return;
    }

  drawn = MIN (wanted, sp_trace_get_length (trace) - 1);
  step = sp_number_show_count ((double) trace->records[drawn].step);
  total = (double) trace->experiment->steps;
  steps = total > 1e6 && total != sp_number_round (total, 1) ? sp_type_format_number (total, 3)
                                                             : sp_number_show_count (total);
  markup =
      g_strdup_printf (drawn < wanted ? _ ("step %s of %s…") : _ ("step %s of %s"), step, steps);
  gtk_inscription_set_markup (self->step, markup);
}

static gboolean
on_scrub (SpTransport *self)
{
  sp_playback_set_playing (sp_session_get_playback (self->session), FALSE);
  return GDK_EVENT_PROPAGATE;
}

static void
sp_transport_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_TRANSPORT);

  G_OBJECT_CLASS (sp_transport_parent_class)->dispose (object);
}

static void
sp_transport_class_init (SpTransportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_transport_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-transport.ui");
  gtk_widget_class_bind_template_child (widget_class, SpTransport, play);
  gtk_widget_class_bind_template_child (widget_class, SpTransport, position);
  gtk_widget_class_bind_template_child (widget_class, SpTransport, step);
  gtk_widget_class_bind_template_child (widget_class, SpTransport, speed);
  gtk_widget_class_bind_template_child (widget_class, SpTransport, speeds);
  gtk_widget_class_bind_template_callback (widget_class, on_scrub);
}

static void
sp_transport_init (SpTransport *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < SP_N_SPEEDS; i++)
    gtk_string_list_take (self->speeds, g_strdup_printf ("%g×", sp_playback_speeds[i]));
}

void
sp_transport_bind (SpTransport *self, SpSession *session)
{
  SpPlayback *playback = sp_session_get_playback (session);

  self->session = session;
  g_object_bind_property (playback, "position", self->position, "value",
                          G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  g_object_bind_property (playback, "speed", self->speed, "selected",
                          G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  g_signal_connect_object (playback, "notify::playing", G_CALLBACK (on_playing), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  on_playing (self);
}
