#include "engine/sp-trace.h"

#include <glib/gi18n.h>

#include "core/sp-number.h"
#include "engine/sp-grid.h"

/* The room for the followed run, in doubles. Between these, it keeps the time spent on reading the
 * run to a few hundredths of the whole. */
static constexpr double LEAST_FOLLOWED = 131072.0;
static constexpr double MOST_FOLLOWED = 4194304.0;

/* NULL if `earlier` is, or if it ends before that step. */
static const SpRecord *
find_earlier (const SpTrace *earlier, guint64 step)
{
  return earlier != NULL && step <= earlier->experiment->steps
             ? &earlier->records[sp_trace_find (earlier, (double) step)]
             : NULL;
}

static void
make_room_to_follow (SpTrace *self, const SpTrace *earlier)
{
  const SpExperiment *experiment = self->experiment;
  gsize dimension = experiment->model->dimension;
  double cost = experiment->plan->step_cost * (double) experiment->steps * experiment->runs;
  gsize stride =
      1 + self->capacity * dimension / (gsize) CLAMP (cost / 100, LEAST_FOLLOWED, MOST_FOLLOWED);
  gsize count = 0;

  self->slots = g_new0 (gsize, self->capacity);
  for (gsize i = 0, due = 0; i < self->capacity; i++)
    {
      const SpRecord *old = find_earlier (earlier, self->records[i].step);

      if ((i < due && i + 1 < self->capacity)
          || (old != NULL && earlier->slots[old - earlier->records] == 0))
        continue;
      self->slots[i] = ++count;
      due = i + stride;
    }
  self->followed = g_new (double, count *dimension);
}

static void
take_over (SpTrace *self, const SpTrace *earlier)
{
  for (const SpRecord *old;
       (old = find_earlier (earlier, self->records[self->length].step)) != NULL; self->length++)
    {
      guint from = old - earlier->records;
      guint to = self->length;
      double *followed = sp_trace_get_followed (self, to);
      const double *before = sp_trace_get_followed (earlier, from);

      g_assert (old->step == self->records[to].step && self->kept_runs == earlier->kept_runs);
      self->records[to] = *old;
      memcpy (sp_trace_get_runs (self, to, 0), sp_trace_get_runs (earlier, from, 0),
              sizeof (double) * SP_N_CHANNELS * self->kept_runs);
      g_assert (followed == NULL || before != NULL);
      if (followed != NULL)
        memcpy (followed, before, sizeof (double) * self->experiment->model->dimension);
    }
}

SpTrace *
sp_trace_new (const SpExperiment *experiment, SpDetail detail, const SpTrace *earlier)
{
  SpTrace *self = g_atomic_rc_box_new0 (SpTrace);
  g_autofree guint64 *grid = sp_grid_new (experiment, detail, &self->capacity);

  self->experiment = sp_experiment_ref (experiment);
  self->records = g_new0 (SpRecord, self->capacity);
  for (guint i = 0; i < self->capacity; i++)
    self->records[i].step = grid[i];

  self->kept_runs =
      detail == SP_DETAIL_EVERY_RUN ? experiment->runs : MIN (experiment->runs, SP_MAX_KEPT_RUNS);
  self->kept = g_new (double, (gsize) self->capacity * SP_N_CHANNELS * self->kept_runs);
  make_room_to_follow (self, earlier);
  take_over (self, earlier);
  return self;
}

SpTrace *
sp_trace_ref (const SpTrace *self)
{
  return g_atomic_rc_box_acquire ((SpTrace *) self);
}

static void
clear (gpointer data)
{
  SpTrace *self = data;

  sp_experiment_unref (self->experiment);
  g_free (self->records);
  g_free (self->kept);
  g_free (self->followed);
  g_free (self->slots);
}

void
sp_trace_unref (SpTrace *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

guint
sp_trace_get_length (const SpTrace *self)
{
  return atomic_load (&self->length);
}

gboolean
sp_trace_is_complete (const SpTrace *self)
{
  return sp_trace_get_length (self) == self->capacity;
}

guint
sp_trace_find (const SpTrace *self, double step)
{
  guint record = self->capacity - 1;

  while (record > 0 && (double) self->records[record].step > step)
    record--;
  return record;
}

double *
sp_trace_get_runs (const SpTrace *self, guint record, guint channel)
{
  return self->kept + ((gsize) record * SP_N_CHANNELS + channel) * self->kept_runs;
}

double *
sp_trace_get_followed (const SpTrace *self, guint record)
{
  gsize slot = self->slots[record];

  return slot > 0 ? self->followed + (slot - 1) * self->experiment->model->dimension : NULL;
}

char *
sp_record_describe_failures (const SpRecord *self, guint n_runs)
{
  g_autofree char *step = sp_number_show_count ((double) self->first_divergence);
  guint n_rounded = self->failure_counts[SP_FAILURE_ROUNDING];
  guint n_undefined = self->failure_counts[SP_FAILURE_DOMAIN];
  guint n_stopped = self->diverged - n_rounded;
  GString *text;

  if (self->diverged == 0)
    return NULL;

  text = g_string_new (NULL);
  if (n_stopped > n_undefined)
    g_string_printf (text,
                     ngettext ("%u run of %u diverged, at step %s.",
                               "%u runs of %u diverged, the first at step %s.", n_stopped),
                     n_stopped, n_runs, step);
  else if (n_undefined > 0)
    g_string_printf (
        text,
        ngettext ("Domain error in %u run of %u, at step %s: the formula or its gradient "
                  "is undefined at the iterate.",
                  "Domain error in %u runs of %u, the first at step %s: the formula or "
                  "its gradient is undefined at the iterate.",
                  n_undefined),
        n_undefined, n_runs, step);
  if (n_stopped > n_undefined && n_undefined > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Domain errors among them: %u."),
                            n_undefined);
  if (n_rounded > 0)
    g_string_append_printf (
        n_stopped > 0 ? g_string_append_c (text, ' ') : text,
        ngettext (
            "%u run of %u diverged: its iterate is so large that rounding hides the error.",
            "%u runs of %u diverged: their iterates are so large that rounding hides the error.",
            n_rounded),
        n_rounded, n_runs);
  return g_string_free (text, FALSE);
}

void
sp_trace_publish (SpTrace *self, guint length)
{
  atomic_store (&self->length, length);
}
