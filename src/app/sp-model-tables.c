#include "app/sp-model-tables.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-typing.h"
#include "io/sp-paste.h"
#include "mdp/sp-td.h"

static constexpr int DIGITS = 5;

static SpSession *
get_session (const SpModelTables *self)
{
  return sp_mdp_editor_get_session (self->editor);
}

static guint
count_draft_rows (gpointer data)
{
  const SpModelTables *self = data;

  return sp_worksheet_count_rows (sp_mdp_editor_get_worksheet (self->editor), self->kind);
}

static char *
show_draft_cell (gpointer data, guint row, guint column, gboolean exact)
{
  const SpModelTables *self = data;

  return sp_mdp_editor_dup_text (self->editor, self->kind, row, column, exact);
}

static void
edit_draft_cell (gpointer data, guint row, guint column, const char *text)
{
  const SpModelTables *self = data;

  sp_mdp_editor_type (self->editor, self->kind, row, column, text);
}

static void
paste_into_draft (gpointer data, guint row, guint column, const char *text)
{
  const SpModelTables *self = data;
  g_auto (SpWorksheet) sheet = sp_mdp_editor_begin (self->editor);
  GError *error = NULL;

  if (!sp_paste_into (&sheet, self->kind, row, column, text, sp_typing_get_decimal_mark (), &error))
    g_prefix_error (&error, _ ("Nothing was pasted: "));
  sp_mdp_editor_commit (self->editor, &sheet, error);
}

static gboolean
is_draft_row_at_fault (gpointer data, guint row)
{
  const SpModelTables *self = data;

  return sp_worksheet_is_at_fault (
      sp_mdp_editor_get_worksheet (self->editor), self->kind, row,
      sp_verdict_get_faults (sp_session_get_verdict (get_session (self))));
}

static void
choose_draft_row (gpointer data, guint row)
{
  const SpModelTables *self = data;

  if (self->kind == SP_TABLE_TRANSITIONS)
    sp_mdp_editor_select_transition (self->editor, row);
  else if (self->kind == SP_TABLE_ACTIONS)
    sp_mdp_editor_select_action (self->editor, row);
  else
    sp_mdp_editor_select_state (self->editor,
                                self->kind == SP_TABLE_STATES
                                    ? row
                                    : row / sp_mdp_editor_get_draft (self->editor)->actions.count);
}

const SpTableSource sp_draft_table = { count_draft_rows, show_draft_cell,       edit_draft_cell,
                                       paste_into_draft, is_draft_row_at_fault, choose_draft_row };

static guint
count_coordinates (gpointer data)
{
  const SpDocument *document = sp_session_get_document (get_session (data));

  return sp_document_is_finished (document) ? document->model->dimension : 0;
}

/* What is only rounding beside a number of size `scale` is shown as 0. */
static char *
show_answer (double value, double scale, gboolean exact)
{
  if (isnan (value))
    return g_strdup (exact ? "" : "–");
  return sp_typing_show (fabs (value) < 1e-13 * scale ? 0 : value, exact ? SP_ALL_DIGITS : DIGITS);
}

static char *
show_solution (gpointer data, guint row, guint column, gboolean exact)
{
  const SpModelTables *self = data;
  const SpMdpDraft *draft = sp_mdp_editor_get_draft (self->editor);
  const SpTdPlan *plan = sp_td_plan_from (sp_session_get_experiment (get_session (self))->plan);
  const SpMdpOptimum *optimum = sp_mdp_advisor_get_optimum (self->advisor);
  gboolean needs_tuning;

  if (column == 0)
    return sp_names_dup (&draft->states, row);
  if (column == 1)
    return optimum != NULL
               ? sp_names_dup (&draft->actions, optimum->actions[row])
               : g_strdup (sp_mdp_advisor_get_failure (self->advisor) != NULL ? "–" : "…");
  if (column == 2)
    return show_answer (plan->mdp->stationary[row], 0, exact);

  /* The advisor's forecast prepares the plan, and with it any discounted values. */
  if (sp_mdp_advisor_get_speed (self->advisor, &needs_tuning) == NULL)
    return g_strdup ("…");
  return show_answer (plan->target->values[row], plan->target->spread, exact);
}

const SpTableSource sp_solution_table = { count_coordinates, show_solution };
const SpColumns sp_solution_columns = {
  { N_ ("State"), N_ ("Best Action"), N_ ("Time Share"), N_ ("Value") }, SP_MAX_COLUMNS, 2
};
