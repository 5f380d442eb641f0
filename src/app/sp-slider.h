/* One of the main settings: a slider whose range fits the model, and an entry that goes beyond. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_SLIDER (sp_slider_get_type ())
G_DECLARE_FINAL_TYPE (SpSlider, sp_slider, SP, SLIDER, AdwBin)

GtkWidget *sp_slider_new (SpSession *session, SpSetting setting);
void sp_slider_hide_note (SpSlider *self);

/* The radius that a set gets when it is switched on, for a plan's radius scale. */
double sp_slider_choose_first_radius (double scale);
