#include "app/sp-mdp-editor.h"

#include "app/sp-typing.h"
#include "core/sp-number.h"
#include "mdp/sp-mdp-edits.h"

static constexpr int DIGITS = 5;

struct _SpMdpEditor
{
  GObject parent_instance;

  SpSession *session;
  SpWorksheet sheet;
  SpSelection selection;
};

G_DEFINE_FINAL_TYPE (SpMdpEditor, sp_mdp_editor, G_TYPE_OBJECT)

enum
{
  CHANGED,
  SELECTED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
take_draft (SpMdpEditor *self, const SpMdpDraft *draft)
{
  sp_worksheet_clear (&self->sheet);
  self->sheet.draft = draft != NULL ? sp_mdp_draft_ref (draft) : NULL;
}

static void
on_opened (SpMdpEditor *self)
{
  self->selection = (SpSelection){ SP_NONE, SP_NONE, 0 };
  take_draft (self, sp_session_get_document (self->session)->draft);
}

/* Once rows come or go, an index may mean another one. */
static void
keep_selection_true (SpMdpEditor *self, const SpMdpDraft *before, const SpMdpDraft *after)
{
  if (after->states.count != before->states.count)
    self->selection.state = SP_NONE;
  if (after->transitions->len != before->transitions->len)
    self->selection.transition = SP_NONE;
  if (self->selection.transition != SP_NONE)
    self->selection.action = sp_mdp_draft_transition (after, self->selection.transition)->action;
  self->selection.action = MIN (self->selection.action, after->actions.count - 1);
}

static void
on_edited (SpMdpEditor *self)
{
  const SpMdpDraft *draft = sp_session_get_document (self->session)->draft;

  if (draft != self->sheet.draft)
    {
      keep_selection_true (self, self->sheet.draft, draft);
      take_draft (self, draft);
    }
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
sp_mdp_editor_finalize (GObject *object)
{
  SpMdpEditor *self = SP_MDP_EDITOR (object);

  sp_worksheet_clear (&self->sheet);
  g_object_unref (self->session);
  G_OBJECT_CLASS (sp_mdp_editor_parent_class)->finalize (object);
}

static void
sp_mdp_editor_class_init (SpMdpEditorClass *klass)
{
  static const char *const names[] = { [CHANGED] = "changed", [SELECTED] = "selected" };

  G_OBJECT_CLASS (klass)->finalize = sp_mdp_editor_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], SP_TYPE_MDP_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
sp_mdp_editor_init (SpMdpEditor *self)
{
}

SpMdpEditor *
sp_mdp_editor_new (SpSession *session)
{
  SpMdpEditor *self = g_object_new (SP_TYPE_MDP_EDITOR, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  on_opened (self);
  return self;
}

SpSession *
sp_mdp_editor_get_session (SpMdpEditor *self)
{
  return self->session;
}

const SpMdpDraft *
sp_mdp_editor_get_draft (SpMdpEditor *self)
{
  return self->sheet.draft;
}

SpWorksheet *
sp_mdp_editor_get_worksheet (SpMdpEditor *self)
{
  return &self->sheet;
}

SpWorksheet
sp_mdp_editor_begin (SpMdpEditor *self)
{
  return (SpWorksheet){ sp_mdp_draft_copy (self->sheet.draft) };
}

gboolean
sp_mdp_editor_commit (SpMdpEditor *self, const SpWorksheet *changed, GError *error)
{
  gboolean is_good = error == NULL;

  if (is_good)
    sp_session_set_draft (self->session, changed->draft);
  else
    {
      g_autofree char *message = error->message;

      error->message = sp_typing_capitalize (message);
      sp_session_refuse (self->session, error);
    }
  return is_good;
}

gboolean
sp_mdp_editor_type (SpMdpEditor *self, SpTableKind table, guint row, guint column, const char *text)
{
  g_auto (SpWorksheet) sheet = sp_mdp_editor_begin (self);
  GError *error = NULL;

  sp_worksheet_set_text (&sheet, table, row, column, text, sp_typing_find_decimal_mark (text),
                         &error);
  if (table == SP_TABLE_TRANSITIONS)
    sp_mdp_fill_policy (sheet.draft);
  return sp_mdp_editor_commit (self, &sheet, error);
}

char *
sp_mdp_editor_dup_text (SpMdpEditor *self, SpTableKind table, guint row, guint column,
                        gboolean exact)
{
  double value;
  char *fraction;

  if (column < sp_worksheet_columns[table].first_number)
    return sp_worksheet_dup_name (&self->sheet, table, row, column);

  /* A spreadsheet would take a fraction for a date. */
  value = sp_worksheet_get_number (&self->sheet, table, row, column);
  fraction = exact ? NULL : sp_number_show_fraction (value, DIGITS);
  return fraction != NULL ? fraction : sp_typing_show (value, exact ? SP_ALL_DIGITS : DIGITS);
}

SpSelection
sp_mdp_editor_get_selection (SpMdpEditor *self)
{
  return self->selection;
}

static void
set_selection (SpMdpEditor *self, SpSelection selection)
{
  if (memcmp (&selection, &self->selection, sizeof selection) == 0)
    return;
  self->selection = selection;
  g_signal_emit (self, signals[SELECTED], 0);
}

void
sp_mdp_editor_select_state (SpMdpEditor *self, guint state)
{
  set_selection (self, (SpSelection){ state, SP_NONE, self->selection.action });
}

void
sp_mdp_editor_select_transition (SpMdpEditor *self, guint transition)
{
  set_selection (self,
                 (SpSelection){ SP_NONE, transition,
                                sp_mdp_draft_transition (self->sheet.draft, transition)->action });
}

void
sp_mdp_editor_select_action (SpMdpEditor *self, guint action)
{
  if (action != self->selection.action)
    set_selection (self, (SpSelection){ self->selection.state, SP_NONE, action });
}
