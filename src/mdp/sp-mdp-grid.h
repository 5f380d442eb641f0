/* Recognizes a model whose states are the cells of a grid. */
#pragma once

#include "mdp/sp-mdp-draft.h"

/* One allocation, for g_free(). */
typedef struct
{
  guint rows;
  guint columns;
  guint cells[]; /* By state: row · columns + column. */
} SpMdpGrid;

/* Either every name holds two whole numbers, a row and a column, or the states are numbered row by
 * row and nearly all moves go to a neighbour. NULL if neither. */
SpMdpGrid *sp_mdp_grid_find (const SpMdpDraft *draft);
