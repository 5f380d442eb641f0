#include "app/sp-descent-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-cells.h"
#include "app/sp-descent-tables.h"
#include "app/sp-formula-entry.h"
#include "app/sp-parameter-grid.h"
#include "app/sp-typing.h"
#include "core/sp-error.h"
#include "core/sp-linear-algebra.h"
#include "descent/sp-descent-generators.h"
#include "descent/sp-descent-words.h"
#include "io/sp-paste-numbers.h"

struct _SpDescentPanel
{
  AdwBin parent_instance;
  GtkInscription *summary;
  GtkStack *forms;
  SpParameterGrid *quadratic_parameters;
  SpParameterGrid *logistic_parameters;
  SpFormulaEntry *formula;
  GtkSpinner *spinner;
  SpTableView *table;

  SpSession *session;
  SpDescentTables tables;

  /* What is on show. Each is NULL until the panel is seen. */
  const SpColumns *columns;
  SpObjective *objective;
  char *unfinished_formula;
  SpExperiment *solved;
};

G_DEFINE_FINAL_TYPE (SpDescentPanel, sp_descent_panel, ADW_TYPE_BIN)

/* The cells of one model must not be asked about another kind. */
static void
forget (SpDescentPanel *self)
{
  sp_table_view_set_source (self->table, NULL, NULL, NULL);
  self->columns = NULL;
  g_clear_pointer (&self->objective, sp_objective_unref);
  g_clear_pointer (&self->unfinished_formula, g_free);
  g_clear_pointer (&self->solved, sp_experiment_unref);
  g_clear_pointer (&self->tables.minimizer, g_free);
}

/* A trace's experiment has its minimizers. The session's may be an equal one that has none. */
static const SpExperiment *
get_solved (SpDescentPanel *self)
{
  const SpTrace *trace = sp_session_get_fresh_trace (self->session);

  return trace != NULL ? trace->experiment : NULL;
}

static void
show_solution (SpDescentPanel *self)
{
  const SpExperiment *solved = get_solved (self);
  const SpDescentPlan *plan = sp_descent_plan_from (
      (solved != NULL ? solved : sp_session_get_experiment (self->session))->plan);
  g_autofree char *words = sp_descent_words (plan, solved != NULL);
  guint n = plan->problem->model.dimension;

  gtk_inscription_set_text (self->summary, words);
  g_clear_pointer (&self->solved, sp_experiment_unref);
  g_clear_pointer (&self->tables.minimizer, g_free);
  if (solved == NULL)
    return;

  self->solved = sp_experiment_ref (solved);
  self->tables.minimizer = g_new0 (double, n);
  sp_descent_plan_to_model (plan, plan->best, self->tables.minimizer);
  self->tables.minimizer_size = sp_norm (n, plan->best) + sp_norm (n, plan->start);
}

static void
show_objective (SpDescentPanel *self, const SpObjective *objective)
{
  const char *unfinished = sp_session_get_document (self->session)->unfinished_formula;
  const char *formula = unfinished != NULL ? unfinished : objective->formula;
  const char *form = formula != NULL ? "formula" : objective->type->name;

  if (objective == self->objective && g_strcmp0 (unfinished, self->unfinished_formula) == 0)
    return;
  g_free (self->unfinished_formula);
  self->unfinished_formula = g_strdup (unfinished);
  g_clear_pointer (&self->objective, sp_objective_unref);
  self->objective = sp_objective_ref (objective);
  sp_formula_entry_show (self->formula, formula);
  if (gtk_stack_get_child_by_name (self->forms, form) != NULL)
    gtk_stack_set_visible_child_name (self->forms, form);
}

static void
update (SpDescentPanel *self)
{
  const SpProblem *problem = sp_descent_editor_get_problem (self->tables.editor);
  gboolean is_busy = sp_descent_editor_is_busy (self->tables.editor);

  gtk_widget_set_visible (GTK_WIDGET (self), problem != NULL);
  if (problem == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      forget (self);
      return;
    }

  gtk_spinner_set_spinning (self->spinner, is_busy);
  gtk_widget_set_sensitive (GTK_WIDGET (self->table), !is_busy);
  show_objective (self, problem->objective);
  show_solution (self);
  if (self->columns == sp_descent_tables_get_columns (&self->tables))
    sp_table_view_refresh (self->table);
  else
    {
      self->columns = sp_descent_tables_get_columns (&self->tables);
      sp_table_view_set_source (self->table, &sp_descent_table, self->columns, &self->tables);
    }
}

static void
on_moved (SpDescentPanel *self)
{
  if (self->columns != NULL && get_solved (self) != self->solved)
    update (self);
}

static void
generate_from (SpDescentPanel *self, int index)
{
  double values[SP_MAX_PARAMETERS] = {};
  GError *error = NULL;

  if (sp_parameter_grid_read (index == SP_GENERATOR_QUADRATIC ? self->quadratic_parameters
                                                              : self->logistic_parameters,
                              values, &error))
    sp_descent_editor_generate (self->tables.editor, &sp_descent_generators[index], values);
  else
    sp_session_refuse (self->session, error);
  update (self);
}

