#include "core/sp-step-size.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"

gboolean
sp_step_size_from_settings (const SpSettings *settings, double mu, double lipschitz,
                            SpPowerLaw *law, GError **error)
{
  const double *value = settings->value;
  SpSchedule schedule = (SpSchedule) value[SP_SETTING_SCHEDULE];
  double eta = sp_settings_in_effect (settings, SP_SETTING_ETA);

  if (schedule == SP_SCHEDULE_POWER)
    *law = (SpPowerLaw){ value[SP_SETTING_ALPHA], value[SP_SETTING_K0], value[SP_SETTING_B] };
  else if (schedule == SP_SCHEDULE_HORIZON)
    *law = (SpPowerLaw){ value[SP_SETTING_ALPHA] / sqrt (value[SP_SETTING_STEPS]), 0, 0 };
  else if (mu <= 0)
    return sp_fail (
        error,
        _ ("a curvature schedule needs a strongly convex objective (μ > 0); use power or horizon"));
  else if (eta >= 1)
    return sp_fail (error, _ ("eta is %g, but a curvature schedule needs it below 1"), eta);
  else
    {
      /* Theorem 1 of the quasi-gradient paper. As printed, its first steps overshoot by L/μ. */
      double delay = schedule == SP_SCHEDULE_CURVATURE ? lipschitz / mu - 1 : 0;

      *law = (SpPowerLaw){ 1 / (mu * (1 - eta)), delay, 1 };
    }
  return TRUE;
}
