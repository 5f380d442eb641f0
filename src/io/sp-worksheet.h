/* A draft seen as tables of text, to be read or typed in. */
#pragma once

#include "mdp/sp-mdp-draft.h"

constexpr int SP_MAX_COLUMNS = 6;

typedef enum
{
  SP_TABLE_TRANSITIONS,
  SP_TABLE_STATES,
  SP_TABLE_ACTIONS,
  SP_TABLE_POLICY,
  SP_N_TABLES
} SpTableKind;

typedef enum
{
  SP_CELL_FROM,
  SP_CELL_ACTION,
  SP_CELL_TO,
  SP_CELL_PROBABILITY,
  SP_CELL_REWARD,
  SP_CELL_ENDS_EPISODE /* 1 or 0. */
} SpTransitionCell;

typedef struct
{
  const char *titles[SP_MAX_COLUMNS + 1]; /* Not yet translated; ends with NULL. */
  guint first_editable;
  guint first_number; /* The columns before this one hold names. */
} SpColumns;

extern const SpColumns sp_worksheet_columns[SP_N_TABLES];

/* Start with only `draft` set. To be changed, it must not be shared. */
typedef struct
{
  SpMdpDraft *draft;
  double *policy;         /* The one in force, once it has been asked for. */
  GHashTable *indices[2]; /* Of the states' and the actions' names, once one has been looked up. */
} SpWorksheet;

/* Also lets go of the draft. */
void sp_worksheet_clear (SpWorksheet *self);

/* Without the column of episode ends, unless the model has any. */
const SpColumns *sp_worksheet_get_columns (const SpWorksheet *self, SpTableKind table);
guint sp_worksheet_count_rows (const SpWorksheet *self, SpTableKind table);
char *sp_worksheet_dup_name (const SpWorksheet *self, SpTableKind table, guint row, guint column);
gboolean sp_worksheet_find_name (SpWorksheet *self, SpTableKind table, const char *name,
                                 guint *row);
double sp_worksheet_get_number (SpWorksheet *self, SpTableKind table, guint row, guint column);
gboolean sp_worksheet_is_at_fault (const SpWorksheet *self, SpTableKind table, guint row,
                                   const GArray *faults);

/* A transition that names a new state or action adds it. A blank number is zero. A cell that is not
 * editable takes only what it has. */
gboolean sp_worksheet_set_text (SpWorksheet *self, SpTableKind table, guint row, guint column,
                                const char *text, char decimal_mark, GError **error);

/* A transition goes at `row`, from where the one before it does, and the others go last. `name` is
 * for a state or an action, and may be NULL. */
gboolean sp_worksheet_add_row (SpWorksheet *self, SpTableKind table, guint *row, const char *name,
                               GError **error);
gboolean sp_worksheet_remove_rows (SpWorksheet *self, SpTableKind table, const gboolean *doomed,
                                   GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpWorksheet, sp_worksheet_clear)
