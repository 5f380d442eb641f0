#include "io/sp-talk.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"

static SpDocument *
copy_without_talk (const SpDocument *document)
{
  SpDocument *scene = sp_document_copy (document);

  g_clear_pointer (&scene->talk.scenes, g_ptr_array_unref);
  g_free (scene->talk.title);
  scene->talk = (SpTalk){};
  return scene;
}

/* Gives @document an unshared array of scenes, in which the selected one is up to date. */
static GPtrArray *
detach_scenes (SpDocument *document)
{
  GPtrArray *scenes = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_document_free);

  for (guint i = 0; i < sp_talk_count (document); i++)
    g_ptr_array_add (scenes, copy_without_talk (sp_talk_get (document, i)));
  g_clear_pointer (&document->talk.scenes, g_ptr_array_unref);
  return document->talk.scenes = scenes;
}

void
sp_talk_load_scene (SpDocument *document, guint index)
{
  g_autoptr (SpDocument) scene = sp_document_copy (document->talk.scenes->pdata[index]);

  scene->talk = document->talk;
  scene->talk.selected = index;
  document->talk = (SpTalk){};
  sp_document_swap (document, scene);
}

static gboolean
check_scene_count (guint scene_count, GError **error)
{
  return scene_count <= SP_MAX_SCENES
         || sp_fail (error, _ ("a talk may have up to %d scenes"), SP_MAX_SCENES);
}

void
sp_talk_select (SpDocument *document, guint index)
{
  detach_scenes (document);
  sp_talk_load_scene (document, index);
}

gboolean
sp_talk_add_scene (SpDocument *document, GError **error)
{
  guint index = MIN (document->talk.selected + 1, sp_talk_count (document));

  if (!check_scene_count (sp_talk_count (document) + 1, error))
    return FALSE;
  g_ptr_array_insert (detach_scenes (document), (int) index, copy_without_talk (document));
  document->talk.selected = index;
  return TRUE;
}

gboolean
sp_talk_insert (SpDocument *document, const SpDocument *other, GError **error)
{
  gboolean is_blank = document->draft != NULL && document->draft->transitions->len == 0;
  guint own_count = MAX (sp_talk_count (document), is_blank ? 0U : 1U);
  guint added_count = MAX (sp_talk_count (other), 1);
  guint first = MIN (document->talk.selected + 1, own_count);
  GPtrArray *scenes;

  if (!check_scene_count (own_count + added_count, error))
    return FALSE;
  scenes = detach_scenes (document);
  if (scenes->len < own_count)
    g_ptr_array_add (scenes, copy_without_talk (document));
  for (guint i = 0; i < added_count; i++)
    g_ptr_array_insert (scenes, (int) (first + i), copy_without_talk (sp_talk_get (other, i)));
  sp_talk_load_scene (document, first + added_count - 1);
  return TRUE;
}

void
sp_talk_move (SpDocument *document, guint index)
{
  GPtrArray *scenes = detach_scenes (document);

  g_ptr_array_insert (scenes, (int) index,
                      g_ptr_array_steal_index (scenes, document->talk.selected));
  document->talk.selected = index;
}

void
sp_talk_remove (SpDocument *document)
{
  GPtrArray *scenes = detach_scenes (document);

  g_ptr_array_remove_index (scenes, document->talk.selected);
  if (scenes->len > 0)
    {
      sp_talk_load_scene (document, MIN (document->talk.selected, scenes->len - 1));
      return;
    }
  g_clear_pointer (&document->talk.scenes, g_ptr_array_unref);
  g_clear_pointer (&document->talk.title, g_free);
}
