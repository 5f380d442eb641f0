#include "io/sp-document-json.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/sp-error.h"
#include "core/sp-memory.h"
#include "core/sp-number.h"
#include "core/sp-theorem.h"
#include "descent/sp-descent.h"
#include "io/sp-format.h"
#include "io/sp-formula-migration.h"
#include "io/sp-importer.h"
#include "io/sp-settings-json.h"
#include "io/sp-talk.h"
#include "io/sp-tuning-json.h"

static constexpr double MOST_SCENE_BYTES = 2e9;

#define EXPERIMENT_KEYS                                                                            \
  "kind", "title", "description", "model", "settings", "plots", "tiles", "sliders", "playhead",    \
      "pins", "sweep", "unfinished_formula"

static gboolean
check_format (json_t *root, GError **error)
{
  json_t *format = sp_json_get (root, "format");

  if (json_number_value (format) > SP_FILE_FORMAT)
    return sp_fail (error,
                    _ ("format is %g, which needs a later Stillpoint; this one reads format %d"),
                    json_number_value (format), SP_FILE_FORMAT);
  if (json_number_value (format) != SP_FILE_FORMAT)
    return sp_fail (error, _ ("format must be given, as the number %d"), SP_FILE_FORMAT);
  return TRUE;
}

/* The member is a whole number in that range, or absent, and then `number` stays as it is. */
static gboolean
read_whole (json_t *object, const char *key, double least, double most, double *number,
            GError **error)
{
  json_t *value = sp_json_get (object, key);

  if (value == NULL)
    return TRUE;
  *number = json_number_value (value);
  return (json_is_number (value) && *number >= least && *number <= most
          && *number == floor (*number))
         || sp_fail (error, _ ("%s must be a whole number from %g to %g"), key, least, most);
}

static gboolean
read_sliders (json_t *list, SpStaging *staging, GError **error)
{
  g_auto (GStrv) keys = NULL;

  if (list == NULL)
    return TRUE;
  if (!sp_json_read_strings (list, "sliders", &keys, error))
    return FALSE;
  for (gsize i = 0; keys[i] != NULL; i++)
    {
      SpSetting setting;

      if (!sp_setting_find (keys[i], "", &setting, NULL) || !sp_setting_has_slider (setting))
        return sp_fail (error, _ ("sliders has “%s”, but may have: b, eta, sigma2, radius"),
                        keys[i]);
      staging->sliders |= (guint64) 1 << setting;
    }
  return TRUE;
}

static gboolean
read_presentation (json_t *root, SpDocument *document, GError **error)
{
  json_t *title = sp_json_get (root, "title");
  json_t *description = sp_json_get (root, "description");
  json_t *plots = sp_json_get (root, "plots");
  double n_tiles = document->n_tiles;

  if (!read_whole (root, "tiles", 1, SP_DASHBOARD_SIZE, &n_tiles, NULL) || n_tiles == 3)
    return sp_fail (error, _ ("tiles must be 1, 2 or 4"));
  document->n_tiles = (guint) n_tiles;
  return (title == NULL || sp_json_read_string (title, "title", &document->title, error))
         && (description == NULL
             || sp_json_read_string (description, "description", &document->description, error))
         && (plots == NULL || sp_json_read_strings (plots, "plots", &document->plots, error))
         && read_sliders (sp_json_get (root, "sliders"), &document->staging, error)
         && read_whole (root, "playhead", 0, sp_setting_info (SP_SETTING_STEPS)->maximum,
                        &document->staging.playhead, error);
}

/* A model may be that of one of `scenes`, which may be NULL. */
static gboolean
read_model (json_t *object, const SpFormat *format, const GPtrArray *scenes,
            const SpImportOptions *options, SpDocument *document, GError **error)
{
  static const char *const keys[] = { "scene", NULL };
  const SpDocument *lender;
  double number = 1;

  if (scenes == NULL || sp_json_get (object, "scene") == NULL)
    return format->read_model (object, options, document, error);
  if (!sp_json_check_object (object, "model", keys, error)
      || !read_whole (object, "scene", 1, scenes->len, &number, error))
    return FALSE;

  lender = g_ptr_array_index (scenes, (guint) number - 1);
  if (lender->kind != format->kind)
    return sp_fail (error, _ ("scene %g has a model of another kind"), number);
  if (!sp_document_is_finished (lender))
    return sp_fail (error, _ ("scene %g has an unfinished model, which cannot be shared"), number);
  return sp_document_take_model (document, sp_model_ref (lender->model));
}

/* Only the window can complete it. The command must not run the earlier model in its place. */
static gboolean
read_unfinished_formula (json_t *object, const SpImportOptions *options, SpDocument *document,
                         GError **error)
{
  json_t *text = sp_json_get (object, "unfinished_formula");

  if (text == NULL)
    return TRUE;
  if (!sp_json_read_string (text, "unfinished_formula", &document->unfinished_formula, error))
    return FALSE;
  if (document->kind != &sp_descent_kind)
    return sp_fail (error, _ ("unfinished_formula requires the kind “descent”"));
  return options->keep_unfinished
         || sp_fail (
             error,
             _ ("unfinished_formula holds a formula that could not be applied; correct it in "
                "the window, or remove that key to use the last valid model"));
}

