#include "io/sp-tuning-json.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-error.h"
#include "io/sp-format.h"
#include "io/sp-settings-json.h"

/* The model of a pin or a sweep. Those that spell the same one share it again: `known` has each
 * spelling's model. */
static SpModel *
read_setup (json_t *object, const SpDocument *document, GHashTable *known, SpSettings *given,
            GError **error)
{
  json_t *spelling = sp_json_get (object, "model");
  g_autoptr (SpDocument) own = sp_document_new ();
  GHashTableIter iterator;
  gpointer key, model;

  if (!sp_settings_json_read (object, document->kind->name, given, error))
    return NULL;
  if (spelling == NULL && document->model != NULL)
    return sp_model_ref (document->model);

  g_hash_table_iter_init (&iterator, known);
  while (g_hash_table_iter_next (&iterator, &key, &model))
    if (json_equal (key, spelling))
      return sp_model_ref (model);
  if (!sp_format_find (document->kind->name, NULL)
           ->read_model (spelling, &(SpImportOptions){}, own, error))
    return NULL;
  g_hash_table_insert (known, spelling, sp_model_ref (own->model));
  return sp_model_ref (own->model);
}

static void
write_setup (const SpModel *model, const SpSettings *given, const SpDocument *document,
             SpJsonWriter *writer)
{
  g_autoptr (SpDocument) own = sp_document_new ();

  sp_settings_json_write (given, writer);
  if (sp_models_are_alike (model, document->model) && sp_document_is_finished (document))
    return;
  sp_document_take_model (own, sp_model_ref (model));
  sp_json_open (writer, "model", '{');
  sp_format_find (own->kind->name, NULL)->write_model (own, writer);
  sp_json_close (writer, '}');
}

/* Null is a blank. */
static gboolean
read_curve (json_t *list, const char *key, guint length, double *curve, GError **error)
{
  gboolean is_valid = json_is_array (list) && json_array_size (list) == length;

  for (guint i = 0; is_valid && i < length; i++)
    {
      json_t *entry = json_array_get (list, i);

      curve[i] = json_is_number (entry) ? json_number_value (entry) : NAN;
      is_valid = json_is_number (entry) || json_is_null (entry);
    }
  return is_valid || sp_fail (error, _ ("%s must be a list of %u numbers"), key, length);
}

static SpOverlay *
read_overlay (json_t *object, const SpKind *kind, GError **error)
{
  g_autoptr (SpOverlay) self =
      sp_overlay_new (NULL, json_array_size (sp_json_get (object, "step")));
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  g_ptr_array_add (keys, g_strdup ("name"));
  g_ptr_array_add (keys, g_strdup ("step"));
  g_ptr_array_add (keys, g_strdup ("diverged"));
  for (guint i = 0; i < kind->n_metrics * SP_N_CURVES; i++)
    {
      char *key =
          g_strconcat (kind->metrics[i / SP_N_CURVES], sp_curve_endings[i % SP_N_CURVES], NULL);
      double **curve = &self->curves[i / SP_N_CURVES][i % SP_N_CURVES];

      g_ptr_array_add (keys, key);
      if (sp_json_get (object, key) != NULL
          && !read_curve (sp_json_get (object, key), key, self->length,
                          *curve = g_new0 (double, self->length), error))
        return NULL;
    }

  if (!sp_json_check_object (object, "overlay", (const char *const *) keys->pdata, error)
      || !sp_json_read_string (sp_json_get (object, "name"), "name", &self->name, error)
      || !sp_json_read_flag (object, "diverged", &self->has_diverged, error)
      || !read_curve (sp_json_get (object, "step"), "step", self->length, self->steps, error))
    return NULL;
  return g_steal_pointer (&self);
}

static void
write_overlay (const SpOverlay *self, const SpKind *kind, SpJsonWriter *writer)
{
  sp_json_open (writer, "overlay", '{');
  sp_json_write_string (writer, "name", self->name);
  if (self->has_diverged)
    sp_json_write_boolean (writer, "diverged", TRUE);
  sp_json_write_vector (writer, "step", self->length, self->steps);
  for (guint metric = 0; metric < kind->n_metrics; metric++)
    for (SpCurve curve = 0; curve < SP_N_CURVES; curve++)
      if (self->curves[metric][curve] != NULL)
        {
          g_autofree char *key = g_strconcat (kind->metrics[metric], sp_curve_endings[curve], NULL);

          sp_json_write_vector (writer, key, self->length, self->curves[metric][curve]);
        }
  sp_json_close (writer, '}');
}

