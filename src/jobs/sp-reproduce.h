/* The quasi-gradient paper's tables, with each cell as printed, simulated and exact. */

#pragma once

#include "engine/sp-sweep.h"
#include "io/sp-paper-tables.h"

typedef struct
{
  const SpPaperTable *table;
  const SpPaperCell *cell;
  SpEstimate estimate;
  gboolean is_met;
  double active_fraction; /* Of the steps, on average. */
  double scaling_law;     /* Equation (36). */
} SpReproduction;

/* Runs every cell of a table, and gives an SpReproduction for each. NULL if that was cancelled. */
GArray *sp_reproduce (const SpPaperTable *table, const SpRunOptions *options);

/* Returns: (nullable): the heading of the table's further column, if it has one */
const char *sp_reproduce_get_extra_heading (const SpPaperTable *table);

/* The cell in that column. */
char *sp_reproduction_format_extra (const SpReproduction *self);

/* What the reader must know of all the tables. */
const char *sp_reproduce_get_preface (void);

/* Sentences on how many of a table's cells are met, and on those that cannot be. */
char *sp_reproduce_judge (const GArray *cells, const SpPaperTable *table);

/* Runs every table, and gives them as plain text. */
GBytes *sp_reproduce_report (void);
