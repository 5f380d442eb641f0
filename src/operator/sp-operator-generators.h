/* Operators that are too large to write out. */
#pragma once

#include "core/sp-generator.h"

/* Each makes the SpModel of an operator. */
extern const SpGenerator sp_operator_generators[];
