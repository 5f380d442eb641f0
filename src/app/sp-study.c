#include "app/sp-study.h"

#include "app/sp-chore.h"
#include "io/sp-talk.h"

/* How often a sweep under way is looked at, in milliseconds. */
static constexpr int SWEEP_PERIOD = 50;

struct _SpStudy
{
  GObject parent_instance;

  GArray *pins;
  GPtrArray *wanted; /* Experiments, the most urgent first. */
  GPtrArray *traces;
  SpAsides asides; /* It borrows those. */
  SpChore *pinning;
  const SpExperiment *under_way; /* The chore holds it. */
  SpChore *sweeping;
  guint timer;
  guint n_told; /* Of the sweep's points. */
};

G_DEFINE_FINAL_TYPE (SpStudy, sp_study, G_TYPE_OBJECT)

static guint pinned_signal;
static guint swept_signal;

static gpointer
run_pin (gpointer experiment, GCancellable *cancellable, GError **error)
{
  SpTrace *trace = sp_run_complete (
      experiment, &(SpRunOptions){ .priority = SP_PRIORITY_IDLE, .cancellable = cancellable });

  if (trace == NULL)
    g_cancellable_set_error_if_cancelled (cancellable, error);
  return trace;
}

const SpTrace *
sp_study_find_trace (SpStudy *self, const SpExperiment *experiment)
{
  for (guint i = 0; experiment != NULL && i < self->traces->len; i++)
    if (sp_experiment_equal (((SpTrace *) self->traces->pdata[i])->experiment, experiment))
      return self->traces->pdata[i];
  return NULL;
}

/* Keeps only the traces that are wanted, and starts on the first that is missing. */
static void
take_stock (SpStudy *self)
{
  GPtrArray *kept = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_trace_unref);
  const SpExperiment *next = NULL;

  for (guint i = self->wanted->len; i-- > 0;)
    {
      const SpTrace *trace = sp_study_find_trace (self, self->wanted->pdata[i]);

      if (trace != NULL)
        g_ptr_array_add (kept, sp_trace_ref (trace));
      else
        next = self->wanted->pdata[i];
    }
  g_ptr_array_unref (self->traces);
  self->traces = kept;
  for (guint i = 0; i < SP_MAX_PINS; i++)
    self->asides.pins[i] =
        i < self->pins->len
            ? (SpTrace *) sp_study_find_trace (self, sp_pins_get (self->pins, i)->experiment)
            : NULL;

  if (next != NULL && self->under_way != NULL && sp_experiment_equal (next, self->under_way))
    return;
  self->under_way = next;
  if (next != NULL)
    sp_chore_request (self->pinning, sp_experiment_ref (next));
  else
    sp_chore_cancel (self->pinning);
}

static void
on_pin_run (gpointer owner, gpointer experiment, gpointer trace, const GError *error)
{
  SpStudy *self = owner;
  SpAsides before = self->asides;

  g_ptr_array_add (self->traces, trace);
  take_stock (self);
  if (memcmp (before.pins, self->asides.pins, sizeof before.pins) != 0)
    g_signal_emit (self, pinned_signal, 0);
}

static gpointer
run_sweep (gpointer sweep, GCancellable *cancellable, GError **error)
{
  sp_sweep_run (sweep, &(SpRunOptions){ .priority = SP_PRIORITY_IDLE, .cancellable = cancellable });
  return sweep;
}

static void
on_sweep_run (gpointer owner, gpointer sweep, gpointer result, const GError *error)
{
  SpStudy *self = owner;

  g_clear_handle_id (&self->timer, g_source_remove);
  g_signal_emit (self, swept_signal, 0);
}

static gboolean
look_at_sweep (gpointer data)
{
  SpStudy *self = data;
  guint n_done = self->asides.sweep->n_done;

  if (n_done != self->n_told)
    g_signal_emit (self, swept_signal, 0);
  self->n_told = n_done;
  return G_SOURCE_CONTINUE;
}

