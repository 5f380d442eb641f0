#include "app/sp-player.h"

#include <math.h>

#include "app/sp-simulation.h"

struct _SpPlayer
{
  GObject parent_instance;

  SpSimulation *simulation;
  SpPlayback *playback;
  double steps; /* Of the newest request. */
  guint record;
  gboolean is_stepping;
};

G_DEFINE_FINAL_TYPE (SpPlayer, sp_player, G_TYPE_OBJECT)

static guint moved_signal;

static void
follow_playhead (SpPlayer *self, gboolean trace_changed)
{
  const SpTrace *trace = sp_player_get_trace (self);
  guint record =
      trace != NULL
          ? sp_trace_find (trace,
                           sp_playback_get_step (self->playback, (double) trace->experiment->steps))
          : 0;

  sp_simulation_set_horizon (self->simulation,
                             sp_playback_get_playing (self->playback)
                                 ? INFINITY
                                 : sp_playback_get_step (self->playback, self->steps));
  if (record == self->record && !trace_changed)
    return;
  self->record = record;
  g_signal_emit (self, moved_signal, 0);
}

static void
on_playback_notify (SpPlayer *self)
{
  gboolean was_stepping = self->is_stepping;

  self->is_stepping = FALSE;
  follow_playhead (self, was_stepping);
}

static void
on_trace_changed (SpPlayer *self)
{
  follow_playhead (self, TRUE);
}

static void
sp_player_finalize (GObject *object)
{
  g_clear_object (&SP_PLAYER (object)->simulation);
  g_clear_object (&SP_PLAYER (object)->playback);
  G_OBJECT_CLASS (sp_player_parent_class)->finalize (object);
}

static void
sp_player_class_init (SpPlayerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_player_finalize;
  moved_signal = g_signal_new ("moved", SP_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
sp_player_init (SpPlayer *self)
{
  self->playback = sp_playback_new ();
  g_signal_connect_object (self->playback, "notify", G_CALLBACK (on_playback_notify), self,
                           G_CONNECT_SWAPPED);
  sp_player_reset (self);
}

SpPlayer *
sp_player_new (void)
{
  return g_object_new (SP_TYPE_PLAYER, NULL);
}

void
sp_player_reset (SpPlayer *self)
{
  g_clear_object (&self->simulation);
  self->simulation = sp_simulation_new ();
  self->record = 0;
  g_signal_connect_object (self->simulation, "changed", G_CALLBACK (on_trace_changed), self,
                           G_CONNECT_SWAPPED);
}

void
sp_player_request (SpPlayer *self, const SpExperiment *experiment, const SpTrace *known)
{
  self->steps = (double) experiment->steps;
  if (known == NULL || !sp_simulation_begin_with (self->simulation, known))
    sp_simulation_request (self->simulation, experiment);
  follow_playhead (self, FALSE);
}

SpPlayback *
sp_player_get_playback (SpPlayer *self)
{
  return self->playback;
}

const SpTrace *
sp_player_get_trace (SpPlayer *self)
{
  return sp_simulation_get_trace (self->simulation);
}

guint
sp_player_get_record (SpPlayer *self)
{
  return self->record;
}

guint64
sp_player_get_step (SpPlayer *self)
{
  const SpTrace *trace = sp_player_get_trace (self);

  return trace != NULL ? trace->records[self->record].step : 0;
}

void
sp_player_step (SpPlayer *self, int records)
{
  const SpTrace *trace = sp_player_get_trace (self);

  sp_playback_set_playing (self->playback, FALSE);
  if (trace != NULL)
    sp_playback_set_step (
        self->playback,
        (double) trace->records[CLAMP ((int) self->record + records, 0, (int) trace->capacity - 1)]
            .step,
        (double) trace->experiment->steps);
  self->is_stepping = TRUE;
  g_signal_emit (self, moved_signal, 0);
}

gboolean
sp_player_is_stepping (SpPlayer *self)
{
  return self->is_stepping;
}
