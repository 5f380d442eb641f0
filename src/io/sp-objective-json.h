/* The part of a descent's "model" that is its objective: the fields that its type declares. */
#pragma once

#include "descent/sp-objective.h"
#include "io/sp-json-reader.h"
#include "io/sp-json-writer.h"

/* Besides those fields, the model may have a start and a bias. */
SpObjective *sp_objective_from_json (json_t *model, GError **error);
void sp_objective_to_json (const SpObjective *objective, SpJsonWriter *writer);
