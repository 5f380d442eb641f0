/* The numerical tables of Pérez-Lechuga, Coronel García and Martínez Salazar, Mathematics 14(7),
 * 1202. The paper does not state its settings, so these are fitted, and are not the authors'. */
#pragma once

#include "descent/sp-descent.h"
#include "io/sp-document.h"

/* A quadratic with eigenvalues from μ to L. */
typedef struct
{
  guint n;
  double mu;
  double lipschitz;
  double bend;       /* The power that spaces them. */
  double start;      /* Each coordinate. */
  double free_first; /* Of the free minimizer. */
  double free_rest;
} SpPaperProblem;

typedef struct
{
  const char *assignments; /* NULL after the last. */
  double printed;
  guint metric;
  double mu;             /* If it differs from the table's. */
  double printed_theory; /* Equation (36), in a table that prints it; otherwise 0. */
} SpPaperCell;

typedef struct
{
  guint number;      /* 0 after the last. */
  const char *title; /* Not yet translated, like the remark. */
  SpPaperProblem problem;
  const char *assignments;
  const char *remark; /* On what cannot be met; may be NULL. */
  SpPaperCell cells[13];
  double printed_active[2]; /* The range of the fraction of active projections; or zeros. */
} SpPaperTable;

extern const SpPaperTable sp_paper_tables[];

/* A cell is the example of this name, followed by its table's number and its own, from 1:
 * "table-4.2". */
#define SP_PAPER_CELL_PREFIX "table-"

SpDocument *sp_paper_cell_open (const char *name, GError **error);
char *sp_paper_cell_dup_name (const SpPaperTable *table, const SpPaperCell *cell);