static gboolean
read_experiment (json_t *object, const GPtrArray *scenes, const SpImportOptions *options,
                 SpDocument *document, GError **error)
{
  g_autofree char *kind = NULL;
  const SpFormat *format = sp_json_read_string (sp_json_get (object, "kind"), "kind", &kind, error)
                               ? sp_format_find (kind, error)
                               : NULL;

  return format != NULL && read_presentation (object, document, error)
         && sp_settings_json_read (object, kind, &document->settings, error)
         && read_model (sp_json_get (object, "model"), format, scenes, options, document, error)
         && read_unfinished_formula (object, options, document, error)
         && sp_tuning_json_read (object, document, error);
}

/* A scene must run, or a talk would stop at it. The exception is unfinished work, if that is kept.
 */
static gboolean
read_scene (json_t *object, const SpImportOptions *options, GPtrArray *scenes, GError **error)
{
  static const char *const keys[] = { EXPERIMENT_KEYS, NULL };
  g_autoptr (SpDocument) scene = sp_document_new ();
  g_autoptr (SpExperiment) experiment = NULL;
  gboolean is_valid =
      sp_json_check_object (object, _ ("the scene"), keys, error)
      && read_experiment (object, scenes->len > 0 ? scenes : NULL, options, scene, error);

  if (is_valid && (scene->draft == NULL || !options->keep_unfinished))
    {
      experiment = sp_experiment_new (scene->model, &scene->settings, error);
      is_valid = experiment != NULL;
    }
  if (is_valid)
    g_ptr_array_add (scenes, g_steal_pointer (&scene));
  else
    g_prefix_error (error, _ ("scene %u: "), scenes->len + 1);
  return is_valid;
}

/* A few words of a scene can generate a large model. */
static gboolean
check_room (const GPtrArray *scenes, GError **error)
{
  g_autoptr (GHashTable) models = g_hash_table_new (NULL, NULL);
  double size = 0;

  for (guint i = 0; i < scenes->len; i++)
    {
      SpModel *model = ((SpDocument *) g_ptr_array_index (scenes, i))->model;

      size += model != NULL && g_hash_table_add (models, model) ? (double) model->size : 0;
    }
  return size <= fmin (MOST_SCENE_BYTES, sp_memory_get_limit () / 2)
         || sp_fail (error,
                     _ ("the models of the first %u scenes take %.2g GB of memory, which is too "
                        "much for a talk"),
                     scenes->len, size / 1e9);
}

