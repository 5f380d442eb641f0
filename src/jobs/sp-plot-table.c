#include "jobs/sp-plot-table.h"

#include "core/sp-number.h"
#include "io/sp-csv.h"
#include "plot/sp-cells.h"
#include "plot/sp-graph.h"
#include "plot/sp-type.h"

/* `numbers` are the last four columns. */
static void
append_row (GString *csv, const SpPlot *plot, const char *title, const char *series,
            const double numbers[4])
{
  g_autofree char *name = NULL;

  sp_csv_append_text (csv, title);
  sp_csv_append_text (csv, series);
  if (plot->x_names != NULL && numbers[0] > -0.5
      && round (numbers[0]) < g_strv_length (plot->x_names))
    sp_csv_append_text (csv, name = sp_type_strip (plot->x_names[lround (numbers[0])]));
  for (guint i = name != NULL; i < 4; i++)
    g_string_append_printf (csv, "%s%s",
                            isnan (numbers[i]) ? "" : sp_number_format (numbers[i]).text,
                            i < 3 ? "," : "\n");
}

static void
append_cells (GString *csv, const SpPlot *plot, const char *title, const SpLayer *layer)
{
  const SpCells *cells = layer->data;
  g_autofree char *series =
      layer->name != NULL ? g_strdup (layer->name) : sp_type_strip (plot->shades_label);

  for (guint row = 0; row < cells->rows; row++)
    for (guint column = 0; column < cells->columns; column++)
      append_row (csv, plot, title, series,
                  (double[]){ sp_number_round (sp_cells_get_place (plot, layer, SP_X, column), 12),
                              sp_number_round (sp_cells_get_place (plot, layer, SP_Y, row), 12),
                              NAN, cells->values[(gsize) row * cells->columns + column] });
}

static char *
name_layer (const SpLayer *layer, guint *n_unnamed)
{
  if (layer->name != NULL)
    return g_strdup (layer->name);
  return layer->label != NULL ? sp_type_strip (layer->label)
                              : g_strdup_printf ("unnamed %u", ++*n_unnamed);
}

static void
append_points (GString *csv, const SpPlot *plot, const char *title, const SpLayer *layer,
               guint *n_unnamed)
{
  g_autofree char *series = layer->shown > 0 && layer->style.color != SP_COLOR_PAPER
                                ? name_layer (layer, n_unnamed)
                                : g_strdup ("");

  for (guint i = 0; layer->style.is_bars && i < layer->shown; i += 4)
    append_row (csv, plot, title, series,
                (double[]){ (layer->x[i] + layer->x[i + 3]) / 2, layer->top[i + 1], NAN, NAN });
  for (guint i = 0; !layer->style.is_bars && *series != '\0' && i < layer->shown; i++)
    if (!isnan (layer->x[i]))
      append_row (csv, plot, title, series,
                  (double[]){ layer->style.shape != SP_SHAPE_RULE ? layer->x[i] : NAN, layer->y[i],
                              layer->style.shape == SP_SHAPE_BAND ? layer->top[i] : NAN, NAN });
}

static void
append_plot (GString *csv, const SpPlot *plot)
{
  g_autofree char *title = sp_type_strip (plot->title);
  guint n_unnamed = 0;

  for (guint i = plot->layers->len; i-- > 0;)
    {
      const SpLayer *layer = g_ptr_array_index (plot->layers, i);
      const SpGraph *graph = layer->style.shape == SP_SHAPE_NODES ? layer->data : NULL;

      if (layer->style.shape == SP_SHAPE_CELLS)
        append_cells (csv, plot, title, layer);
      else if (graph != NULL)
        for (guint node = 0; node < graph->n_nodes; node++)
          append_row (csv, plot, title, graph->nodes[node].name,
                      (double[]){ NAN, NAN, NAN, graph->nodes[node].value });
      else if (layer->style.shape <= SP_SHAPE_RULE)
        append_points (csv, plot, title, layer, &n_unnamed);
    }
}

GBytes *
sp_sheet_to_csv (const SpSheet *sheet, GError **error)
{
  GString *csv = g_string_new ("plot,series,x,y,y_top,value\n");

  for (guint i = 0; i < sheet->plots->len; i++)
    append_plot (csv, g_ptr_array_index (sheet->plots, i));
  return g_string_free_to_bytes (csv);
}
