#include "app/sp-grip.h"

#include <math.h>

/* A click may slip by this many pixels. */
static constexpr int SLIP = 2;

struct SpGrip
{
  SpSession *session;
  const SpFigure *figure;
  SpExperiment *experiment; /* Every move starts from this one. */
  SpFrame frame;
  guint handle;
  SpPoint press;
  gboolean has_moved;
};

SpGrip *
sp_grip_new (SpSession *session, const SpFigure *figure, const SpFrame *frame, guint handle,
             SpPoint press)
{
  SpGrip self = { g_object_ref (session),
                  figure,
                  sp_experiment_ref (sp_session_get_trace (session)->experiment),
                  *frame,
                  handle,
                  press };

  sp_session_set_dragging (session, TRUE);
  return g_memdup2 (&self, sizeof self);
}

static SpPoint
to_data (const SpGrip *self, SpPoint offset)
{
  SpPoint share = sp_frame_locate (&self->frame,
                                   (SpPoint){ self->press.x + offset.x, self->press.y + offset.y });

  return (SpPoint){ sp_axis_value_at (&self->frame.axes[SP_X], share.x),
                    sp_axis_value_at (&self->frame.axes[SP_Y], share.y) };
}

void
sp_grip_move (SpGrip *self, SpPoint offset)
{
  g_autoptr (SpDocument) changed = NULL;

  self->has_moved |= hypot (offset.x, offset.y) > SLIP;
  if (!self->has_moved)
    return;

  changed = sp_document_copy (sp_session_get_document (self->session));
  sp_model_unref (changed->model);
  changed->model =
      self->figure->drag (self->experiment, self->handle, to_data (self, (SpPoint){ 0, 0 }),
                          to_data (self, offset), &changed->settings);
  sp_session_set_document (self->session, changed);
}

void
sp_grip_release (SpGrip *self)
{
  sp_session_set_dragging (self->session, FALSE);
  sp_experiment_unref (self->experiment);
  g_object_unref (self->session);
  g_free (self);
}
