#include "io/sp-formula-migration.h"

#include <glib/gi18n.h>

#include "descent/sp-formula-parser.h"
#include "io/sp-importer.h"

static gboolean
has_dimension (const char *formula, gsize dimension)
{
  g_autoptr (SpExpressions) expressions = sp_expressions_new ();
  SpParsed parsed;

  return sp_formula_parse (formula, expressions, &parsed, NULL) && parsed.dimension == dimension;
}

/* Double brackets keep the precedence of an implicit product, which a * would not. */
static void
migrate_model (json_t *model, GPtrArray *notes)
{
  const char *formula = json_string_value (json_object_get (model, "formula"));
  gsize dimension = json_array_size (json_object_get (model, "start"));
  g_autoptr (GRegex) product = NULL;
  g_autofree char *migrated = NULL;

  if (formula == NULL || dimension == 0 || has_dimension (formula, dimension))
    return;
  product = g_regex_new ("([xyzXYZ]\\s*)(\\([\\s\\d.eE+-]+\\))", 0, 0, NULL);
  migrated = g_regex_replace (product, formula, -1, 0, "\\1(\\2)", 0, NULL);
  if (migrated == NULL || !has_dimension (migrated, dimension))
    return;
  sp_note (notes,
           _ ("The length of model.start fits only if x(1) and the like are products, so the "
              "formula is read as “%s”. For coordinates, type it again."),
           migrated);
  json_object_set_new (model, "formula", json_string (migrated));
}

/* NOLINTBEGIN(misc-no-recursion): Jansson limits the depth of a document. */
void
sp_formula_migrate_products (json_t *node, GPtrArray *notes)
{
  static const char *const containers[] = { "talk", "scenes", "pins", "sweep" };

  migrate_model (json_object_get (node, "model"), notes);
  for (gsize i = 0; i < json_array_size (node); i++)
    sp_formula_migrate_products (json_array_get (node, i), notes);
  for (gsize i = 0; json_is_object (node) && i < G_N_ELEMENTS (containers); i++)
    sp_formula_migrate_products (json_object_get (node, containers[i]), notes);
}

/* NOLINTEND(misc-no-recursion) */
