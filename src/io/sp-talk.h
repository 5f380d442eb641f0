/* A document's scenes. The document is the selected scene, so every change to it belongs to that
 * scene. */

#pragma once

#include "io/sp-document.h"

static inline guint
sp_talk_count (const SpDocument *document)
{
  return document->talk.scenes != NULL ? document->talk.scenes->len : 0;
}

/**
 * sp_talk_get:
 *
 * Returns: (transfer none): the scene at @index, which is @document itself if that is selected
 */
static inline const SpDocument *
sp_talk_get (const SpDocument *document, guint index)
{
  return index == document->talk.selected ? document
                                          : g_ptr_array_index (document->talk.scenes, index);
}

/* Makes @document the scene at @index, without storing it first. */
void sp_talk_load_scene (SpDocument *document, guint index);

/* Stores @document in its scene, and makes it the scene at @index. */
void sp_talk_select (SpDocument *document, guint index);

/* Inserts a duplicate after the selected scene, and selects it. A document without scenes becomes
 * the first one. */
gboolean sp_talk_add_scene (SpDocument *document, GError **error);

/* Inserts the scenes of @other, or @other itself if it has none, after the selected scene, and
 * selects the last of them. A document without scenes first becomes one, unless it is blank. */
gboolean sp_talk_insert (SpDocument *document, const SpDocument *other, GError **error);

/* Moves the selected scene to @index. */
void sp_talk_move (SpDocument *document, guint index);

/* Removes the selected scene, and selects its neighbour. The only scene stays, as a document
 * without a talk. */
void sp_talk_remove (SpDocument *document);
