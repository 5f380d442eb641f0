#include "core/sp-theorem.h"

#include <glib/gi18n.h>
#include <math.h>

static constexpr int SAMPLES = 24;
static constexpr int BISECTIONS = 8;

static_assert (SP_N_SETTINGS <= 64);

static void
clear_assumption (gpointer assumption)
{
  g_free (((SpAssumption *) assumption)->reason);
}

SpTheorem *
sp_theorem_new (const char *name, const char *promise)
{
  SpTheorem *self = g_new (SpTheorem, 1);

  *self = (SpTheorem){ name, promise, g_array_new (FALSE, FALSE, sizeof (SpAssumption)),
                       .bound = SP_NO_CURVE, .tau = SP_NO_CURVE };
  g_array_set_clear_func (self->assumptions, clear_assumption);
  return self;
}

void
sp_theorem_free (SpTheorem *self)
{
  g_array_unref (self->assumptions);
  g_free (self->warning);
  g_free (self);
}

void
sp_theorem_assume (SpTheorem *self, const char *number, const char *name, guint64 sliders)
{
  g_array_append_vals (self->assumptions, &(SpAssumption){ number, name, sliders }, 1);
}

void
sp_theorem_judge (SpTheorem *self, SpStanding standing, const char *format, ...)
{
  SpAssumption *last = &g_array_index (self->assumptions, SpAssumption, self->assumptions->len - 1);
  va_list arguments;

  g_assert (last->reason == NULL);
  last->standing = standing;
  va_start (arguments, format);
  last->reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

void
sp_theorem_judge_steering (SpTheorem *self, const SpSettings *settings)
{
  if (settings->n_changes == 0)
    return;
  sp_theorem_assume (self, "steering", _ ("Settings that hold still"), 0);
  sp_theorem_judge (self, SP_FAILS, _ ("the run is steered after step %.0f"),
                    (double) settings->changes[0].step);
}

const SpAssumption *
sp_theorem_find_obstacle (const SpTheorem *self)
{
  const SpAssumption *worst = NULL;

  for (guint i = 0; i < self->assumptions->len; i++)
    if (sp_theorem_get (self, i)->standing > (worst != NULL ? worst->standing : SP_HOLDS))
      worst = sp_theorem_get (self, i);
  return worst;
}

gboolean
sp_theorem_take_verdict (SpTheorem *self)
{
  gboolean holds = sp_theorem_find_obstacle (self) == NULL;

  sp_theorem_free (self);
  return holds;
}

typedef struct
{
  const SpModel *model;
  SpSettings settings;
  SpSetting setting;
} Probe;

static gboolean
holds_at (Probe *probe, double value)
{
  g_autoptr (SpTheorem) theorem = NULL;
  gboolean matters = FALSE;

  probe->settings.value[probe->setting] = value;
  theorem = probe->model->kind->state_theorem (probe->model, &probe->settings);
  for (guint i = 0; i < theorem->assumptions->len; i++)
    if (sp_theorem_get (theorem, i)->sliders >> probe->setting & 1)
      {
        if (sp_theorem_get (theorem, i)->standing != SP_HOLDS)
          return FALSE;
        matters = TRUE;
      }
  return matters;
}

/* The last value that holds, on the way from one that does to one that does not. */
static double
find_edge (Probe *probe, double inside, double outside)
{
  for (guint i = 0; i < BISECTIONS; i++)
    {
      double middle = (inside + outside) / 2;

      *(holds_at (probe, middle) ? &inside : &outside) = middle;
    }
  return inside;
}

/* Zero is often the only value that holds, so it is always a sample. */
GArray *
sp_theorem_find_ranges (const SpModel *model, const SpSettings *settings, SpSetting setting,
                        double lower, double upper)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (double));
  Probe probe = { model, *settings, setting };
  double before = lower;

  for (guint i = 0; i <= SAMPLES; i++)
    {
      double value = lower + (upper - lower) * i / SAMPLES;
      gboolean was_inside = edges->len % 2 == 1;

      value = before < 0 && value > 0 ? 0 : value;
      if (holds_at (&probe, value) != was_inside)
        g_array_append_vals (edges,
                             (double[]){ i == 0       ? value
                                         : was_inside ? find_edge (&probe, before, value)
                                                      : find_edge (&probe, value, before) },
                             1);
      before = value;
    }
  return edges->len % 2 == 1 ? g_array_append_val (edges, upper) : edges;
}
