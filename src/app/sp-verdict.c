#include "app/sp-verdict.h"

#include "app/sp-chore.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp.h"

/* For this many milliseconds a solve does not make the plots stale, so that they do not flicker. */
static constexpr int PATIENCE = 150;

struct SpVerdict
{
  const SpVerdictOwner *callbacks;
  gpointer owner;
  SpChore *solver;
  guint patience;
  gboolean stale;
  GArray *faults;
  GError *obstacle;
  SpModel *refused;
  SpMdpDraft *last_valid;
};

static void
accept (SpVerdict *self, const SpMdpDraft *draft)
{
  g_clear_pointer (&self->last_valid, sp_mdp_draft_unref);
  self->last_valid = draft != NULL ? sp_mdp_draft_ref (draft) : NULL;
  self->stale = FALSE;
}

static gpointer
solve (gpointer draft, GCancellable *cancellable, GError **error)
{
  return sp_mdp_new (draft, NULL, error);
}

static void
on_solved (gpointer data, gpointer draft, gpointer result, const GError *error)
{
  SpVerdict *self = data;
  g_autoptr (SpModel) model = result;

  g_clear_handle_id (&self->patience, g_source_remove);
  self->stale = TRUE;
  if (model == NULL)
    self->obstacle = g_error_copy (error);
  else if (self->callbacks->adopt (self->owner, model, &self->obstacle))
    accept (self, draft);
  else
    self->refused = g_steal_pointer (&model);
  self->callbacks->changed (self->owner);
}

static void
lose_patience (gpointer data)
{
  SpVerdict *self = data;

  self->patience = 0;
  self->stale = TRUE;
  self->callbacks->changed (self->owner);
}

SpVerdict *
sp_verdict_new (const SpVerdictOwner *callbacks, gpointer owner)
{
  static const SpChoreType solving = { solve, on_solved, (GDestroyNotify) sp_mdp_draft_unref,
                                       (GDestroyNotify) sp_model_unref };
  SpVerdict *self = g_new0 (SpVerdict, 1);

  self->callbacks = callbacks;
  self->owner = owner;
  self->solver = sp_chore_new (&solving, self);
  return self;
}

static void
forget (SpVerdict *self)
{
  sp_chore_cancel (self->solver);
  g_clear_handle_id (&self->patience, g_source_remove);
  g_clear_pointer (&self->faults, g_array_unref);
  g_clear_error (&self->obstacle);
  g_clear_pointer (&self->refused, sp_model_unref);
}

void
sp_verdict_free (SpVerdict *self)
{
  forget (self);
  sp_chore_free (self->solver);
  g_clear_pointer (&self->last_valid, sp_mdp_draft_unref);
  g_free (self);
}

void
sp_verdict_update (SpVerdict *self, const SpDocument *document)
{
  forget (self);
  if (sp_document_is_finished (document))
    {
      self->faults = g_array_new (FALSE, FALSE, sizeof (SpFault));
      accept (self, document->draft);
      return;
    }

  if (self->last_valid == NULL && document->model != NULL)
    {
      const SpMdpDraft *solved = sp_mdp_from_model (document->model)->draft;
      gboolean is_renamed =
          document->last_valid != NULL && sp_mdp_draft_runs_like (document->last_valid, solved);

      self->last_valid = sp_mdp_draft_ref (is_renamed ? document->last_valid : solved);
    }
  self->faults = sp_mdp_faults_find (document->draft);
  self->stale |= self->faults->len > 0 || document->model == NULL;
  if (self->faults->len > 0)
    return;

  sp_chore_request (self->solver, sp_mdp_draft_ref (document->draft));
  self->patience = g_timeout_add_once (PATIENCE, lose_patience, self);
}

gboolean
sp_verdict_is_stale (const SpVerdict *self)
{
  return self->stale;
}

gboolean
sp_verdict_is_solving (const SpVerdict *self)
{
  return sp_chore_is_pending (self->solver);
}

const GArray *
sp_verdict_get_faults (const SpVerdict *self)
{
  return self->faults;
}

const GError *
sp_verdict_get_obstacle (const SpVerdict *self)
{
  return self->obstacle;
}

const SpModel *
sp_verdict_get_refused (const SpVerdict *self)
{
  return self->refused;
}

const SpMdpDraft *
sp_verdict_get_last_valid (const SpVerdict *self)
{
  return self->last_valid;
}

void
sp_verdict_retry (SpVerdict *self, const SpDocument *document)
{
  const SpModel *refused = sp_verdict_get_refused (self);

  if (refused != NULL && sp_mdp_check_gain (sp_mdp_from_model (refused), NULL))
    sp_verdict_update (self, document);
}
