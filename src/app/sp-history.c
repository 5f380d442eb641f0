#include "app/sp-history.h"

#include "mdp/sp-mdp-patch.h"

static constexpr int MOST_BYTES = 500000000;

/* Unless it is whole, its document has no draft, and a model only where there is no draft to make
 * it from. */
typedef struct
{
  SpRevision revision;
  SpDocument *document;
  gboolean is_whole;
  SpMdpPatch *patch; /* From the neighbouring version's draft; NULL if that is the same. */
  gsize size;
} Version;

struct SpHistory
{
  GQueue versions[2]; /* Each has the nearest at its head. */
  gsize size;
  guint gesture;

  /* Only scenes were selected since the newest undo version, to which the redo versions apply. */
  gboolean has_navigated;

  /* Every change takes a new number from `clock`, and undoing one brings the old number back. */
  guint clock;
  SpRevision revision;
  SpRevision saved;
};

static void
keep (SpHistory *self, SpDirection direction, const SpDocument *document,
      const SpMdpDraft *neighbour, gboolean is_whole)
{
  Version *version = g_new (Version, 1);
  const Version *older = g_queue_peek_head (&self->versions[direction]);

  *version = (Version){ self->revision, sp_document_copy (document), is_whole,
                        .size = sizeof (Version) + sizeof (SpDocument) };
  if (document->draft != NULL && !is_whole)
    {
      g_clear_pointer (&version->document->draft, sp_mdp_draft_unref);
      g_clear_pointer (&version->document->model, sp_model_unref);
      version->patch =
          neighbour != document->draft ? sp_mdp_patch_new (neighbour, document->draft) : NULL;
      version->size += version->patch != NULL ? sp_mdp_patch_get_size (version->patch) : 0;
    }
  else if (document->model != NULL && (older == NULL || older->document->model != document->model))
    version->size += document->model->size;

  self->size += version->size;
  g_queue_push_head (&self->versions[direction], version);
}

static void
drop (SpHistory *self, Version *version)
{
  self->size -= version->size;
  sp_document_free (version->document);
  g_clear_pointer (&version->patch, sp_mdp_patch_free);
  g_free (version);
}

static void
drop_all (SpHistory *self, SpDirection direction)
{
  while (self->versions[direction].length > 0)
    drop (self, g_queue_pop_head (&self->versions[direction]));
}

static void
count_change (SpHistory *self, SpEdit edit, guint gesture)
{
  self->has_navigated = edit == SP_EDIT_NAVIGATION;
  if (!self->has_navigated)
    drop_all (self, SP_REDO);
  while (self->size > MOST_BYTES && self->versions[SP_UNDO].length > 1)
    drop (self, g_queue_pop_tail (&self->versions[SP_UNDO]));

  self->gesture = gesture;
  self->clock++;
  for (SpEdit lesser = SP_EDIT_NAVIGATION; lesser <= edit; lesser++)
    self->revision.last[lesser] = self->clock;
}

SpHistory *
sp_history_new (void)
{
  return g_new0 (SpHistory, 1);
}

void
sp_history_free (SpHistory *self)
{
  sp_history_reset (self, TRUE);
  g_free (self);
}

void
sp_history_reset (SpHistory *self, gboolean is_saved)
{
  drop_all (self, SP_UNDO);
  count_change (self, SP_EDIT_WORK, 0);
  self->revision.document_id = self->clock;
  self->saved = is_saved ? self->revision : (SpRevision){};
}

void
sp_history_record (SpHistory *self, const SpDocument *document, const SpMdpDraft *draft,
                   SpEdit edit, guint gesture)
{
  if (gesture == 0 || gesture != self->gesture)
    keep (self, SP_UNDO, document, draft, FALSE);
  count_change (self, edit, gesture);
}

void
sp_history_record_whole (SpHistory *self, const SpDocument *document, SpEdit edit)
{
  if (edit != SP_EDIT_NAVIGATION || !self->has_navigated)
    keep (self, SP_UNDO, document, NULL, TRUE);
  count_change (self, edit, 0);
}

void
sp_history_restore_revision (SpHistory *self, SpRevision revision)
{
  self->revision.last[SP_EDIT_ANY] = revision.last[SP_EDIT_ANY];
}

gboolean
sp_history_can_go (const SpHistory *self, SpDirection direction)
{
  for (const GList *item = self->versions[direction].head; item != NULL; item = item->next)
    if (((Version *) item->data)->revision.last[SP_EDIT_ANY] != self->revision.last[SP_EDIT_ANY])
      return TRUE;
  return FALSE;
}

static gboolean
apply_version (SpHistory *self, SpDirection direction, SpDocument *document)
{
  Version *version = g_queue_pop_head (&self->versions[direction]);
  SpMdpDraft *draft =
      version->patch != NULL ? sp_mdp_patch_apply (version->patch, document->draft) : NULL;
  gboolean is_whole = version->is_whole;

  keep (self, direction == SP_UNDO ? SP_REDO : SP_UNDO, document,
        draft != NULL ? draft : document->draft, is_whole);
  if (document->draft != NULL && !is_whole)
    {
      version->document->draft = draft != NULL ? draft : g_steal_pointer (&document->draft);
      version->document->model = g_steal_pointer (&document->model);
    }
  sp_document_swap (document, version->document);
  self->revision = version->revision;
  self->gesture = 0;
  drop (self, version);
  return is_whole;
}

gboolean
sp_history_go (SpHistory *self, SpDirection direction, SpDocument *document)
{
  guint last_edit = self->revision.last[SP_EDIT_ANY];
  gboolean is_whole = self->has_navigated;

  if (self->has_navigated)
    {
      apply_version (self, SP_UNDO, document);
      drop (self, g_queue_pop_head (&self->versions[SP_REDO]));
      self->has_navigated = FALSE;
    }
  while (self->revision.last[SP_EDIT_ANY] == last_edit)
    is_whole |= apply_version (self, direction, document);
  return is_whole;
}

SpRevision
sp_history_get_revision (const SpHistory *self)
{
  return self->revision;
}

gboolean
sp_history_mark_saved (SpHistory *self, SpRevision revision)
{
  if (revision.document_id != self->revision.document_id)
    return FALSE;
  self->saved = revision;
  self->gesture = 0;
  return TRUE;
}

gboolean
sp_history_has_unsaved (const SpHistory *self)
{
  return self->revision.last[SP_EDIT_ANY] != self->saved.last[SP_EDIT_ANY];
}
