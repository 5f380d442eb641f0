/* What the views of an MDP share: the draft to show, what is selected in it, and the way to change
 * it.
 *
 * "changed" follows every change of the session, once this has caught up. "selected" follows a
 * change of the selection. */
#pragma once

#include "app/sp-session.h"
#include "io/sp-worksheet.h"

#define SP_TYPE_MDP_EDITOR (sp_mdp_editor_get_type ())
G_DECLARE_FINAL_TYPE (SpMdpEditor, sp_mdp_editor, SP, MDP_EDITOR, GObject)

/* At most one of the state and the transition is not SP_NONE. */
typedef struct
{
  guint state;
  guint transition;
  guint action; /* The one whose transitions are drawn. */
} SpSelection;

SpMdpEditor *sp_mdp_editor_new (SpSession *session);
SpSession *sp_mdp_editor_get_session (SpMdpEditor *self);

/* NULL unless the document is an MDP, which all that follows needs. */
const SpMdpDraft *sp_mdp_editor_get_draft (SpMdpEditor *self);

/* For reading only. */
SpWorksheet *sp_mdp_editor_get_worksheet (SpMdpEditor *self);

/* A copy to change, and the end of that: it becomes the draft, unless there is an error, which is
 * taken and told to the user. Returns whether it did. */
SpWorksheet sp_mdp_editor_begin (SpMdpEditor *self);
gboolean sp_mdp_editor_commit (SpMdpEditor *self, const SpWorksheet *changed, GError *error);

/* One cell, as the user typed it. */
gboolean sp_mdp_editor_type (SpMdpEditor *self, SpTableKind table, guint row, guint column,
                             const char *text);

/* Rounded, or with all its digits. */
char *sp_mdp_editor_dup_text (SpMdpEditor *self, SpTableKind table, guint row, guint column,
                              gboolean exact);

SpSelection sp_mdp_editor_get_selection (SpMdpEditor *self);
void sp_mdp_editor_select_state (SpMdpEditor *self, guint state);
void sp_mdp_editor_select_transition (SpMdpEditor *self, guint transition);
void sp_mdp_editor_select_action (SpMdpEditor *self, guint action);
