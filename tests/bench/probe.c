/* A module for LD_PRELOAD, which times the window's main thread and writes to the file that
 * STILLPOINT_PROBE names. A line has a kind, the monotonic clock in seconds, and milliseconds:
 *
 *   drawing   what all plots took to draw in one frame
 *   turn      one turn of the main loop, with GTK's rendering and the copy to the screen */
#include <gtk/gtk.h>
#include <stdio.h>

static FILE *output;
static void (*snapshot_plot) (GtkWidget *widget, GtkSnapshot *snapshot);
static gint64 turn_began;
static gint64 drawing;

static void
time_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  gint64 began = g_get_monotonic_time ();

  snapshot_plot (widget, snapshot);
  drawing += g_get_monotonic_time () - began;
}

static void
report (const char *kind, gint64 now, gint64 taken)
{
  if (taken > 0)
    fprintf (output, "%s %" G_GINT64_FORMAT "e-6 %" G_GINT64_FORMAT "e-3\n", kind, now, taken);
}

static gint
time_turn (GPollFD *descriptors, guint count, gint timeout)
{
  GtkWidgetClass *plots = g_type_class_peek (g_type_from_name ("SpPlotView"));
  gint64 now = g_get_monotonic_time ();
  gint result;

  if (plots != NULL && snapshot_plot == NULL)
    {
      snapshot_plot = plots->snapshot;
      plots->snapshot = time_snapshot;
    }
  report ("drawing", now, drawing);
  report ("turn", now, turn_began > 0 ? now - turn_began : 0);
  drawing = 0;
  result = g_poll (descriptors, count, timeout);
  turn_began = g_get_monotonic_time ();
  return result;
}

__attribute__ ((constructor)) static void
begin (void)
{
  output = fopen (g_getenv ("STILLPOINT_PROBE"), "we");
  g_assert_nonnull (output);
  setlinebuf (output);
  g_unsetenv ("LD_PRELOAD");
  g_main_context_set_poll_func (NULL, time_turn);
}
