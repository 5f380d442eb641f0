#include <glib/gi18n.h>
#include <math.h>

#include "io/sp-format.h"
#include "io/sp-mdp-json.h"
#include "mdp/sp-mdp-faults.h"
#include "mdp/sp-mdp-generators.h"
#include "mdp/sp-mdp-optimum.h"
#include "mdp/sp-td.h"

/* NULL unless the draft is one that runs. */
static SpModel *
solve_quietly (const SpMdpDraft *draft)
{
  g_autoptr (SpModel) model = sp_mdp_new (draft, NULL, NULL);

  return model != NULL && sp_mdp_check_gain (sp_mdp_from_model (model), NULL)
             ? g_steal_pointer (&model)
             : NULL;
}

static gboolean
read_unfinished (json_t *object, const SpMdpDraft *draft, SpDocument *document, GError **error)
{
  json_t *earlier = sp_json_get (object, SP_LAST_VALID_KEY);
  g_autoptr (SpMdpDraft) last_valid = NULL;

  document->kind = &sp_mdp_kind;
  document->draft = sp_mdp_draft_ref (draft);
  document->model = solve_quietly (draft);
  if (document->model != NULL || earlier == NULL)
    return TRUE;

  last_valid = sp_mdp_json_read (earlier, error);
  if (last_valid != NULL)
    document->model = solve_quietly (last_valid);
  else
    g_prefix_error (error, SP_LAST_VALID_KEY ": ");
  return last_valid != NULL;
}

static gboolean
read_model (json_t *object, const SpImportOptions *options, SpDocument *document, GError **error)
{
  g_autoptr (SpMdpDraft) draft = sp_mdp_json_read (object, error);
  guint culprit;

  if (draft == NULL)
    return FALSE;
  if (options->normalize)
    sp_mdp_draft_normalize (draft);
  if (options->keep_unfinished)
    return read_unfinished (object, draft, document, error);
  return sp_document_take_model (document, sp_mdp_new (draft, &culprit, error))
         || (culprit != SP_NONE && sp_mdp_json_blame (culprit, error));
}

static void
write_model (const SpDocument *document, SpJsonWriter *writer)
{
  sp_mdp_json_write (document->draft, writer);
  if (document->model == NULL || sp_document_is_finished (document))
    return;

  sp_json_open (writer, SP_LAST_VALID_KEY, '{');
  sp_mdp_json_write (document->last_valid != NULL ? document->last_valid
                                                  : sp_mdp_from_model (document->model)->draft,
                     writer);
  sp_json_close (writer, '}');
}

static void
write_optimum (const SpMdp *mdp, SpJsonWriter *writer, GPtrArray *notes)
{
  guint n = mdp->model.dimension;
  g_autoptr (GError) error = NULL;
  g_autofree SpMdpOptimum *optimum = sp_mdp_optimum_find (mdp, NULL, &error);
  g_autofree double *actions = optimum != NULL ? g_new0 (double, n) : NULL;

  if (optimum == NULL)
    sp_note (notes, _ ("The optimal gain was not found: %s."), error->message);
  for (guint s = 0; optimum != NULL && s < n; s++)
    actions[s] = optimum->actions[s];
  sp_json_write_number (writer, "optimal_gain", optimum != NULL ? optimum->gain : NAN);
  sp_json_write_vector (writer, "optimal_policy", n, actions);
}

static void
write_solution (const SpModel *model, const SpSettings *settings, SpJsonWriter *writer,
                GPtrArray *notes)
{
  const SpMdp *mdp = sp_mdp_from_model (model);
  g_autoptr (SpFixedPoints) target =
      sp_mdp_check_gain (mdp, NULL) ? sp_mdp_dup_fixed_points (mdp, sp_td_get_discount (settings))
                                    : NULL;

  sp_json_write_number (writer, "states", model->dimension);
  sp_json_write_number (writer, "actions", mdp->draft->actions.count);
  sp_json_write_boolean (writer, "irreducible", mdp->classes->irreducible);
  sp_json_write_number (writer, "period", target != NULL ? (double) mdp->classes->period : NAN);
  sp_json_write_number (writer, "recurrent_classes", mdp->classes->n_recurrent);
  sp_json_write_number (writer, "gain", mdp->gain);
  sp_json_write_number (writer, "least_radius", target != NULL ? target->least_radius : NAN);
  sp_json_write_vector (writer, "stationary", model->dimension, mdp->stationary);
  sp_json_write_vector (writer, "values", model->dimension, target != NULL ? target->values : NULL);
  write_optimum (mdp, writer, notes);
}

const SpFormat sp_mdp_format = { &sp_mdp_kind, sp_mdp_generators, read_model, write_model,
                                 write_solution };
