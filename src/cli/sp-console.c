#include "cli/sp-console.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/sp-progress.h"
#include "core/sp-error.h"
#include "core/sp-memory.h"
#include "io/sp-file.h"
#include "io/sp-source.h"
#include "io/sp-talk.h"
#include "jobs/sp-export.h"

/* So many make a file of about 300 MB. */
static constexpr int MOST_RUNS_WRITTEN = 4096;

void
sp_say (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* A name from a file must not be able to steer the terminal. */
  for (char *c = message; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';

  /* Not g_printerr(), which turns names and quotation marks into "?" in the C locale. */
  fprintf (stderr, "stillpoint-cli: %s\n", message);
}

gboolean
sp_emit (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (GBytes) owned = contents;

  if (!sp_path_is_stdout (path))
    return sp_file_write (path, owned, error) || sp_file_blame (path, error);
  return sp_file_write_descriptor (STDOUT_FILENO, owned, error)
         || sp_file_blame (_ ("standard output"), error);
}

void
sp_suggest_option (GError **error)
{
  static const char *const options[] = {
    [SP_ERROR_UNNORMALIZED] = N_ ("--normalize rescales them"),
    [SP_ERROR_ENCODING] = N_ ("as in --encoding WINDOWS-1252 or --encoding UTF-16"),
    [SP_ERROR_TRANSPOSED] = N_ ("--transpose exchanges them"),
    [SP_ERROR_DEAD_END] = N_ ("or use --dead-ends stay, or --dead-ends restart"),
    [SP_ERROR_NO_START] = N_ ("give --start STATE,… or --start uniform"),
    [SP_ERROR_MISSING] = N_ ("fill it in, or give --missing zero"),
    [SP_ERROR_NO_LABEL] = N_ ("name one with --label"),
    [SP_ERROR_UNBOUNDED] = N_ ("give one with --set radius=R"),
  };
  const char *advice = (*error)->domain == SP_ERROR && options[(*error)->code] != NULL
                           ? _ (options[(*error)->code])
                           : NULL;
  g_autofree char *message = advice != NULL ? (*error)->message : NULL;

  if (advice != NULL)
    (*error)->message = g_strdup_printf ("%s (%s)", message, advice);
}

/* An output that is the source would replace the user's model with its results. */
static gboolean
check_output (const char *source, const char *path, GError **error)
{
  if (sp_path_is_stdout (path) || !sp_file_is_same (path, source))
    return TRUE;
  return sp_fail (error, _ ("this is the SOURCE too; write the result to another file"))
         || sp_file_blame (path, error);
}

void
sp_say_notes (const SpOptions *options, const GPtrArray *notes)
{
  g_autofree char *name = g_filename_display_name (options->source);

  for (guint i = 0; i < notes->len; i++)
    sp_say ("%s: %s", name, (char *) g_ptr_array_index (notes, i));
}

static gboolean
select_scene (SpDocument *document, int number, GError **error)
{
  if (number < 1 || number > (int) sp_talk_count (document))
    return sp_fail (error, _ ("there is no scene %d among the %u that it has"), number,
                    sp_talk_count (document));
  sp_talk_select (document, number - 1);
  return TRUE;
}

static void
note_late_changes (const SpDocument *document, GPtrArray *notes)
{
  SpSettings settings = sp_model_complete_settings (document->model, &document->settings);

  for (guint i = 0; i < settings.n_changes; i++)
    if ((double) settings.changes[i].step >= settings.value[SP_SETTING_STEPS])
      sp_note (notes, _ ("The run ends before %s changes."),
               sp_setting_info (settings.changes[i].setting)->key);
}

static void
note_idle_settings (const SpDocument *document, const SpSettings *before, GPtrArray *notes)
{
  SpSettings settings = sp_model_complete_settings (document->model, &document->settings);

  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    {
      double given = document->settings.value[setting];
      const char *reason = sp_settings_why_idle (&settings, setting);

      if (reason != NULL && !isnan (given) && given != before->value[setting])
        sp_note (notes, _ ("%s has no effect here. %s"), sp_setting_info (setting)->key, reason);
    }
}

static void
note_correction (const SpDocument *document, GPtrArray *notes)
{
  SpSettings settings = sp_model_complete_settings (document->model, &document->settings);
  const char *sentences[] = { sp_oracle_describe (sp_settings_get_oracle (&settings)),
                              sp_settings_describe_removed_correction (&settings) };

  for (gsize i = 0; i < G_N_ELEMENTS (sentences); i++)
    if (sentences[i] != NULL)
      sp_note (notes, "%s", sentences[i]);
}

SpDocument *
sp_open_source (const SpOptions *options, gboolean will_run, GError **error)
{
  SpImportOptions import = options->import;
  g_autoptr (SpOpened) opened = NULL;
  g_autofree char *name = g_filename_display_name (options->source);
  SpDocument *document;
  SpSettings before;

  for (gsize i = 0; options->overlays != NULL && options->overlays[i] != NULL; i++)
    if (!check_output (options->overlays[i], options->output, error))
      return NULL;
  if (!check_output (options->source, options->output, error)
      || !check_output (options->source, options->iterates, error)
      || !check_output (options->source, options->per_run, error)
      || !check_output (options->source, options->figure, error))
    return NULL;

  import.model_only = !will_run;
  import.scene = options->scene;
  opened = sp_source_open (options->source, &import, error);
  if (opened == NULL)
    {
      sp_suggest_option (error);
      return NULL;
    }

  document = opened->document;
  if (options->scene != 0 && !select_scene (document, options->scene, error))
    {
      sp_file_blame (options->source, error);
      return NULL;
    }
  before = document->settings;
  for (gsize i = 0; options->assignments != NULL && options->assignments[i] != NULL; i++)
    if (!sp_settings_assign (&document->settings, document->kind->name, options->assignments[i],
                             error))
      {
        g_prefix_error (error, "%s: --set: ", name);
        return NULL;
      }

  if (will_run)
    {
      gboolean is_blank;
      char *coverage =
          sp_model_describe_coverage (document->model, document->kind->error_metric, &is_blank);

      if (coverage != NULL)
        g_ptr_array_add (opened->notes, coverage);
      note_late_changes (document, opened->notes);
    }

  if (document->kind->list_notes != NULL)
    document->kind->list_notes (document->model, opened->notes);

  /* A varied setting may bring another into use. */
  if (will_run && options->variations == NULL)
    {
      note_idle_settings (document, &before, opened->notes);
      note_correction (document, opened->notes);
    }
  sp_say_notes (options, opened->notes);
  return g_steal_pointer (&opened->document);
}

gboolean
sp_emit_sheet (const SpOptions *options, SpSheet *sheet, const char *path, GError **error)
{
  return sp_look_apply (&options->look, sheet, error) && sp_export_write (sheet, path, error);
}

/* In bytes. A number takes up to 25 as text, and the buffer grows by doubling. */
static double
estimate_report_size (const SpOptions *options, const SpExperiment *experiment)
{
  double numbers_per_run =
      (options->iterates != NULL ? experiment->model->dimension : 0)
      + (options->per_run != NULL
             ? (double) SP_N_CHANNELS * fmin (SP_MAX_RECORDS, (double) experiment->steps + 1)
             : 0);

  return 2 * 25 * numbers_per_run * experiment->runs;
}

SpRun *
sp_simulate (const SpOptions *options, const SpDocument *document, GError **error)
{
  g_autoptr (SpExperiment) experiment =
      sp_experiment_new (document->model, &document->settings, error);
  const SpTrace *trace;
  g_autofree char *failures = NULL;
  SpRun *run;

  if (experiment == NULL)
    {
      sp_suggest_option (error);
      sp_file_blame (options->source, error);
      return NULL;
    }

  if (options->per_run != NULL && experiment->runs > MOST_RUNS_WRITTEN)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("--per-run writes up to %d runs, not %u"),
                   MOST_RUNS_WRITTEN, experiment->runs);
      return NULL;
    }

  if (!sp_memory_check (estimate_report_size (options, experiment), error))
    return NULL;

  run = sp_progress_run (experiment, options->threads,
                         options->per_run != NULL ? SP_DETAIL_EVERY_RUN : SP_DETAIL_USUAL);
  trace = sp_run_get_trace (run);
  failures = sp_record_describe_failures (&trace->records[trace->capacity - 1], experiment->runs);
  if (failures != NULL)
    sp_say ("%s", failures);
  return run;
}
