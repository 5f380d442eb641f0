#include "jobs/sp-export.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "io/sp-file.h"
#include "jobs/sp-plot-table.h"
#include "plot/sp-surface.h"

typedef GBytes *(*Encoder) (const SpSheet *sheet, GError **error);

guint
sp_export_list_figures (const SpDocument *document, const SpFigure *figure,
                        const SpFigure *figures[SP_DASHBOARD_SIZE])
{
  figures[0] = figure;
  if (figure != NULL)
    return 1;
  sp_figures_get_dashboard (document, figures);
  return document->n_tiles;
}

SpAsides
sp_export_find_asides (const SpDocument *document, const SpFigure *figure,
                       const SpRunOptions *options)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  guint count = sp_export_list_figures (document, figure, figures);
  SpAsides asides = {};

  for (guint i = 0; i < count; i++)
    {
      if (figures[i]->is_sweep && document->sweep != NULL && asides.sweep == NULL)
        sp_sweep_run (asides.sweep = sp_sweep_new (document->sweep, TRUE), options);
      for (guint j = 0; figures[i]->compared != NULL && j < document->pins->len; j++)
        {
          const SpPin *pin = sp_pins_get (document->pins, j);

          if (pin->experiment != NULL && !pin->is_hidden && asides.pins[j] == NULL)
            asides.pins[j] = sp_run_complete (pin->experiment, options);
        }
    }
  return asides;
}

SpSheet *
sp_export_begin_sheet (const SpMoment *moment, const SpFigure *figure)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  const SpSweep *sweep = moment->asides != NULL ? moment->asides->sweep : NULL;
  SpSheet *sheet = sp_sheet_new ();

  sheet->title = g_strdup (moment->document->title);
  if (sp_export_list_figures (moment->document, figure, figures) == 1 && figures[0]->is_sweep
      && sweep != NULL)
    sheet->caption =
        sp_figures_describe (sweep->design->model, &sweep->design->given, sweep->design);
  else
    sheet->caption = sp_figures_describe (moment->trace->experiment->model,
                                          &moment->trace->experiment->given, NULL);
  return sheet;
}

SpSheet *
sp_export_make_sheet (const SpMoment *moment, const SpFigure *figure)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  guint count = sp_export_list_figures (moment->document, figure, figures);
  SpSheet *sheet = sp_export_begin_sheet (moment, figure);

  for (guint i = 0; i < count; i++)
    {
      SpPlot *plot = sp_figure_build (figures[i], moment);

      sp_plot_fit (plot);
      g_ptr_array_add (sheet->plots, plot);
    }
  return sheet;
}

static Encoder
find_encoder (const char *path, GError **error)
{
  static const struct
  {
    const char *ending;
    Encoder encode;
  } formats[] = { { ".png", sp_sheet_to_png },
                  { ".svg", sp_sheet_to_svg },
                  { ".pdf", sp_sheet_to_pdf },
                  { ".csv", sp_sheet_to_csv } };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (sp_file_has_ending (path, formats[i].ending))
      return formats[i].encode;
  g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID,
                       _ ("a figure’s name must end in .png, .svg, .pdf or .csv"));
  return NULL;
}

gboolean
sp_export_check_name (const char *path, GError **error)
{
  return find_encoder (path, error) != NULL || sp_file_blame (path, error);
}

gboolean
sp_export_write (const SpSheet *sheet, const char *path, GError **error)
{
  Encoder encode = find_encoder (path, error);
  g_autoptr (GBytes) bytes = encode != NULL ? encode (sheet, error) : NULL;

  return (bytes != NULL && sp_file_write (path, bytes, error)) || sp_file_blame (path, error);
}
