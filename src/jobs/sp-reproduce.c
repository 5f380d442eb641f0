#include "jobs/sp-reproduce.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-number.h"
#include "descent/sp-descent-theory.h"
#include "engine/sp-sweep.h"
#include "io/sp-paper-tables.h"

/* A printed value is missed if the difference exceeds both this fraction of it and two standard
 * errors. */
static constexpr double NEAR = 0.15;

static gboolean
add_cell (GArray *cells, const SpPaperTable *table, const SpPaperCell *cell,
          const SpRunOptions *options)
{
  g_autofree char *name = sp_paper_cell_dup_name (table, cell);
  g_autoptr (SpDocument) document = sp_paper_cell_open (name, NULL);
  g_autoptr (SpExperiment) experiment =
      sp_experiment_new (document->model, &document->settings, NULL);
  g_autoptr (SpTrace) trace = sp_run_complete (experiment, options);
  SpReproduction result = { table, cell };

  if (trace == NULL)
    return FALSE;
  result.estimate =
      sp_estimate_from_record (document->kind, &trace->records[1], experiment->runs, cell->metric);
  result.is_met = fabs (result.estimate.mean - cell->printed)
                  <= fmax (NEAR * cell->printed, 2 * result.estimate.error);
  result.active_fraction =
      trace->records[1].statistics[SP_DESCENT_PROJECTIONS].mean / (double) experiment->steps;
  result.scaling_law = sp_descent_get_scaling_law (sp_descent_plan_from (experiment->plan));
  g_array_append_val (cells, result);
  return TRUE;
}

GArray *
sp_reproduce (const SpPaperTable *table, const SpRunOptions *options)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (SpReproduction));
  SpRunOptions brief = *options;

  brief.detail = SP_DETAIL_ENDS;
  for (const SpPaperCell *cell = table->cells; cell->assignments != NULL; cell++)
    if (!add_cell (cells, table, cell, &brief))
      return NULL;
  return g_steal_pointer (&cells);
}

const char *
sp_reproduce_get_extra_heading (const SpPaperTable *table)
{
  return table->printed_active[1] > 0         ? _ ("active fraction")
         : table->cells[0].printed_theory > 0 ? _ ("theory: printed, (36)")
                                              : NULL;
}

char *
sp_reproduction_format_extra (const SpReproduction *self)
{
  return self->table->printed_active[1] > 0
             ? g_strdup_printf ("%.1f%%", 100 * self->active_fraction)
             : g_strdup_printf ("%.3f, %.3f", self->cell->printed_theory, self->scaling_law);
}

const char *
sp_reproduce_get_preface (void)
{
  return _ (
      /* xgettext:no-c-format */
      "The tables of Pérez-Lechuga et al., Mathematics 14(7), 1202. The paper does not state its\n"
      "settings, so these are fitted, and are not the authors’. A star marks a printed value that "
      "the\nsimulation misses by more than 15% and two standard errors.");
}

char *
sp_reproduce_judge (const GArray *cells, const SpPaperTable *table)
{
  GString *text = g_string_new (NULL);
  guint met = 0;
  double active[] = { 1, 0 };

  for (guint i = 0; i < cells->len; i++)
    {
      const SpReproduction *cell = &g_array_index (cells, SpReproduction, i);

      met += cell->is_met;
      active[0] = fmin (active[0], cell->active_fraction);
      active[1] = fmax (active[1], cell->active_fraction);
    }
  g_string_printf (text, _ ("Cells met: %u of %u."), met, cells->len);
  if (table->printed_active[1] > 0)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        _ ("The projection is active on %.0f–%.0f%% of the steps; the paper prints %.0f–%.0f%%."),
        100 * active[0], 100 * active[1], 100 * table->printed_active[0],
        100 * table->printed_active[1]);
  if (table->remark != NULL)
    g_string_append_printf (text, " %s", _ (table->remark));
  return g_string_free (text, FALSE);
}

static void
append_number (GString *text, const char *format, double value)
{
  char spelling[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (
      text, " %10s",
      isnan (value) ? "-" : g_ascii_formatd (spelling, sizeof spelling, format, value));
}

static void
append_cell (GString *text, const SpReproduction *self)
{
  const SpPaperCell *cell = self->cell;
  g_autofree char *name = sp_paper_cell_dup_name (self->table, cell);
  g_autofree char *settings = cell->mu > 0 ? g_strdup_printf ("%s mu=%s", cell->assignments,
                                                              sp_number_format (cell->mu).text)
                                           : g_strdup (cell->assignments);

  g_string_append_printf (text, "  %-10s %-30s %-8s", name, settings,
                          sp_descent_kind.metrics[cell->metric]);
  append_number (text, "%.2e", cell->printed);
  append_number (text, "%.2e", self->estimate.mean);
  append_number (text, "%.0e", self->estimate.error);
  append_number (text, "%.2e", self->estimate.exact);
  if (sp_reproduce_get_extra_heading (self->table) != NULL)
    {
      g_autofree char *extra = sp_reproduction_format_extra (self);

      g_string_append_printf (text, " %22s", extra);
    }
  g_string_append (text, self->is_met ? "\n" : " *\n");
}

GBytes *
sp_reproduce_report (void)
{
  GString *text = g_string_append_c (g_string_new (sp_reproduce_get_preface ()), '\n');

  for (const SpPaperTable *table = sp_paper_tables; table->number > 0; table++)
    {
      g_autoptr (GArray) cells = sp_reproduce (table, &(SpRunOptions){});
      g_autofree char *verdict = NULL;

      g_assert (cells != NULL); /* Nothing can cancel it. */
      verdict = sp_reproduce_judge (cells, table);
      g_string_append_printf (text, _ ("\nTable %u. %s: n=%u %s\n"), table->number,
                              _ (table->title), table->problem.n, table->assignments);
      g_string_append_printf (text, "  %-10s %-30s %-8s %10s %10s %10s %10s", _ ("example"),
                              _ ("cell"), _ ("metric"), _ ("printed"), _ ("simulated"),
                              _ ("std. error"), _ ("exact"));
      if (sp_reproduce_get_extra_heading (table) != NULL)
        g_string_append_printf (text, " %22s", sp_reproduce_get_extra_heading (table));
      g_string_append_c (text, '\n');
      for (guint i = 0; i < cells->len; i++)
        append_cell (text, &g_array_index (cells, SpReproduction, i));
      g_string_append_printf (text, "  %s\n", verdict);
    }
  return g_string_free_to_bytes (text);
}
