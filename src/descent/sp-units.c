#include "descent/sp-units.h"

#define LIST_SET(constant, name, label) &SP_KERNEL (sp_set_##name),

const SpSet *const SP_KERNEL (sp_sets)[] = { SP_CONSTRAINTS (LIST_SET) };

const SpCorrection *const SP_KERNEL (sp_corrections)[] = {
  [SP_CORRECTION_OPPOSING] = &SP_KERNEL (sp_opposing),
  [SP_CORRECTION_ROTATING] = &SP_KERNEL (sp_rotating),
  [SP_CORRECTION_LINEAR] = &SP_KERNEL (sp_linear),
  [SP_CORRECTION_FILTER] = &SP_KERNEL (sp_filter),
  [SP_CORRECTION_ONLINE_LINEAR] = &SP_KERNEL (sp_online_linear),
  [SP_CORRECTION_NEURAL] = &SP_KERNEL (sp_neural),
  [SP_CORRECTION_PRECONDITIONER] = &SP_KERNEL (sp_preconditioner),
  [SP_CORRECTION_BIAS_MATRIX] = &SP_KERNEL (sp_bias_matrix),
  [SP_CORRECTION_MOMENTUM] = &SP_KERNEL (sp_momentum),
};
