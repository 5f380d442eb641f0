#include "io/sp-pin.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"

const char *const sp_curve_endings[SP_N_CURVES] = { "_mean", "_p10", "_p90" };

SpOverlay *
sp_overlay_new (const char *name, guint length)
{
  SpOverlay *self = g_atomic_rc_box_new0 (SpOverlay);

  *self = (SpOverlay){ g_strdup (name), length, .steps = g_new0 (double, length) };
  return self;
}

static SpOverlay *
overlay_ref (const SpOverlay *self)
{
  return g_atomic_rc_box_acquire ((SpOverlay *) self);
}

static void
clear_overlay (gpointer data)
{
  SpOverlay *self = data;

  for (guint metric = 0; metric < SP_MAX_METRICS; metric++)
    for (SpCurve curve = 0; curve < SP_N_CURVES; curve++)
      g_free (self->curves[metric][curve]);
  g_free (self->steps);
  g_free (self->name);
}

void
sp_overlay_unref (SpOverlay *self)
{
  g_atomic_rc_box_release_full (self, clear_overlay);
}

guint
sp_overlay_get_sole_metric (const SpOverlay *self)
{
  guint count = 0;
  guint found = 0;

  for (guint metric = 0; metric < SP_MAX_METRICS; metric++)
    if (self->curves[metric][SP_CURVE_MEAN] != NULL)
      {
        found = metric;
        count++;
      }
  return count == 1 ? found : G_MAXUINT;
}

SpOverlay *
sp_overlay_reassign (const SpOverlay *self, guint metric)
{
  SpOverlay *copy = sp_overlay_new (self->name, self->length);
  guint sole = sp_overlay_get_sole_metric (self);

  g_assert (sole != G_MAXUINT);
  copy->has_diverged = self->has_diverged;
  memcpy (copy->steps, self->steps, self->length * sizeof (double));
  for (SpCurve curve = 0; curve < SP_N_CURVES; curve++)
    copy->curves[metric][curve] =
        g_memdup2 (self->curves[sole][curve], self->length * sizeof (double));
  return copy;
}

static void
clear_pin (gpointer data)
{
  SpPin *self = data;

  g_clear_pointer (&self->experiment, sp_experiment_unref);
  g_clear_pointer (&self->overlay, sp_overlay_unref);
}

GArray *
sp_pins_copy (const GArray *pins)
{
  GArray *copy = g_array_new (FALSE, FALSE, sizeof (SpPin));

  g_array_set_clear_func (copy, clear_pin);
  for (guint i = 0; pins != NULL && i < pins->len; i++)
    {
      const SpPin *pin = sp_pins_get (pins, i);

      g_array_append_vals (
          copy,
          &(SpPin){ pin->experiment != NULL ? sp_experiment_ref (pin->experiment) : NULL,
                    pin->overlay != NULL ? overlay_ref (pin->overlay) : NULL, pin->is_hidden },
          1);
    }
  return copy;
}

gboolean
sp_pins_add (GArray *pins, SpPin pin, GError **error)
{
  if (pins->len == SP_MAX_PINS)
    {
      clear_pin (&pin);
      return sp_fail (error, _ ("there may be up to %d pins"), SP_MAX_PINS);
    }
  g_array_append_val (pins, pin);
  return TRUE;
}
