#include "jobs/sp-movie.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "core/sp-number.h"
#include "io/sp-file.h"
#include "jobs/sp-encoder.h"

static constexpr int LONGEST_MOVIE = 600;

/* The axes of a varied setting's movie hold all that they would at this many of its values. */
static constexpr int SCOUTS = 5;

/* But for values at which they would be this many times as long as at the tightest: that is a
 * blow-up. */
static constexpr int MOST_STRETCH = 4;

typedef struct
{
  const SpMovie *movie;
  const SpRunOptions *options;
  SpEncoder *encoder;
  SpAsides asides;
  guint n_frames;
  guint n_done;
  SpAxis held[SP_DASHBOARD_SIZE][2]; /* Zeros where an axis is free. */
} Making;

/* The design may be NULL. */
static SpTrace *
run (const Making *self, const SpDesign *design, guint point, GError **error)
{
  const SpMovie *movie = self->movie;
  SpSettings given =
      design != NULL ? sp_design_get_settings (design, point) : movie->document->settings;
  g_autoptr (SpExperiment) experiment = NULL;
  SpTrace *trace;

  given.extras =
      movie->figure != NULL ? movie->figure->needs : sp_figures_get_extras (movie->document);
  experiment = sp_experiment_new (movie->document->model, &given, error);
  trace = experiment != NULL ? sp_run_complete (experiment, self->options) : NULL;
  if (experiment != NULL && trace == NULL)
    g_cancellable_set_error_if_cancelled (self->options->cancellable, error);
  return trace;
}

static SpSheet *
make_sheet (const Making *self, const SpTrace *trace, guint record)
{
  return sp_export_make_sheet (&(SpMoment){ trace, self->movie->document, &self->asides, record },
                               self->movie->figure);
}

/* Shows a record until that frame. It takes the stamp. */
static gboolean
show (Making *self, const SpTrace *trace, guint record, char *stamp, guint end, GError **error)
{
  g_autoptr (SpSheet) sheet = make_sheet (self, trace, record);

  sheet->stamp = stamp;
  for (guint i = 0; i < 2 * sheet->plots->len; i++)
    {
      SpPlot *plot = g_ptr_array_index (sheet->plots, i / 2);
      const SpAxis *held = &self->held[i / 2][i % 2];

      if (held->min < held->max && held->log == plot->axes[i % 2].log && !plot->is_bare)
        plot->axes[i % 2] = *held;
    }
  if (g_cancellable_set_error_if_cancelled (self->options->cancellable, error)
      || !sp_look_apply (self->movie->look, sheet, error)
      || !sp_encoder_add (self->encoder, sheet, end - self->n_done, self->options->cancellable,
                          error))
    return FALSE;

  self->n_done = end;
  if (self->movie->tell != NULL)
    self->movie->tell ((double) end / self->n_frames, self->movie->data);
  return TRUE;
}

/* Paced in the logarithm of the step, as in the window. */
static guint
find_record (const Making *self, const SpTrace *trace, guint frame)
{
  return sp_trace_find (trace, round (expm1 (log1p ((double) trace->experiment->steps) * (frame + 1)
                                             / self->n_frames)));
}

static gboolean
play (Making *self, GError **error)
{
  g_autoptr (SpTrace) trace = run (self, NULL, 0, error);

  while (trace != NULL && self->n_done < self->n_frames)
    {
      guint record = find_record (self, trace, self->n_done);
      g_autofree char *step = sp_number_show_count ((double) trace->records[record].step);
      guint end = self->n_done + 1;

      while (end < self->n_frames && find_record (self, trace, end) == record)
        end++;
      if (!show (self, trace, record, g_strdup_printf (_ ("step %s"), step), end, error))
        return FALSE;
    }
  return trace != NULL;
}

static double
get_length (const SpAxis *axis)
{
  return axis->log ? log (axis->max) - log (axis->min) : axis->max - axis->min;
}

