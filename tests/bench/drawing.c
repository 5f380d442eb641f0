/* Times a source's dashboard at 1600×900, from its finished trace: redrawn whole, and exported to
 * memory. It prints the best milliseconds of each as JSON, as peer_figure.py does. */
#include <stdio.h>

#include "core/sp-program.h"
#include "io/sp-source.h"
#include "jobs/sp-export.h"
#include "jobs/sp-look.h"
#include "plot/sp-surface.h"

static constexpr int REPEATS = 15;

typedef GBytes *(*Job) (const SpSheet *sheet, GError **error);

static GBytes *
redraw (const SpSheet *sheet, GError **error)
{
  cairo_surface_destroy (sp_sheet_render (sheet, 1));
  return NULL;
}

static double
time_job (Job job, const SpMoment *moment)
{
  char size[] = "1600x900";
  double best = INFINITY;

  for (int i = 0; i < REPEATS; i++)
    {
      gint64 start = g_get_monotonic_time ();
      g_autoptr (SpSheet) sheet = sp_export_make_sheet (moment, NULL);
      g_autoptr (GError) error = NULL;

      if (sp_look_apply (&(SpLook){ .size = size }, sheet, &error))
        g_bytes_unref (job (sheet, &error));
      g_assert_no_error (error);
      best = MIN (best, (double) (g_get_monotonic_time () - start) / 1e3);
    }
  return best;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpOpened) opened = NULL;
  g_autoptr (SpExperiment) experiment = NULL;
  g_autoptr (SpTrace) trace = NULL;
  SpMoment moment;

  g_assert_cmpint (argc, ==, 2);
  sp_program_init ();
  opened = sp_source_open (argv[1], NULL, &error);
  g_assert_no_error (error);
  opened->document->settings.extras = sp_figures_get_extras (opened->document);
  experiment = sp_experiment_new (opened->document->model, &opened->document->settings, &error);
  g_assert_no_error (error);
  trace = sp_run_complete (experiment, &(SpRunOptions){});
  moment = (SpMoment){ trace, opened->document, .now = trace->capacity - 1 };

  printf ("{\"redraw_ms\": %.1f, \"png_ms\": %.1f, \"svg_ms\": %.1f, \"pdf_ms\": %.1f}\n",
          time_job (redraw, &moment), time_job (sp_sheet_to_png, &moment),
          time_job (sp_sheet_to_svg, &moment), time_job (sp_sheet_to_pdf, &moment));
  return 0;
}
