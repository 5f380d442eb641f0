#include "io/sp-solution-json.h"

#include <locale.h>

#include "core/sp-theorem.h"
#include "io/sp-format.h"
#include "io/sp-json-writer.h"

/* Scripts read this, so its words are the same in every locale. */
static SpTheorem *
state_in_english (const SpModel *model, const SpSettings *settings)
{
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  locale_t before = uselocale (plain);
  SpTheorem *theorem = model->kind->state_theorem (model, settings);

  uselocale (before);
  freelocale (plain);
  return theorem;
}

static void
write_theorem (const SpModel *model, const SpSettings *settings, SpJsonWriter *writer)
{
  static const char *const verdicts[] = { [SP_HOLDS] = "holds",
                                          [SP_UNCHECKED] = "unchecked",
                                          [SP_FAILS] = "fails" };
  g_autoptr (SpTheorem) theorem = state_in_english (model, settings);

  sp_json_write_string (writer, "theorem", theorem->name);
  sp_json_open (writer, "assumptions", '[');
  for (guint i = 0; i < theorem->assumptions->len; i++)
    {
      const SpAssumption *assumption = sp_theorem_get (theorem, i);

      sp_json_open (writer, NULL, '{');
      sp_json_write_string (writer, "id", assumption->number);
      sp_json_write_string (writer, "name", assumption->name);
      sp_json_write_string (writer, "verdict", verdicts[assumption->standing]);
      sp_json_write_string (writer, "reason", assumption->reason);
      sp_json_close (writer, '}');
    }
  sp_json_close (writer, ']');
  if (theorem->warning != NULL)
    sp_json_write_string (writer, "theorem_warning", theorem->warning);
}

GBytes *
sp_document_solution_to_json (const SpDocument *self, GPtrArray *notes)
{
  const char *kind = self->kind->name;
  SpSettings settings = sp_model_complete_settings (self->model, &self->settings);
  SpJsonWriter *writer = sp_json_writer_new ();

  sp_json_write_string (writer, "kind", kind);
  sp_format_find (kind, NULL)->write_solution (self->model, &settings, writer, notes);
  write_theorem (self->model, &settings, writer);
  return sp_json_writer_finish (writer);
}