static gboolean
read_pin (json_t *object, SpDocument *document, GHashTable *known, GError **error)
{
  static const char *const run_keys[] = { "settings", "model", "hidden", NULL };
  static const char *const overlay_keys[] = { "overlay", "hidden", NULL };
  json_t *overlay = sp_json_get (object, "overlay");
  g_autoptr (SpModel) model = NULL;
  SpPin pin = {};
  SpSettings given;

  if (!sp_json_check_object (object, _ ("the pin"), overlay != NULL ? overlay_keys : run_keys,
                             error)
      || !sp_json_read_flag (object, "hidden", &pin.is_hidden, error))
    return FALSE;
  if (overlay != NULL)
    pin.overlay = read_overlay (overlay, document->kind, error);
  else
    model = read_setup (object, document, known, &given, error);
  if (model != NULL)
    pin.experiment = sp_experiment_new (model, &given, error);
  return (pin.overlay != NULL || pin.experiment != NULL)
         && sp_pins_add (document->pins, pin, error);
}

static gboolean
read_metric (json_t *named, SpDocument *document, GError **error)
{
  document->sweep_metric = document->kind->error_metric;
  return named == NULL
         || sp_kind_find_metric (document->kind,
                                 json_is_string (named) ? json_string_value (named) : "",
                                 &document->sweep_metric, error);
}

static gboolean
read_sweep (json_t *object, SpDocument *document, GHashTable *known, GError **error)
{
  static const char *const keys[] = { "vary", "metric", "steady", "settings", "model", NULL };

  g_autoptr (SpModel) model = NULL;
  g_auto (GStrv) texts = NULL;
  gboolean is_steady;
  SpSettings given;

  if (!sp_json_check_object (object, _ ("the sweep"), keys, error)
      || !sp_json_read_strings (sp_json_get (object, "vary"), "vary", &texts, error)
      || !sp_json_read_flag (object, "steady", &is_steady, error)
      || !read_metric (sp_json_get (object, "metric"), document, error))
    return FALSE;

  model = read_setup (object, document, known, &given, error);
  document->sweep =
      model != NULL ? sp_design_new (model, &given, (const char *const *) texts, is_steady, error)
                    : NULL;
  return document->sweep != NULL;
}

gboolean
sp_tuning_json_read (json_t *root, SpDocument *document, GError **error)
{
  g_autoptr (GHashTable) known =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) sp_model_unref);
  json_t *pins = sp_json_get (root, "pins");
  json_t *sweep = sp_json_get (root, "sweep");

  if (pins != NULL && !sp_json_check_array (pins, "pins", error))
    return FALSE;
  for (gsize i = 0; i < json_array_size (pins); i++)
    if (!read_pin (json_array_get (pins, i), document, known, error))
      {
        g_prefix_error (error, "pins[%zu]: ", i);
        return FALSE;
      }

  if (sweep == NULL || read_sweep (sweep, document, known, error))
    return TRUE;
  g_prefix_error (error, "sweep: ");
  return FALSE;
}

static void
write_pins (const SpDocument *document, SpJsonWriter *writer)
{
  sp_json_open (writer, "pins", '[');
  for (guint i = 0; i < document->pins->len; i++)
    {
      const SpPin *pin = sp_pins_get (document->pins, i);

      sp_json_open (writer, NULL, '{');
      if (pin->is_hidden)
        sp_json_write_boolean (writer, "hidden", TRUE);
      if (pin->overlay != NULL)
        write_overlay (pin->overlay, document->kind, writer);
      else
        write_setup (pin->experiment->model, &pin->experiment->given, document, writer);
      sp_json_close (writer, '}');
    }
  sp_json_close (writer, ']');
}

void
sp_tuning_json_write (const SpDocument *document, SpJsonWriter *writer)
{
  if (document->pins->len > 0)
    write_pins (document, writer);
  if (document->sweep == NULL)
    return;

  sp_json_open (writer, "sweep", '{');
  sp_json_write_strings (writer, "vary", document->sweep->texts);
  sp_json_write_string (writer, "metric", document->kind->metrics[document->sweep_metric]);
  sp_json_write_boolean (writer, "steady", document->sweep->is_steady);
  write_setup (document->sweep->model, &document->sweep->given, document, writer);
  sp_json_close (writer, '}');
}
