/* Turns what is measured of each group into a trace's records. Threads may measure different groups
 * at once, and when all have done so, reduce different records at once. */
#pragma once

#include "engine/sp-companions.h"
#include "engine/sp-trace.h"

typedef struct SpRecorder SpRecorder;

/* It borrows both. */
SpRecorder *sp_recorder_new (SpTrace *trace, const SpCompanions *companions);
void sp_recorder_free (SpRecorder *self);

/* How many records in a row may be measured before they are reduced. */
guint sp_recorder_get_room (const SpRecorder *self);

/* One thread's room to measure in, for g_aligned_free(). */
SpLanes *sp_recorder_make_rows (const SpRecorder *self);

/* The group has that index, and stands at the record's step. */
void sp_recorder_measure (const SpRecorder *self, guint record, guint index, const SpGroup *group,
                          SpLanes *rows);
void sp_recorder_reduce (const SpRecorder *self, guint record);
