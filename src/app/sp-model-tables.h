/* What the Model page's tables show. The data of each is an SpModelTables. */
#pragma once

#include "app/sp-mdp-advisor.h"
#include "app/sp-mdp-editor.h"
#include "app/sp-table-view.h"

typedef struct
{
  SpMdpEditor *editor;
  SpMdpAdvisor *advisor;
  SpTableKind kind; /* Which of the draft's tables is meant. */
} SpModelTables;

extern const SpTableSource sp_draft_table;

/* It is of the running experiment, and can only be read. */
extern const SpTableSource sp_solution_table;
extern const SpColumns sp_solution_columns;
