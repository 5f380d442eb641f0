/* An operator and its fixed points, in plain sentences. */
#pragma once

#include "operator/sp-operator.h"

char *sp_operator_words (const SpOperator *self);