static void
sp_study_finalize (GObject *object)
{
  SpStudy *self = SP_STUDY (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  sp_chore_free (self->pinning);
  sp_chore_free (self->sweeping);
  g_clear_pointer (&self->asides.sweep, sp_sweep_unref);
  g_ptr_array_unref (self->wanted);
  g_ptr_array_unref (self->traces);
  g_array_unref (self->pins);
  G_OBJECT_CLASS (sp_study_parent_class)->finalize (object);
}

static void
sp_study_class_init (SpStudyClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_study_finalize;
  pinned_signal = g_signal_new ("pinned", SP_TYPE_STUDY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  swept_signal =
      g_signal_new ("swept", SP_TYPE_STUDY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
sp_study_init (SpStudy *self)
{
  static const SpChoreType pinning = { run_pin, on_pin_run, (GDestroyNotify) sp_experiment_unref,
                                       (GDestroyNotify) sp_trace_unref };
  static const SpChoreType sweeping = { run_sweep, on_sweep_run, (GDestroyNotify) sp_sweep_unref };

  self->pins = sp_pins_copy (NULL);
  self->wanted = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_experiment_unref);
  self->traces = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_trace_unref);
  self->pinning = sp_chore_new (&pinning, self);
  self->sweeping = sp_chore_new (&sweeping, self);
}

SpStudy *
sp_study_new (void)
{
  return g_object_new (SP_TYPE_STUDY, NULL);
}

static void
start_sweep (SpStudy *self, const SpDesign *design)
{
  sp_chore_cancel (self->sweeping);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->asides.sweep, sp_sweep_unref);
  self->n_told = 0;
  if (design != NULL)
    {
      self->asides.sweep = sp_sweep_new (design, TRUE);
      self->timer = g_timeout_add (SWEEP_PERIOD, look_at_sweep, self);
      sp_chore_request (self->sweeping, sp_sweep_ref (self->asides.sweep));
    }
  g_signal_emit (self, swept_signal, 0);
}

/* A hidden pin's trace is kept, but not worked out. */
static void
want_pins (SpStudy *self, const GArray *pins)
{
  for (guint i = 0; i < pins->len; i++)
    {
      const SpPin *pin = sp_pins_get (pins, i);

      if (pin->experiment != NULL
          && (!pin->is_hidden || sp_study_find_trace (self, pin->experiment) != NULL))
        g_ptr_array_add (self->wanted, sp_experiment_ref (pin->experiment));
    }
}

static void
want_scenes (SpStudy *self, const SpDocument *document)
{
  /* The player runs the selected scene, and sp_study_update() keeps that trace. */
  static const int offsets[] = { 1, -1 };

  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++)
    if (document->talk.selected + offsets[i] < sp_talk_count (document))
      {
        const SpDocument *scene = sp_talk_get (document, document->talk.selected + offsets[i]);
        SpSettings given = scene->settings;
        SpExperiment *experiment;

        given.extras = sp_figures_get_extras (scene);
        experiment = scene->model != NULL ? sp_experiment_new (scene->model, &given, NULL) : NULL;
        if (experiment != NULL)
          g_ptr_array_add (self->wanted, experiment);
        want_pins (self, scene->pins);
      }
}

void
sp_study_update (SpStudy *self, const SpDocument *document, const SpTrace *present)
{
  if (present != NULL && sp_trace_is_complete (present))
    g_ptr_array_add (self->traces, sp_trace_ref (present));
  g_array_unref (self->pins);
  self->pins = sp_pins_copy (document->pins);
  g_ptr_array_set_size (self->wanted, 0);
  want_pins (self, document->pins);
  want_scenes (self, document);
  if (sp_talk_count (document) > 0 && present != NULL && sp_trace_is_complete (present))
    g_ptr_array_add (self->wanted, sp_experiment_ref (present->experiment));
  take_stock (self);

  if (document->sweep != (self->asides.sweep != NULL ? self->asides.sweep->design : NULL))
    start_sweep (self, document->sweep);
}

const SpAsides *
sp_study_get_asides (SpStudy *self)
{
  return &self->asides;
}

void
sp_study_stop_sweep (SpStudy *self)
{
  if (self->timer == 0)
    return;
  sp_chore_cancel (self->sweeping);
  self->asides.sweep->is_stopped = TRUE;
  on_sweep_run (self, NULL, NULL, NULL);
}
