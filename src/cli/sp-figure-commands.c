#include "cli/sp-figure-commands.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#include "cli/sp-console.h"
#include "cli/sp-progress.h"
#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-file.h"
#include "jobs/sp-encoder.h"
#include "jobs/sp-movie.h"
#include "jobs/sp-overlay-file.h"

static gboolean
check_shown (const SpOverlay *overlay, const SpDocument *document, const SpFigure *figure,
             GError **error)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  guint metric;

  for (guint i = sp_export_list_figures (document, figure, figures); i-- > 0;)
    if (figures[i]->compared != NULL
        && sp_kind_find_metric (document->kind, figures[i]->compared, &metric, NULL)
        && overlay->curves[metric][SP_CURVE_MEAN] != NULL)
      return TRUE;
  return sp_fail (error, _ ("%s: no plot here shows that against the step; choose one with --plot"),
                  overlay->name);
}

static gboolean
add_overlay (const SpOptions *options, const char *path, SpDocument *document,
             const SpFigure *figure, GError **error)
{
  g_autoptr (SpOverlay) overlay = NULL;
  g_autofree char *note = NULL;
  guint metric;

  if (!sp_options_find_metric (options, document->kind, &metric, error))
    return FALSE;
  overlay = sp_overlay_read (path, options->import.encoding, document->kind, metric, &note, error);
  if (overlay == NULL)
    {
      sp_suggest_option (error);
      return FALSE;
    }
  sp_say ("%s: %s", overlay->name, note);
  return check_shown (overlay, document, figure, error)
         && sp_pins_add (document->pins, (SpPin){ .overlay = g_steal_pointer (&overlay) }, error);
}

/* `figure` becomes NULL for the dashboard. */
static gboolean
prepare (const SpOptions *options, SpDocument *document, const SpFigure **figure, GError **error)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];

  *figure = options->plot != NULL ? sp_figures_find (document->kind, options->plot, error) : NULL;
  if (options->plot != NULL && *figure == NULL)
    return FALSE;
  if (*figure != NULL && !sp_figure_suits (*figure, document))
    return sp_fail (error, _ ("the plot “%s” needs a file that was saved with such a sweep"),
                    options->plot);
  for (gsize i = 0; options->overlays != NULL && options->overlays[i] != NULL; i++)
    if (!add_overlay (options, options->overlays[i], document, *figure, error))
      return FALSE;
  return sp_look_check (&options->look, sp_export_list_figures (document, *figure, figures), error);
}

gboolean
sp_command_plot (const SpOptions *options, GError **error)
{
  g_autoptr (SpDocument) document =
      sp_export_check_name (options->output, error) ? sp_open_source (options, TRUE, error) : NULL;
  g_autoptr (SpRun) run = NULL;
  g_autoptr (SpSheet) sheet = NULL;
  g_auto (SpAsides) asides = {};
  const SpFigure *figure;
  double step;

  if (document == NULL || !prepare (options, document, &figure, error))
    return FALSE;
  step = isnan (document->staging.playhead) ? INFINITY : document->staging.playhead;
  if (options->step != NULL && !(sp_number_parse (options->step, '.', &step) && step >= 0))
    return sp_fail (error, _ ("--step must be a number, from 0"));

  document->settings.extras = figure != NULL ? figure->needs : sp_figures_get_extras (document);
  run = sp_simulate (options, document, error);
  if (run == NULL)
    return FALSE;
  asides = sp_export_find_asides (document, figure, &(SpRunOptions){ .threads = options->threads });
  sheet = sp_export_make_sheet (&(SpMoment){ sp_run_get_trace (run), document, &asides,
                                             sp_trace_find (sp_run_get_trace (run), step) },
                                figure);
  return sp_emit_sheet (options, sheet, options->output, error);
}

typedef struct
{
  SpMovie movie;
  const char *path;
  SpRunOptions options;
  GError **error;
  _Atomic gboolean has_ended;
} Making;

static gpointer
make_movie (gpointer data)
{
  Making *self = data;
  gboolean is_made = sp_movie_write (&self->movie, self->path, &self->options, self->error);

  self->has_ended = TRUE;
  g_main_context_wakeup (NULL);
  return GINT_TO_POINTER (is_made);
}

static gboolean
cancel (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

/* On another thread, so that an interrupt can cancel it and leave nothing behind. */
static gboolean
make_interruptibly (Making *self)
{
  guint handlers[] = { g_unix_signal_add (SIGINT, cancel, self->options.cancellable),
                       g_unix_signal_add (SIGTERM, cancel, self->options.cancellable),
                       g_unix_signal_add (SIGHUP, cancel, self->options.cancellable) };
  GThread *thread = g_thread_new ("movie", make_movie, self);

  while (!self->has_ended)
    g_main_context_iteration (NULL, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (handlers); i++)
    g_source_remove (handlers[i]);
  return GPOINTER_TO_INT (g_thread_join (thread));
}

gboolean
sp_command_movie (const SpOptions *options, GError **error)
{
  g_autoptr (SpDocument) document =
      sp_encoder_check (options->output, error) || sp_file_blame (options->output, error)
          ? sp_open_source (options, TRUE, error)
          : NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  SpProgress progress;
  Making making = { { document, NULL, &options->look,
                      options->variations != NULL ? options->variations[0] : NULL, options->seconds,
                      sp_progress_show, &progress },
                    options->output,
                    { options->threads, .cancellable = cancellable },
                    error };
  gboolean is_made;

  if (document == NULL || !prepare (options, document, &making.movie.figure, error))
    return FALSE;
  sp_progress_begin (&progress, 1, options->threads);
  is_made = make_interruptibly (&making);
  sp_progress_end (&progress);
  return is_made;
}