static gboolean
read_talk (json_t *object, const SpImportOptions *options, SpTalk *talk, GError **error)
{
  static const char *const keys[] = { "title", "scenes", "scene", NULL };
  json_t *title = sp_json_get (object, "title");
  json_t *list = sp_json_get (object, "scenes");
  gsize count = json_array_size (list);
  double selected = 1;

  if (!sp_json_check_object (object, "talk", keys, error)
      || (title != NULL && !sp_json_read_string (title, "title", &talk->title, error)))
    return FALSE;

  /* One more is allowed for the scene that append_working_copy() may once have added. */
  if (count == 0 || count > SP_MAX_SCENES + 1)
    return sp_fail (error, _ ("a talk needs a list of 1 to %d scenes"), SP_MAX_SCENES);
  if (!read_whole (object, "scene", 1, (double) count, &selected, error))
    return FALSE;

  talk->selected = (guint) selected - 1;
  talk->scenes = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_document_free);
  for (gsize i = 0; i < count; i++)
    {
      gboolean is_used = (double) i + 1 == (options->scene != 0 ? options->scene : selected);
      SpImportOptions scene_options = { .normalize = options->normalize,
                                        .keep_unfinished = options->keep_unfinished || !is_used };

      if (!read_scene (json_array_get (list, i), &scene_options, talk->scenes, error)
          || !check_room (talk->scenes, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
recognizes (const char *text)
{
  return text[strspn (text, " \t\r\n")] == '{';
}

/* Jansson makes a node of every value, and a table of every list or object. */
static json_t *
parse (const char *text, GError **error)
{
  static const guint16 costs[256] = {
    [','] = 56, [':'] = 96, ['"'] = 24, ['['] = 160, ['{'] = 280
  };
  g_autofree char *cause = NULL;
  json_error_t failure;
  guint64 size = 0;
  json_t *root;

  for (const char *c = text; *c != '\0'; c++)
    size += 2 + costs[(guchar) *c];
  if (!sp_memory_check ((double) size, error))
    return NULL;

  root = json_loads (text, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &failure);
  if (root != NULL)
    return root;
  cause = g_utf8_make_valid (failure.text, -1);
  g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("line %d, column %d: %s"), failure.line,
               failure.column, cause);
  return NULL;
}

/* An experiment beside a talk is a changed copy of one of its scenes. It becomes the last scene, so
 * that the others keep their numbers. */
static gboolean
append_working_copy (json_t *root, const SpImportOptions *options, SpTalk *talk, GPtrArray *notes,
                     GError **error)
{
  g_autoptr (SpDocument) scene = sp_document_new ();

  if (talk->scenes->len > SP_MAX_SCENES)
    return sp_fail (error, _ ("a talk needs a list of 1 to %d scenes"), SP_MAX_SCENES);
  if (!read_experiment (root, talk->scenes, options, scene, error))
    return FALSE;
  sp_note (notes, _ ("The changed copy of scene %u is now scene %u."), talk->selected + 1,
           talk->scenes->len + 1);
  talk->selected = talk->scenes->len;
  g_ptr_array_add (talk->scenes, g_steal_pointer (&scene));
  return TRUE;
}

static gboolean
read_document (const char *text, const SpImportOptions *options, SpDocument *document,
               GPtrArray *notes, GError **error)
{
  static const char *const keys[] = { "format", EXPERIMENT_KEYS, "talk", NULL };
  g_autoptr (json_t) root = parse (text, error);
  json_t *talk = sp_json_get (root, "talk");

  if (root == NULL || !check_format (root, error)
      || !sp_json_check_object (root, _ ("the file"), keys, error))
    return FALSE;
  sp_formula_migrate_products (root, notes);
  if (talk == NULL)
    return read_experiment (root, NULL, options, document, error);

  if (!read_talk (talk, options, &document->talk, error)
      || (json_object_size (root) > 2
          && !append_working_copy (root, options, &document->talk, notes, error)))
    return FALSE;
  sp_talk_load_scene (document, document->talk.selected);
  return TRUE;
}

const SpImporter sp_experiment_importer = { recognizes, read_document };

static void
write_presentation (const SpDocument *self, SpJsonWriter *writer)
{
  const char *sliders[SP_N_SETTINGS + 1] = {};
  guint count = 0;

  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (self->staging.sliders >> setting & 1)
      sliders[count++] = sp_setting_info (setting)->key;

  if (self->plots != NULL)
    sp_json_write_strings (writer, "plots", self->plots);
  if (self->n_tiles < SP_DASHBOARD_SIZE)
    sp_json_write_number (writer, "tiles", self->n_tiles);
  if (count > 0)
    sp_json_write_strings (writer, "sliders", (char *const *) sliders);
  if (!isnan (self->staging.playhead))
    sp_json_write_number (writer, "playhead", self->staging.playhead);
}

/* Its model is spelled out unless one of the talk's first `n_earlier` scenes has the same. */
static void
write_experiment (const SpDocument *self, const SpDocument *talk, guint n_earlier,
                  SpJsonWriter *writer)
{
  gboolean is_finished = sp_document_is_finished (self);
  guint lender = 0;

  sp_json_write_string (writer, "kind", self->kind->name);
  if (self->title != NULL)
    sp_json_write_string (writer, "title", self->title);
  if (self->description != NULL)
    sp_json_write_string (writer, "description", self->description);
  sp_settings_json_write (&self->settings, writer);
  write_presentation (self, writer);

  while (lender < n_earlier
         && (sp_talk_get (talk, lender)->model != self->model
             || sp_talk_get (talk, lender)->draft != self->draft || !is_finished))
    lender++;
  sp_json_open (writer, "model", '{');
  if (lender < n_earlier)
    sp_json_write_number (writer, "scene", lender + 1);
  else
    sp_format_find (self->kind->name, NULL)->write_model (self, writer);
  sp_json_close (writer, '}');
  if (self->unfinished_formula != NULL)
    sp_json_write_string (writer, "unfinished_formula", self->unfinished_formula);
  sp_tuning_json_write (self, writer);
}

static void
write_talk (const SpDocument *self, SpJsonWriter *writer)
{
  sp_json_open (writer, "talk", '{');
  if (self->talk.title != NULL)
    sp_json_write_string (writer, "title", self->talk.title);
  if (self->talk.selected > 0)
    sp_json_write_number (writer, "scene", self->talk.selected + 1);
  sp_json_open (writer, "scenes", '[');
  for (guint i = 0; i < sp_talk_count (self); i++)
    {
      sp_json_open (writer, NULL, '{');
      write_experiment (sp_talk_get (self, i), self, i, writer);
      sp_json_close (writer, '}');
    }
  sp_json_close (writer, ']');
  sp_json_close (writer, '}');
}

GBytes *
sp_document_to_json (const SpDocument *self)
{
  SpJsonWriter *writer = sp_json_writer_new ();

  sp_json_write_number (writer, "format", SP_FILE_FORMAT);
  if (sp_talk_count (self) > 0)
    write_talk (self, writer);
  else
    write_experiment (self, self, 0, writer);
  return sp_json_writer_finish (writer);
}
