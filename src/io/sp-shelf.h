/* A private folder that holds one window's unsaved work. It is locked while its owner lives, so
 * one that can be locked was left by a crash. */

#pragma once

#include <glib.h>

typedef struct SpShelf SpShelf;

SpShelf *sp_shelf_new (GError **error);

/* One with work on it that nothing has locked, or NULL. */
SpShelf *sp_shelf_find_abandoned (void);

/* Of the experiment file. */
const char *sp_shelf_get_path (const SpShelf *self);

/* Leaves the work there, to be found again. */
void sp_shelf_free (SpShelf *self);

/* Removes the work too. */
void sp_shelf_discard (SpShelf *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpShelf, sp_shelf_free)
