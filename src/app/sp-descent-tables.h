/* A descent's vectors and matrices, as tables. The data of the source is an SpDescentTables. */
#pragma once

#include "app/sp-descent-editor.h"
#include "app/sp-table-view.h"

typedef struct
{
  SpDescentEditor *editor;
  gboolean shows_matrices; /* A row for each entry. */
  double *minimizer;       /* In the model's coordinates; NULL until it is known. */
  double minimizer_size;
} SpDescentTables;

extern const SpTableSource sp_descent_table;

/* They depend on the objective. */
const SpColumns *sp_descent_tables_get_columns (const SpDescentTables *self);
