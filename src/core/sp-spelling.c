#include "core/sp-spelling.h"

#include <glib/gi18n.h>
#include <math.h>

void
sp_spell_number (GString *text, const char *before, double value, const char *after)
{
  g_autoptr (GString) number = g_string_new (NULL);

  g_string_printf (number, "%.4g", value);
  g_string_replace (number, "-", "−", 0);
  g_string_append_printf (text, "%s%s%s", before, number->str, after);
}

void
sp_spell_pull (GString *text, double eta)
{
  if (eta != 0)
    sp_spell_number (text, "", 1 - eta, " · ");
}

void
sp_spell_terms (GString *text, const SpPlan *plan, const char *counter, const char *set)
{
  const SpPowerLaw *step = &plan->step_size;

  sp_spell_number (text, "\n<i>α</i> = ", step->scale, "");
  if (step->exponent != 0)
    {
      g_string_append_printf (text, step->shift != 0 ? " / (%s" : " / %s", counter);
      if (step->shift != 0)
        sp_spell_number (text, " + ", step->shift, ")");
      if (step->exponent != 1)
        sp_spell_number (text, "<sup>", step->exponent, "</sup>");
    }

  if (plan->deviation.scale > 0)
    {
      sp_spell_number (text, "\n<i>ξ</i> ∼ <i>N</i>(0, ",
                       plan->deviation.scale * plan->deviation.scale, "");
      if (plan->deviation.exponent == 0.5)
        g_string_append (text, " / <i>k</i>");
      else if (plan->deviation.exponent != 0)
        sp_spell_number (text, " / <i>k</i><sup>", 2 * plan->deviation.exponent, "</sup>");
      g_string_append_c (text, ')');
    }

  if (isfinite (plan->radius))
    {
      g_string_append_printf (g_string_append_c (text, '\n'), _ ("Π onto %s"), set);
      sp_spell_number (text, " ", plan->radius, "");
    }
}
