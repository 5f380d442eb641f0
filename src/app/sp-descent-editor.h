/* Changes to the model of a session's descent. Those that take time are made on another thread, as
 * a pending operation of the session. */
#pragma once

#include "app/sp-session.h"
#include "core/sp-generator.h"
#include "descent/sp-problem.h"

typedef struct SpDescentEditor SpDescentEditor;

SpDescentEditor *sp_descent_editor_new (SpSession *session);
void sp_descent_editor_free (SpDescentEditor *self);

SpSession *sp_descent_editor_get_session (const SpDescentEditor *self);

/* NULL unless the document is a descent. The changes do nothing then. */
const SpProblem *sp_descent_editor_get_problem (const SpDescentEditor *self);

/* Each brings another objective, and with it any settings that it needs in order to run. */
void sp_descent_editor_generate (SpDescentEditor *self, const SpGenerator *generator,
                                 const double values[SP_MAX_PARAMETERS]);
void sp_descent_editor_set_formula (SpDescentEditor *self, const char *text);

/* Keeps @text, which cannot be applied, in the document. NULL clears it. */
void sp_descent_editor_set_unfinished_formula (SpDescentEditor *self, const char *text);

/* Takes the matrix. Whatever else fits its dimension stays; otherwise the free minimizer is all
 * ones. */
void sp_descent_editor_set_matrix (SpDescentEditor *self, guint n, double *matrix);

/* Takes the numbers of a table that was changed. */
typedef struct
{
  double *start; /* Each is NULL if it is as before. */
  double *vector;
  double *matrix;
  double *bias;
} SpDescentParts;

void sp_descent_editor_set_parts (SpDescentEditor *self, const SpDescentParts *parts);

gboolean sp_descent_editor_is_busy (const SpDescentEditor *self);
