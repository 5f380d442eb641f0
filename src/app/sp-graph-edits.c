#include "app/sp-graph-edits.h"

#include <math.h>

#include "mdp/sp-mdp-edits.h"
#include "mdp/sp-mdp-layout.h"

static SpWorksheet
begin (SpMdpEditor *editor)
{
  SpWorksheet sheet = sp_mdp_editor_begin (editor);

  if (sheet.draft->positions == NULL)
    sheet.draft->positions = sp_mdp_layout_new (sheet.draft);
  return sheet;
}

/* Finer than a pixel, and short in a saved file. */
static SpPosition
tidy (SpPosition at)
{
  return (SpPosition){ round (1000 * CLAMP (at.x, -SP_MAX_POSITION, SP_MAX_POSITION)) / 1000 + 0.0,
                       round (1000 * CLAMP (at.y, -SP_MAX_POSITION, SP_MAX_POSITION)) / 1000
                           + 0.0 };
}

void
sp_graph_edit_add_state (SpMdpEditor *editor, const SpPosition *at, guint from)
{
  g_auto (SpWorksheet) sheet = begin (editor);
  GError *error = NULL;
  guint added = SP_NONE;

  if (sp_worksheet_add_row (&sheet, SP_TABLE_STATES, &added, NULL, &error))
    {
      if (at != NULL)
        sheet.draft->positions[added] = tidy (*at);
      if (from != SP_NONE)
        sp_mdp_connect (sheet.draft, from, sp_mdp_editor_get_selection (editor).action, added);
    }
  if (sp_mdp_editor_commit (editor, &sheet, error))
    sp_mdp_editor_select_state (editor, added);
}

void
sp_graph_edit_move_state (SpMdpEditor *editor, guint state, SpPosition to)
{
  g_auto (SpWorksheet) sheet = begin (editor);

  sheet.draft->positions[state] = tidy (to);
  sp_mdp_editor_commit (editor, &sheet, NULL);
}

void
sp_graph_edit_start_at (SpMdpEditor *editor, guint state)
{
  g_auto (SpWorksheet) sheet = sp_mdp_editor_begin (editor);

  for (guint s = 0; s < sheet.draft->states.count; s++)
    sp_mdp_set_start (sheet.draft, s, s == state);
  sp_mdp_editor_commit (editor, &sheet, NULL);
}

void
sp_graph_edit_connect (SpMdpEditor *editor, guint from, guint to)
{
  g_auto (SpWorksheet) sheet = begin (editor);
  guint transition =
      sp_mdp_connect (sheet.draft, from, sp_mdp_editor_get_selection (editor).action, to);

  sp_mdp_editor_commit (editor, &sheet, NULL);
  sp_mdp_editor_select_transition (editor, transition);
}

void
sp_graph_edit_add_action (SpMdpEditor *editor)
{
  g_auto (SpWorksheet) sheet = sp_mdp_editor_begin (editor);
  GError *error = NULL;
  guint action = SP_NONE;

  sp_worksheet_add_row (&sheet, SP_TABLE_ACTIONS, &action, NULL, &error);
  if (sp_mdp_editor_commit (editor, &sheet, error))
    sp_mdp_editor_select_action (editor, action);
}

void
sp_graph_edit_delete_selection (SpMdpEditor *editor)
{
  SpSelection selection = sp_mdp_editor_get_selection (editor);
  SpTableKind table = selection.state != SP_NONE ? SP_TABLE_STATES : SP_TABLE_TRANSITIONS;
  g_auto (SpWorksheet) sheet = begin (editor);
  g_autofree gboolean *doomed = g_new0 (gboolean, sp_worksheet_count_rows (&sheet, table) + 1);
  GError *error = NULL;

  if (selection.state == SP_NONE && selection.transition == SP_NONE)
    return;
  doomed[MIN (selection.state, selection.transition)] = TRUE;
  sp_worksheet_remove_rows (&sheet, table, doomed, &error);
  sp_mdp_editor_commit (editor, &sheet, error);
}

void
sp_graph_edit_arrange (SpMdpEditor *editor)
{
  g_auto (SpWorksheet) sheet = sp_mdp_editor_begin (editor);

  g_clear_pointer (&sheet.draft->positions, g_free);
  sp_mdp_editor_commit (editor, &sheet, NULL);
}
