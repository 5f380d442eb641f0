/* A document is what the user has open. Its settings are the ones given, without defaults. */
#pragma once

#include "core/sp-design.h"
#include "core/sp-model.h"
#include "io/sp-pin.h"
#include "mdp/sp-mdp-draft.h"

constexpr int SP_DASHBOARD_SIZE = 4;
constexpr int SP_MAX_SCENES = 200;

/* How a document is shown in a talk, beside its heading and plots. */
typedef struct
{
  guint64 sliders; /* A bit for each SpSetting. */
  double playhead; /* The step at which a scene waits, or NaN if it plays from the start. */
} SpStaging;

typedef struct
{
  /* Of SpDocument, with no talks of their own; NULL if there are none. It is shared and immutable.
   * The element at `selected` may be out of date, so read it with sp_talk_get(). */
  GPtrArray *scenes;
  char *title;    /* May be NULL. */
  guint selected; /* The index of the scene that the document is. */
} SpTalk;

typedef struct
{
  const SpKind *kind;

  /* An MDP has a draft too. That may be unfinished, and then the model is the last one that ran, or
   * NULL. */
  SpModel *model;
  SpMdpDraft *draft;
  SpMdpDraft *last_valid; /* For saving: the model's draft under its latest names. May be NULL. */

  /* A descent's formula as it was last typed, if that could not be applied. Otherwise NULL. */
  char *unfinished_formula;

  SpSettings settings;
  char *title;       /* These three may be NULL. */
  char *description; /* A sentence on what to watch. */
  GStrv plots;       /* The dashboard's. */

  guint n_tiles; /* 1, 2 or 4. */
  SpStaging staging;
  SpTalk talk;

  GArray *pins;    /* Of SpPin. */
  SpDesign *sweep; /* May be NULL. */
  guint sweep_metric;
} SpDocument;

/* It has no kind or model yet. */
SpDocument *sp_document_new (void);

/* An MDP with one state and no transitions. */
SpDocument *sp_document_new_blank (void);
SpDocument *sp_document_copy (const SpDocument *self);
void sp_document_free (SpDocument *self);

/* Each takes all that the other had. */
void sp_document_swap (SpDocument *self, SpDocument *other);

/* Takes the model, and the kind and draft from it. Returns whether there is one, since it may be
 * NULL. */
gboolean sp_document_take_model (SpDocument *self, SpModel *model);

void sp_document_set_heading (SpDocument *self, const char *title, const char *description);

/* Its talk's title, or else its own. May be NULL. */
static inline const char *
sp_document_get_name (const SpDocument *self)
{
  return self->talk.title != NULL ? self->talk.title : self->title;
}

/* Gives a radius to a model that has no minimizer without one, and returns a sentence on that.
 * Otherwise NULL. */
char *sp_document_supply_constraint (SpDocument *self);

/* Whether two models of one kind are known to run alike. Either may be NULL. */
gboolean sp_models_are_alike (const SpModel *model, const SpModel *other);

/* Gives the document another model of its kind, and these settings. Names and positions stay if the
 * model runs as its own does. */
void sp_document_adopt (SpDocument *self, const SpModel *model, const SpSettings *given);

/**
 * sp_document_rebase_pins:
 * @current: the experiment that @model is about to replace the model of
 *
 * Moves to @model the pins that compare other settings with @current, so that the comparison stays
 * fair. A pin of @current itself compares models, and stays; so does one that cannot run on @model.
 */
void sp_document_rebase_pins (SpDocument *self, const SpExperiment *current, const SpModel *model);

/* Whether the model runs as the draft would. */
gboolean sp_document_is_finished (const SpDocument *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpDocument, sp_document_free)
