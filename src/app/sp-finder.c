#include "app/sp-finder.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-chore.h"
#include "app/sp-typing.h"
#include "figures/sp-figure.h"
#include "plot/sp-type.h"

typedef struct
{
  SpDesign *design;
  guint metric;
  atomic_uint n_done;
} Search;

struct SpFinder
{
  void (*changed) (gpointer owner);
  gpointer owner;
  SpChore *chore;
  Search *search;
  SpFinding *finding;
  char *report;
};

static void
search_clear (gpointer data)
{
  sp_design_unref (((Search *) data)->design);
}

static void
search_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, search_clear);
}

static void
count_point (gpointer data)
{
  ((Search *) data)->n_done++;
}

static gpointer
run_search (gpointer input, GCancellable *cancellable, GError **error)
{
  return sp_search_run (((Search *) input)->design, ((Search *) input)->metric,
                        &(SpRunOptions){ 0, SP_PRIORITY_IDLE, cancellable, count_point, input },
                        error);
}

static char *
show_estimate (const SpEstimate *estimate)
{
  g_autofree char *mean = sp_type_format_number (estimate->mean, 3);
  g_autofree char *error = sp_type_format_number (estimate->error, 2);

  return isfinite (estimate->error) ? g_strdup_printf ("%s\u00a0±\u00a0%s", mean, error)
                                    : g_steal_pointer (&mean);
}

static char *
describe (const SpDesign *design, const SpFinding *finding)
{
  const SpKind *kind = design->model->kind;
  SpSettings given = sp_model_complete_settings (design->model, &design->given);
  g_autofree char *best = sp_design_show_values (design, &finding->best);
  g_autofree char *own = sp_design_show_values (design, &given);
  g_autofree char *best_markup = g_markup_escape_text (best, -1);
  g_autofree char *own_markup = g_markup_escape_text (own, -1);
  g_autofree char *fresh = show_estimate (&finding->fresh);
  g_autofree char *before = show_estimate (&finding->given);
  g_autofree char *searched = sp_type_format_number (finding->searched.mean, 3);
  g_auto (GStrv) caveats = sp_finding_describe_caveats (finding, design);
  g_autofree char *lines = g_strjoinv ("\n", caveats);
  g_autofree char *caveats_markup = g_markup_printf_escaped ("\n%s", lines);

  return g_strdup_printf (
      _ ("<b>%s</b>\nOn a fresh seed, the mean %s %s is %s, against %s with %s. Each ± is one "
         "standard error. The search itself saw %s.%s"),
      best_markup, sp_figures_name_metric (kind, finding->metric),
      design->is_steady ? _ ("over the second half") : _ ("at the end"), fresh, before, own_markup,
      searched, caveats[0] != NULL ? caveats_markup : "");
}

static void
on_searched (gpointer owner, gpointer input, gpointer finding, const GError *error)
{
  SpFinder *self = owner;
  g_autofree char *cause = error != NULL ? sp_typing_capitalize (error->message) : NULL;

  self->finding = finding;
  self->report = finding != NULL ? describe (self->search->design, finding)
                                 : g_markup_printf_escaped ("%s.", cause);
  self->changed (self->owner);
}

SpFinder *
sp_finder_new (void (*changed) (gpointer owner), gpointer owner)
{
  static const SpChoreType searching = { run_search, on_searched, search_unref,
                                         (GDestroyNotify) sp_finding_free };
  SpFinder *self = g_new0 (SpFinder, 1);

  *self = (SpFinder){ changed, owner, sp_chore_new (&searching, self) };
  return self;
}

void
sp_finder_free (SpFinder *self)
{
  sp_finder_start (self, NULL, 0);
  sp_chore_free (self->chore);
  g_free (self);
}

void
sp_finder_start (SpFinder *self, const SpDesign *design, guint metric)
{
  sp_chore_cancel (self->chore);
  g_clear_pointer (&self->search, search_unref);
  g_clear_pointer (&self->finding, sp_finding_free);
  g_clear_pointer (&self->report, g_free);
  if (design == NULL)
    return;
  self->search = g_atomic_rc_box_new0 (Search);
  self->search->design = sp_design_ref (design);
  self->search->metric = metric;
  sp_chore_request (self->chore, g_atomic_rc_box_acquire (self->search));
}

double
sp_finder_get_progress (const SpFinder *self)
{
  return self->search != NULL && self->report == NULL
             ? (double) self->search->n_done / sp_search_count_points (self->search->design)
             : NAN;
}

const char *
sp_finder_get_report (const SpFinder *self)
{
  return self->report;
}

const SpSettings *
sp_finder_get_best (const SpFinder *self, const SpModel **model)
{
  if (self->finding == NULL)
    return NULL;
  *model = self->search->design->model;
  return &self->finding->best;
}