/* A log axis has room even for a blow-up, as far as a plot shows one. */
static SpAxis
unite (SpSheet *const sheets[SCOUTS], guint tile, guint axis)
{
  const SpAxis *axes[SCOUTS];
  SpAxis all = { FALSE, INFINITY, -INFINITY };
  double least = INFINITY;

  for (guint i = 0; i < SCOUTS; i++)
    {
      const SpPlot *plot = g_ptr_array_index (sheets[i]->plots, tile);

      axes[i] = plot->is_bare ? NULL : &plot->axes[axis];
      all.log |= axes[i] != NULL && axes[i]->log;
    }
  for (guint i = 0; i < SCOUTS; i++)
    if (axes[i] != NULL && axes[i]->log == all.log)
      least = fmin (least, get_length (axes[i]));
  for (guint i = 0; i < SCOUTS; i++)
    if (axes[i] != NULL && axes[i]->log == all.log
        && (all.log || get_length (axes[i]) <= MOST_STRETCH * least))
      all = (SpAxis){ all.log, fmin (all.min, axes[i]->min), fmax (all.max, axes[i]->max) };
  return all;
}

static gboolean
hold_axes (Making *self, const SpDesign *design, GError **error)
{
  g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_sheet_free);

  for (guint i = 0; i < SCOUTS; i++)
    {
      g_autoptr (SpTrace) trace =
          run (self, design, (design->n_points - 1) * i / (SCOUTS - 1), error);

      if (trace == NULL)
        return FALSE;
      g_ptr_array_add (sheets, make_sheet (self, trace, G_MAXUINT));
    }
  for (guint i = 0; i < 2 * ((SpSheet *) sheets->pdata[0])->plots->len; i++)
    self->held[i / 2][i % 2] = unite ((SpSheet **) sheets->pdata, i / 2, i % 2);
  return TRUE;
}

static gboolean
vary (Making *self, GError **error)
{
  const SpDocument *document = self->movie->document;
  g_autoptr (SpDesign) design =
      sp_design_new (document->model, &document->settings,
                     (const char *[]){ self->movie->variation, NULL }, FALSE, error);

  if (design == NULL || !sp_design_check (design, error) || !hold_axes (self, design, error))
    return FALSE;
  self->n_frames = MAX (self->n_frames, design->n_points);
  for (guint point = 0; point < design->n_points; point++)
    {
      g_autoptr (SpTrace) trace = run (self, design, point, error);

      if (trace == NULL
          || !show (self, trace, G_MAXUINT,
                    sp_variation_show (sp_design_get_variation (design, 0), point),
                    (guint64) self->n_frames * (point + 1) / design->n_points, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
sp_movie_write (const SpMovie *self, const char *path, const SpRunOptions *options, GError **error)
{
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  SpRunOptions quiet = { options->threads, options->priority, options->cancellable };
  g_autoptr (SpEncoder) encoder = NULL;
  Making making = { self, &quiet };
  gboolean is_made;

  if (!(self->seconds >= 0.1 && self->seconds <= LONGEST_MOVIE))
    return sp_fail (error, _ ("a movie may last from 0.1 to %d seconds"), LONGEST_MOVIE);
  if (!sp_look_check (self->look, sp_export_list_figures (self->document, self->figure, figures),
                      error))
    return FALSE;
  making.encoder = encoder = sp_encoder_new (path, error);
  if (encoder == NULL)
    return sp_file_blame (path, error);

  making.n_frames = lround (self->seconds * SP_FRAMES_A_SECOND);
  making.asides = sp_export_find_asides (self->document, self->figure, &quiet);
  is_made = (self->variation != NULL ? vary : play) (&making, error)
            && !g_cancellable_set_error_if_cancelled (options->cancellable, error)
            && sp_encoder_finish (encoder, options->cancellable, error);
  sp_asides_clear (&making.asides);
  return is_made || sp_file_blame (path, error);
}
