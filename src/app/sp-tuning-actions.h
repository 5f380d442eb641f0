/* The window's commands for pins, steering and a longer run. */

#pragma once

#include "app/sp-window.h"

void sp_tuning_actions_install (SpWindow *window);

/* Gives the present model the settings that a sweep or a search found for `model`, and says so if
 * that is another. */
void sp_tuning_adopt (SpSession *session, const SpModel *model, const SpSettings *given);

/* Whether another value of this setting would make another run. */
gboolean sp_tuning_setting_matters (SpSession *session, SpSetting setting);
