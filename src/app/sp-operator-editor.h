/* Changes to the model of a session's operator, and its numbers as tables. */
#pragma once

#include "app/sp-cells.h"
#include "operator/sp-operator.h"

typedef enum
{
  SP_OPERATOR_MATRICES,
  SP_OPERATOR_VECTORS,
  SP_OPERATOR_CHAIN,
  SP_OPERATOR_START,
} SpOperatorTable;

typedef struct SpOperatorEditor SpOperatorEditor;

/* Its data is the editor. */
extern const SpTableSource sp_operator_table;

SpOperatorEditor *sp_operator_editor_new (SpSession *session);
void sp_operator_editor_free (SpOperatorEditor *self);

/* NULL unless the document is an operator. The changes do nothing then. */
const SpOperator *sp_operator_editor_get_model (const SpOperatorEditor *self);
gboolean sp_operator_editor_is_busy (const SpOperatorEditor *self);

void sp_operator_editor_choose_table (SpOperatorEditor *self, SpOperatorTable table);
const SpColumns *sp_operator_editor_get_columns (const SpOperatorEditor *self);

void sp_operator_editor_reshape (SpOperatorEditor *self, guint dimension, double order);

/* From rows of A, each of which may end with its entry of c; or, with NULL, the identity. */
void sp_operator_editor_add_map (SpOperatorEditor *self, const SpNumbers *cells);

/* The map of a row of the table; or the last, if that names none. */
void sp_operator_editor_remove_map (SpOperatorEditor *self, guint row);
