/* A model is immutable, holds its exact solution, and is shared between threads. Each kind extends
 * this, as the first member of a struct from g_atomic_rc_box_new0(). */
#pragma once

#include "core/sp-kind.h"

struct SpModel
{
  const SpKind *kind;
  guint dimension;     /* Of an iterate. */
  gsize size;          /* Rough bytes, for a kind whose models the history keeps. */
  double radius_scale; /* A ball this large leaves the answer and the start well inside. */
  double noise_scale;  /* A variance this large plainly disturbs a run. */
};

SpModel *sp_model_ref (const SpModel *self);
void sp_model_unref (SpModel *self);

/* `given`, with the default of every setting that it lacks. With no model, those are the table's.
 */
SpSettings sp_model_complete_settings (const SpModel *self, const SpSettings *given);

/* Calls the kind's describe_coverage(), if it has one. */
char *sp_model_describe_coverage (const SpModel *self, guint metric, gboolean *is_blank);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpModel, sp_model_unref)
