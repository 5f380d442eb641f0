#include "app/sp-simulation.h"

#include <math.h>

#include "engine/sp-run.h"

/* In seconds. A run that will end soon is shown whole, so that curves morph rather than flicker. A
 * longer one is shown as far as it has come. Only a long one is worth putting to sleep. */
static constexpr double WAIT_FOR_WHOLE = 0.08;
static constexpr double WAIT_FOR_PART = 0.02;
static constexpr double WAIT_BEFORE_SLEEP = 0.3;

/* Drawing a run after each of its slices would halve its speed. In microseconds. */
static constexpr int GROWTH_INTERVAL = 80000;

struct _SpSimulation
{
  GObject parent_instance;

  SpRun *run;
  SpRun *finished; /* Kept, so that a longer run can go on from its end. */
  gint64 run_began;
  SpExperiment *next;
  SpTrace *shown;
  guint shown_length;
  gint64 shown_at;
  double horizon;
  GSource *wakeup;
};

G_DEFINE_FINAL_TYPE (SpSimulation, sp_simulation, G_TYPE_OBJECT)

static guint changed_signal;

/* On a worker thread. However often it is called, at most one dispatch is pending. */
static void
wake (gpointer source)
{
  g_source_set_ready_time (source, 0);
}

static double
get_run_age (SpSimulation *self)
{
  return (double) (g_get_monotonic_time () - self->run_began) / G_USEC_PER_SEC;
}

static gboolean
is_worth_showing (SpSimulation *self)
{
  double age = get_run_age (self);

  if (sp_trace_get_length (sp_run_get_trace (self->run)) == 0)
    return FALSE;
  return sp_run_is_stopped (self->run)
         || (age > WAIT_FOR_PART && age > WAIT_FOR_WHOLE * sp_run_get_progress (self->run));
}

static void
steer (SpSimulation *self)
{
  if (self->run != NULL && sp_run_get_trace (self->run) == self->shown)
    {
      if (self->next != NULL)
        sp_run_cancel (self->run);
      else
        sp_run_set_held (self->run,
                         get_run_age (self) > WAIT_BEFORE_SLEEP
                             && (double) self->shown->records[self->shown_length - 1].step
                                    >= self->horizon);
    }
  else if (self->run == NULL && self->next != NULL)
    {
      g_autoptr (SpExperiment) experiment = g_steal_pointer (&self->next);

      self->run_began = g_get_monotonic_time ();
      self->run = sp_run_start_after (
          g_steal_pointer (&self->finished), experiment,
          &(SpRunOptions){ .priority = SP_PRIORITY_LOW, .notify = wake, .data = self->wakeup });
    }
}

static gboolean
collect (gpointer data)
{
  SpSimulation *self = data;
  const SpTrace *trace;
  gboolean stopped;
  gboolean changed = FALSE;

  if (self->run == NULL)
    return G_SOURCE_CONTINUE;

  /* Asked first, so that a stopped run's last records are never missed. */
  stopped = sp_run_is_stopped (self->run);
  trace = sp_run_get_trace (self->run);

  if (trace != self->shown && is_worth_showing (self))
    {
      g_clear_pointer (&self->shown, sp_trace_unref);
      self->shown = sp_trace_ref (trace);
      self->shown_length = 0;
    }
  if (trace == self->shown && sp_trace_get_length (trace) > self->shown_length
      && (stopped || self->shown_length == 0
          || g_get_monotonic_time () > self->shown_at + GROWTH_INTERVAL))
    {
      self->shown_at = g_get_monotonic_time ();
      self->shown_length = sp_trace_get_length (trace);
      changed = TRUE;
    }

  if (stopped)
    {
      sp_run_wait (self->run);
      self->finished = g_steal_pointer (&self->run);
    }
  steer (self);
  if (changed)
    g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  g_source_set_ready_time (source, -1);
  return callback (data);
}

static void
sp_simulation_finalize (GObject *object)
{
  SpSimulation *self = SP_SIMULATION (object);

  g_clear_pointer (&self->run, sp_run_free);
  g_clear_pointer (&self->finished, sp_run_free);
  g_clear_pointer (&self->next, sp_experiment_unref);
  g_clear_pointer (&self->shown, sp_trace_unref);
  g_source_destroy (self->wakeup);
  g_source_unref (self->wakeup);

  G_OBJECT_CLASS (sp_simulation_parent_class)->finalize (object);
}

static void
sp_simulation_class_init (SpSimulationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_simulation_finalize;
  changed_signal = g_signal_new ("changed", SP_TYPE_SIMULATION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sp_simulation_init (SpSimulation *self)
{
  static GSourceFuncs functions = { .dispatch = dispatch };

  self->horizon = INFINITY;
  self->wakeup = g_source_new (&functions, sizeof (GSource));
  g_source_set_callback (self->wakeup, collect, self, NULL);
  g_source_attach (self->wakeup, NULL);
}

SpSimulation *
sp_simulation_new (void)
{
  return g_object_new (SP_TYPE_SIMULATION, NULL);
}

void
sp_simulation_request (SpSimulation *self, const SpExperiment *experiment)
{
  g_clear_pointer (&self->next, sp_experiment_unref);
  self->next = sp_experiment_ref (experiment);
  steer (self);
}

gboolean
sp_simulation_begin_with (SpSimulation *self, const SpTrace *trace)
{
  if (self->run != NULL || self->shown != NULL)
    return FALSE;
  self->shown = sp_trace_ref (trace);
  self->shown_length = sp_trace_get_length (trace);
  return TRUE;
}

void
sp_simulation_set_horizon (SpSimulation *self, double step)
{
  self->horizon = step;
  steer (self);
}

const SpTrace *
sp_simulation_get_trace (SpSimulation *self)
{
  return self->shown;
}
