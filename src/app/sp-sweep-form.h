/* Where a sweep, or a search for the best settings, is set up and watched. */

#pragma once

#include "app/sp-window.h"

#define SP_TYPE_SWEEP_FORM (sp_sweep_form_get_type ())
G_DECLARE_FINAL_TYPE (SpSweepForm, sp_sweep_form, SP, SWEEP_FORM, GtkBox)

/* Adds the actions sweep, find-best, stop-tuning, clear-sweep and adopt-best to the form's window.
 */
void sp_sweep_form_bind (SpSweepForm *self, SpWindow *window);
