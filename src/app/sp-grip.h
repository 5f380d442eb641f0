/* The drag of one of a figure's handles. All of it is one step of the history, and the axes hold
 * still meanwhile. */
#pragma once

#include "app/sp-session.h"
#include "figures/sp-figure.h"
#include "plot/sp-frame.h"

typedef struct SpGrip SpGrip;

/* The session must have a trace. Points are in the frame's picture. */
SpGrip *sp_grip_new (SpSession *session, const SpFigure *figure, const SpFrame *frame, guint handle,
                     SpPoint press);
void sp_grip_move (SpGrip *self, SpPoint offset);
void sp_grip_release (SpGrip *self);