static void
on_quadratic_submitted (SpDescentPanel *self)
{
  generate_from (self, SP_GENERATOR_QUADRATIC);
}

static void
on_logistic_submitted (SpDescentPanel *self)
{
  generate_from (self, SP_GENERATOR_LOGISTIC);
}

static void
generate (GSimpleAction *action, GVariant *index, gpointer self)
{
  generate_from (
      self, CLAMP (g_variant_get_int32 (index), SP_GENERATOR_QUADRATIC, SP_GENERATOR_LOGISTIC));
}

static void
take_matrix (gpointer data, SpNumbers *cells)
{
  SpDescentPanel *self = data;
  GError *error = NULL;

  if (!sp_objective_check_dimension (cells->rows, &error)
      || !(cells->rows == cells->columns
           || sp_fail (&error, _ ("there are %u by %u cells, but a matrix must be square"),
                       cells->rows, cells->columns)))
    {
      sp_cells_refuse_paste (self->session, error);
      return;
    }

  for (gsize i = 0; i < (gsize) cells->rows * cells->rows; i++)
    cells->values[i] = isnan (cells->values[i]) ? 0 : cells->values[i];
  sp_descent_editor_set_matrix (
      self->tables.editor, cells->rows,
      g_memdup2 (cells->values, sizeof (double) * cells->rows * cells->rows));
  update (self);
}

static void
edit_formula (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpDescentPanel *self = data;

  gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s", "model");
  gtk_stack_set_visible_child_name (self->forms, "formula");
  gtk_widget_child_focus (GTK_WIDGET (self->formula), GTK_DIR_TAB_FORWARD);
}

static void
paste_matrix (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_cells_paste_block (self, SP_DESCENT_PANEL (self)->session, take_matrix);
}

static void
show_matrices (GSimpleAction *action, GVariant *wanted, gpointer data)
{
  SpDescentPanel *self = data;

  sp_typing_finish_in_window (GTK_WIDGET (self));
  self->tables.shows_matrices = g_variant_get_boolean (wanted);
  g_simple_action_set_state (action, wanted);
  update (self);
}

static void
copy_numbers (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_table_view_copy (SP_DESCENT_PANEL (self)->table, 2);
}

static void
paste_numbers (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_table_view_paste (SP_DESCENT_PANEL (self)->table);
}

static void
sp_descent_panel_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_DESCENT_PANEL);
  G_OBJECT_CLASS (sp_descent_panel_parent_class)->dispose (object);
  g_clear_pointer (&SP_DESCENT_PANEL (object)->tables.editor, sp_descent_editor_free);
}

static void
sp_descent_panel_finalize (GObject *object)
{
  SpDescentPanel *self = SP_DESCENT_PANEL (object);

  g_clear_pointer (&self->objective, sp_objective_unref);
  g_clear_pointer (&self->solved, sp_experiment_unref);
  g_free (self->tables.minimizer);
  G_OBJECT_CLASS (sp_descent_panel_parent_class)->finalize (object);
}

static void
sp_descent_panel_class_init (SpDescentPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_descent_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = sp_descent_panel_finalize;

  g_type_ensure (SP_TYPE_FORMULA_ENTRY);
  g_type_ensure (SP_TYPE_PARAMETER_GRID);
  g_type_ensure (SP_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-descent-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SpDescentPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, SpDescentPanel, forms);
  gtk_widget_class_bind_template_child (widget_class, SpDescentPanel, quadratic_parameters);
  gtk_widget_class_bind_template_child (widget_class, SpDescentPanel, logistic_parameters);
  gtk_widget_class_bind_template_child (widget_class, SpDescentPanel, formula);
  gtk_widget_class_bind_template_child (widget_class, SpDescentPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, SpDescentPanel, table);
  gtk_widget_class_bind_template_callback (widget_class, on_quadratic_submitted);
  gtk_widget_class_bind_template_callback (widget_class, on_logistic_submitted);
}

static void
sp_descent_panel_init (SpDescentPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sp_parameter_grid_fill (self->quadratic_parameters,
                          &sp_descent_generators[SP_GENERATOR_QUADRATIC], 2);
  sp_parameter_grid_fill (self->logistic_parameters, &sp_descent_generators[SP_GENERATOR_LOGISTIC],
                          2);
}

void
sp_descent_panel_bind (SpDescentPanel *self, SpSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "generate", generate, "i" },    { "edit-formula", edit_formula },
    { "paste-matrix", paste_matrix }, { "show-matrices", NULL, "b", "false", show_matrices },
    { "copy-numbers", copy_numbers }, { "paste-numbers", paste_numbers },
  };

  self->session = session;
  g_signal_connect_object (session, "opened", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_pending_operations (session), "withdrawn",
                           G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  self->tables.editor = sp_descent_editor_new (session);
  sp_formula_entry_bind (self->formula, self->tables.editor);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  update (self);
}
