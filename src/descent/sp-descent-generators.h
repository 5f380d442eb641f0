/* Random quadratics, and random data to classify. */
#pragma once

#include "core/sp-generator.h"

enum
{
  SP_GENERATOR_QUADRATIC,
  SP_GENERATOR_LOGISTIC,
};

/* Each makes the SpModel of a descent. */
extern const SpGenerator sp_descent_generators[];
