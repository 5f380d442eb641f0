#include "app/sp-playback.h"

#include <math.h>

static constexpr int SECONDS_A_RUN = 15;
static constexpr int USUAL_SPEED = 2;

const double sp_playback_speeds[SP_N_SPEEDS] = { 0.25, 0.5, 1, 2, 4, 8 };

struct _SpPlayback
{
  GObject parent_instance;
  double position;
  gboolean playing;
  guint speed;
};

G_DEFINE_FINAL_TYPE (SpPlayback, sp_playback, G_TYPE_OBJECT)

enum
{
  PROP_POSITION = 1,
  PROP_PLAYING,
  PROP_SPEED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
sp_playback_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SpPlayback *self = SP_PLAYBACK (object);

  if (id == PROP_POSITION)
    g_value_set_double (value, self->position);
  else if (id == PROP_PLAYING)
    g_value_set_boolean (value, self->playing);
  else
    g_value_set_uint (value, self->speed);
}

static void
sp_playback_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SpPlayback *self = SP_PLAYBACK (object);

  if (id == PROP_POSITION)
    sp_playback_set_position (self, g_value_get_double (value));
  else if (id == PROP_PLAYING)
    sp_playback_set_playing (self, g_value_get_boolean (value));
  else
    sp_playback_change_speed (self, (int) g_value_get_uint (value) - (int) self->speed);
}

static void
sp_playback_class_init (SpPlaybackClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  object_class->get_property = sp_playback_get_property;
  object_class->set_property = sp_playback_set_property;

  properties[PROP_POSITION] = g_param_spec_double ("position", NULL, NULL, 0, 1, 0, flags);
  properties[PROP_PLAYING] = g_param_spec_boolean ("playing", NULL, NULL, FALSE, flags);
  properties[PROP_SPEED] =
      g_param_spec_uint ("speed", NULL, NULL, 0, SP_N_SPEEDS - 1, USUAL_SPEED, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
sp_playback_init (SpPlayback *self)
{
  self->speed = USUAL_SPEED;
}

SpPlayback *
sp_playback_new (void)
{
  return g_object_new (SP_TYPE_PLAYBACK, NULL);
}

gboolean
sp_playback_get_playing (SpPlayback *self)
{
  return self->playing;
}

void
sp_playback_set_playing (SpPlayback *self, gboolean playing)
{
  if (self->playing == playing)
    return;

  if (playing && self->position == 1)
    sp_playback_set_position (self, 0);
  self->playing = playing;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PLAYING]);
}

void
sp_playback_set_position (SpPlayback *self, double position)
{
  position = CLAMP (position, 0, 1);
  if (self->position == position)
    return;

  self->position = position;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_POSITION]);
}

void
sp_playback_change_speed (SpPlayback *self, int notches)
{
  guint speed = CLAMP ((int) self->speed + notches, 0, SP_N_SPEEDS - 1);

  if (self->speed == speed)
    return;

  self->speed = speed;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SPEED]);
}

double
sp_playback_get_step (SpPlayback *self, double steps)
{
  return round (expm1 (self->position * log1p (steps)));
}

void
sp_playback_set_step (SpPlayback *self, double step, double steps)
{
  sp_playback_set_position (self, log1p (step) / log1p (steps));
}

void
sp_playback_advance (SpPlayback *self, double seconds)
{
  sp_playback_set_position (self, self->position
                                      + seconds * sp_playback_speeds[self->speed] / SECONDS_A_RUN);
  if (self->position == 1)
    sp_playback_set_playing (self, FALSE);
}
