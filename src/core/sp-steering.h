/* Settings that change in the middle of a run. */

#pragma once

#include "core/sp-settings.h"

/* Whether a run can go on under another value of this setting. */
gboolean sp_steering_suits (SpSetting setting);

/* Gives the updates after `step` this value. It replaces the setting's change at that step, if it
 * has one. */
gboolean sp_steering_add (SpSettings *settings, double step, SpSetting setting, double value,
                          GError **error);
void sp_steering_remove (SpSettings *settings, guint index);

/* The settings with the values that the updates just after `step` have. They keep their list of
 * changes. */
SpSettings sp_steering_apply (const SpSettings *settings, guint64 step);

gboolean sp_steering_equal (const SpSettings *settings, const SpSettings *other);
gboolean sp_steering_touches (const SpSettings *settings, SpSetting setting);

/* For people: "σ² = 4 after step 1 000". */
char *sp_change_show (const SpChange *self);
