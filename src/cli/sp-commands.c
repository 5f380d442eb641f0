#include "cli/sp-commands.h"

#include <glib/gi18n.h>

#include "cli/sp-console.h"
#include "cli/sp-figure-commands.h"
#include "cli/sp-tuning-commands.h"
#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-csv.h"
#include "io/sp-document-json.h"
#include "io/sp-examples.h"
#include "io/sp-file.h"
#include "io/sp-solution-json.h"
#include "io/sp-source.h"
#include "jobs/sp-report.h"

static gboolean
list_examples (const SpOptions *options, GError **error)
{
  g_auto (GStrv) names = sp_examples_list ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *source = g_strconcat (SP_EXAMPLE_PREFIX, names[i], NULL);
      g_autoptr (SpOpened) opened = sp_source_open (source, NULL, error);

      if (opened == NULL)
        return FALSE;
      g_string_append_printf (text, "%-20s %-8s %s\n", names[i],
                              opened->document->talk.scenes != NULL ? "talk"
                                                                    : opened->document->kind->name,
                              sp_document_get_name (opened->document));
    }
  return sp_emit (options->output, g_string_free_to_bytes (g_steal_pointer (&text)), error);
}

static gboolean
list_settings (const SpOptions *options, GError **error)
{
  GString *csv = g_string_new ("key,kind,default,least,most,choices,meaning\n");

  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    {
      const SpSettingInfo *info = sp_setting_info (setting);
      g_autofree char *fallback = sp_setting_format (setting, info->fallback);

      g_string_append_printf (csv, "%s,%s,%s,", info->key, info->kind != NULL ? info->kind : "",
                              fallback);
      if (info->choices == NULL)
        g_string_append_printf (csv, "%s,%s,%s",
                                sp_number_format (sp_number_round (info->minimum, 1)).text,
                                sp_number_format (info->maximum).text,
                                info->type == SP_VALUE_REAL_OR_NONE ? "none" : "");
      for (guint i = 0; info->choices != NULL && info->choices[i].name != NULL; i++)
        g_string_append_printf (csv, "%s%s", i == 0 ? ",," : " ", info->choices[i].name);
      g_string_append_c (csv, ',');
      sp_csv_append_text (csv, _ (info->help));
      csv->str[csv->len - 1] = '\n';
    }
  return sp_emit (options->output, g_string_free_to_bytes (csv), error);
}

static gboolean
solve (const SpOptions *options, GError **error)
{
  g_autoptr (SpDocument) document = sp_open_source (options, FALSE, error);

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  if (document == NULL
      || !sp_emit (options->output, sp_document_solution_to_json (document, notes), error))
    return FALSE;
  sp_say_notes (options, notes);
  return TRUE;
}

/* A failed output, such as a closed pipe, must not lose the others. The first error is reported. */
static gboolean
run_and_report (const SpOptions *options, GError **error)
{
  g_autoptr (SpDocument) document = sp_open_source (options, TRUE, error);
  g_autoptr (SpRun) run = document != NULL ? sp_simulate (options, document, error) : NULL;
  gboolean is_written = TRUE;

  if (run == NULL)
    return FALSE;
  if (options->iterates != NULL)
    is_written = sp_emit (options->iterates, sp_report_iterates (run), error);
  if (options->per_run != NULL)
    is_written &= sp_emit (options->per_run, sp_report_runs (sp_run_get_trace (run)),
                           is_written ? error : NULL);
  return sp_emit (options->output, sp_report_records (sp_run_get_trace (run)),
                  is_written ? error : NULL)
         && is_written;
}

static gboolean
convert (const SpOptions *options, GError **error)
{
  gboolean is_list = sp_file_has_ending (options->output, ".csv");
  g_autoptr (SpDocument) document = NULL;
  const char *lost = NULL;

  if (!is_list && !sp_path_is_stdout (options->output)
      && !sp_file_has_ending (options->output, SP_FILE_SUFFIX))
    return sp_fail (error, _ ("the name must end in %s, or in .csv for a transition list"),
                    SP_FILE_SUFFIX)
           || sp_file_blame (options->output, error);
  document = sp_open_source (options, !is_list, error);
  if (document == NULL)
    return FALSE;
  if (is_list && document->draft == NULL)
    return sp_fail (error, _ ("only an MDP has a transition list"))
           || sp_file_blame (options->source, error);

  /* One scene that cannot run would make the whole talk unreadable. */
  if (!is_list && document->talk.scenes != NULL)
    {
      g_autoptr (SpExperiment) experiment =
          sp_experiment_new (document->model, &document->settings, error);

      if (experiment == NULL)
        return sp_file_blame (options->source, error);
    }
  if (!sp_emit (options->output,
                is_list ? sp_csv_from_draft (document->draft, &lost)
                        : sp_document_to_json (document),
                error))
    return FALSE;
  if (lost != NULL)
    sp_say ("%s", lost);
  return TRUE;
}

const SpCommand sp_commands[] = {
  { "examples", N_ ("List the examples"), 0, list_examples },
  { "settings", N_ ("List the settings with their defaults and ranges, as CSV"), 0, list_settings },
  { "solve", N_ ("Print the exact answers, as JSON"), SP_TAKES_SOURCE, solve },
  { "run", N_ ("Print statistics at the recorded steps, as CSV"),
    SP_TAKES_SOURCE | SP_TAKES_ITERATES, run_and_report },
  { "plot", N_ ("Draw the dashboard or one plot, as PNG, SVG or PDF, or write its numbers as CSV"),
    SP_TAKES_SOURCE | SP_TAKES_FIGURE | SP_TAKES_STILL, sp_command_plot },
  { "movie", N_ ("Film the playback or a varied setting, as MP4, WebM, GIF or PNG frames"),
    SP_TAKES_SOURCE | SP_TAKES_FIGURE | SP_TAKES_MOVIE, sp_command_movie },
  { "sweep", N_ ("Print the last statistics for each combination of settings, as CSV"),
    SP_TAKES_SOURCE | SP_TAKES_DESIGN | SP_TAKES_SWEEP, sp_command_sweep },
  { "best", N_ ("Search for the settings with the least error, and try them on a fresh seed"),
    SP_TAKES_SOURCE | SP_TAKES_DESIGN, sp_command_best },
  { "convert", N_ ("Save as an experiment file, or as a transition list"),
    SP_TAKES_SOURCE | SP_TAKES_RESULT, convert },
  { "reproduce", N_ ("Print the quasi-gradient paper’s tables beside simulated and exact values"),
    SP_TAKES_NOTHING, sp_command_reproduce },
  { NULL },
};
