/* The parts of an update as Pango markup, with the present numbers in it. */
#pragma once

#include "core/sp-plan.h"
#include "core/sp-settings.h"

/* In four digits, with a real minus. */
void sp_spell_number (GString *text, const char *before, double value, const char *after);

/* The factor 1 − η and a space, unless that is 1. */
void sp_spell_pull (GString *text, double eta);

/* A line each, for the step size, and for the noise and the set if there are any. `counter` is what
 * the step size counts, and `set` the markup of a condition that R completes. */
void sp_spell_terms (GString *text, const SpPlan *plan, const char *counter, const char *set);
