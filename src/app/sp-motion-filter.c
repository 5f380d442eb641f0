#include "app/sp-motion-filter.h"

static constexpr GdkModifierType BUTTON_MASK =
    GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK;

static gboolean
on_event (GtkEventControllerLegacy *controller, GdkEvent *event, gboolean *is_release_pending)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE)
    *is_release_pending = type == GDK_BUTTON_PRESS;
  if (type != GDK_MOTION_NOTIFY || (gdk_event_get_modifier_state (event) & BUTTON_MASK) != 0)
    return GDK_EVENT_PROPAGATE;

  /* Only a synthesized event has no timestamp. A real one implies a release during a grab. */
  if (gdk_event_get_time (event) != GDK_CURRENT_TIME)
    *is_release_pending = FALSE;
  return *is_release_pending ? GDK_EVENT_STOP : GDK_EVENT_PROPAGATE;
}

void
sp_motion_filter_install (GtkWidget *native)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();
  gboolean *is_release_pending = g_new0 (gboolean, 1);

  g_object_set_data_full (G_OBJECT (controller), "is-release-pending", is_release_pending, g_free);
  g_signal_connect (controller, "event", G_CALLBACK (on_event), is_release_pending);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (native, controller);
}
