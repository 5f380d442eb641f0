/* Numbers the states or actions that a file names. If all labels are whole numbers they are ordered
 * by value, and otherwise by first appearance. */
#pragma once

#include "mdp/sp-mdp-draft.h"

typedef struct SpLabels SpLabels;

SpLabels *sp_labels_new (void);
void sp_labels_free (SpLabels *self);

/* Returns a ticket for the label, which must outlive `self`. */
guint sp_labels_add (SpLabels *self, const char *label);

/* After the last label. Labels that are just 0, 1, 2, … give no names. */
SpNames sp_labels_finish (SpLabels *self);

/* After finishing. */
guint sp_labels_get_index (const SpLabels *self, guint ticket);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpLabels, sp_labels_free)
