#include "jobs/sp-thumbnail.h"

#include "engine/sp-run.h"
#include "figures/sp-figure.h"
#include "plot/sp-frame.h"
#include "plot/sp-type.h"

static constexpr int RUNS = 16;

static SpPlot *
make_plot (const SpDocument *document)
{
  SpSettings settings = document->settings;
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  g_autoptr (SpExperiment) experiment = NULL;
  g_autoptr (SpRun) run = NULL;
  SpPlot *plot;

  settings.value[SP_SETTING_RUNS] = RUNS;
  sp_figures_get_dashboard (document, figures);
  settings.extras = figures[0]->needs;
  experiment = sp_experiment_new (document->model, &settings, NULL);
  g_assert (experiment != NULL);
  run = sp_run_start (experiment, &(SpRunOptions){ .threads = 1, .priority = SP_PRIORITY_LOW });
  sp_run_wait (run);

  plot = sp_figure_build (figures[0],
                          &(SpMoment){ sp_run_get_trace (run), document, .now = G_MAXUINT });
  sp_plot_fit (plot);
  return plot;
}

cairo_surface_t *
sp_thumbnail_render (const SpDocument *document, const SpTheme *theme, int width, int height,
                     int scale)
{
  g_autoptr (SpPlot) plot = make_plot (document);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, scale * width, scale * height);
  g_autoptr (cairo_t) cr = NULL;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  sp_frame_draw_thumbnail (plot, cr, theme, width, height);
  return surface;
}
