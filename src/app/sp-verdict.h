/* Whether a document's draft can run. It finds the faults at once, and solves a draft that has none
 * on another thread. */
#pragma once

#include "io/sp-document.h"

typedef struct SpVerdict SpVerdict;

typedef struct
{
  /* The draft was solved. It makes the model the document's, or says why that cannot run. */
  gboolean (*adopt) (gpointer owner, const SpModel *model, GError **error);

  /* The verdict changed some time after sp_verdict_update(). */
  void (*changed) (gpointer owner);
} SpVerdictOwner;

SpVerdict *sp_verdict_new (const SpVerdictOwner *callbacks, gpointer owner);
void sp_verdict_free (SpVerdict *self);

/* Call it whenever the document's draft has changed. */
void sp_verdict_update (SpVerdict *self, const SpDocument *document);

/* Stale: the draft has edits that the running model lacks. A solve that ends quickly does not
 * count. */
gboolean sp_verdict_is_stale (const SpVerdict *self);
gboolean sp_verdict_is_solving (const SpVerdict *self);

/* Of SpFault. */
const GArray *sp_verdict_get_faults (const SpVerdict *self);

/* Why a draft without faults cannot run, and its model if it has one. Otherwise NULL. */
const GError *sp_verdict_get_obstacle (const SpVerdict *self);
const SpModel *sp_verdict_get_refused (const SpVerdict *self);

/* The latest draft that ran, or NULL. */
const SpMdpDraft *sp_verdict_get_last_valid (const SpVerdict *self);

/* Judges a refused draft again, if other settings could let it run. */
void sp_verdict_retry (SpVerdict *self, const SpDocument *document);
