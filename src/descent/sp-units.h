/* Private to the kernels: every set and correction, for sp-units.c to list. */
#pragma once

#include "core/sp-rows.h"
#include "descent/sp-descent.h"

#define SP_DECLARE_SET(constant, name, label) extern const SpSet SP_KERNEL (sp_set_##name);

SP_CONSTRAINTS (SP_DECLARE_SET)

extern const SpCorrection SP_KERNEL (sp_opposing);
extern const SpCorrection SP_KERNEL (sp_rotating);
extern const SpCorrection SP_KERNEL (sp_linear);
extern const SpCorrection SP_KERNEL (sp_filter);
extern const SpCorrection SP_KERNEL (sp_online_linear);
extern const SpCorrection SP_KERNEL (sp_neural);
extern const SpCorrection SP_KERNEL (sp_preconditioner);
extern const SpCorrection SP_KERNEL (sp_bias_matrix);
extern const SpCorrection SP_KERNEL (sp_momentum);
