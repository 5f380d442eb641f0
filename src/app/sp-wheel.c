#include "app/sp-wheel.h"

static constexpr int PIXELS_A_NOTCH = 20;

double
sp_wheel_count_notches (GtkEventControllerScroll *controller, double delta)
{
  return gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
             ? delta
             : delta / PIXELS_A_NOTCH;
}

void
sp_wheel_ignore (GtkWidget *control)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (control);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller),
                                                    GTK_PHASE_NONE);
    }
}
