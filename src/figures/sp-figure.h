/* The plots that each kind has. A figure turns a trace into the description of a plot. */
#pragma once

#include "engine/sp-sweep.h"
#include "io/sp-document.h"
#include "plot/sp-path.h"
#include "plot/sp-plot.h"

/* What has been worked out for a document beside its run. Each is NULL until it is. */
typedef struct
{
  SpTrace *pins[SP_MAX_PINS]; /* Complete. */
  SpSweep *sweep;
} SpAsides;

void sp_asides_clear (SpAsides *self);

/* A trace as it stands at the playhead. */
typedef struct
{
  const SpTrace *trace;
  const SpDocument
      *document;          /* For what can change without a new run, such as names. May be NULL. */
  const SpAsides *asides; /* May be NULL. */
  guint now;              /* The last record to draw. */
  gboolean is_stepping;   /* The user is going through the steps one by one. */

  /* Set by sp_figure_build(). */
  guint length;                   /* The records written so far, all of which the axes fit. */
  const SpExperiment *experiment; /* The phase that is under the playhead. */
  const char *compared;           /* The figure's. */
} SpMoment;

typedef struct
{
  const char *name;
  const char *title; /* Not yet translated. */
  void (*build) (SpPlot *plot, const SpMoment *moment);

  /* If its layers have handles: what dragging one makes of a prepared experiment. It returns the
   * model, and may change the settings. The points are in the data's units. */
  SpModel *(*drag) (const SpExperiment *experiment, guint handle, SpPoint from, SpPoint to,
                    SpSettings *given);

  guint needs;          /* The SpExtra that are worked out only while it is shown. */
  const char *compared; /* The metric whose mean it draws for the pins too. May be NULL. */
  const char *metric; /* The metric that it is based on, if that is not `compared`. May be NULL. */
  gboolean is_sweep;  /* It shows the document's sweep, and not its run. */

  /* Either may be NULL. A figure that is idle can be chosen, but is left off the usual dashboard.
   */
  gboolean (*suits) (const SpDocument *document);
  gboolean (*is_idle) (const SpDocument *document);
} SpFigure;

/* A kind's figures, ending with NULL. The first SP_DASHBOARD_SIZE are its usual dashboard. */
const SpFigure *const *sp_figures_list (const SpKind *kind);
const SpFigure *sp_figures_find (const SpKind *kind, const char *name, GError **error);

/* A sweep's figures need a document that has such a sweep. */
gboolean sp_figure_suits (const SpFigure *self, const SpDocument *document);

/* The dashboard that a document asks for. The usual figure stands in for any that
 * is missing or unknown, and the kind's next figure for a usual one that is idle. */
void sp_figures_get_dashboard (const SpDocument *document,
                               const SpFigure *figures[SP_DASHBOARD_SIZE]);

void sp_figures_set_tile (SpDocument *document, guint tile, const SpFigure *figure);

/* What that dashboard needs, for the experiment's settings. */
guint sp_figures_get_extras (const SpDocument *document);

/* Draws up to the moment, or as far as the trace goes; it must have begun, though a sweep's figures
 * need none. The axes are not yet fitted. */
SpPlot *sp_figure_build (const SpFigure *self, const SpMoment *moment);

/* For people, and as markup. */
const char *sp_figures_name_metric (const SpKind *kind, guint metric);

/* The settings that act, and the seed, in plain text that says nothing of the model. Those that
 * `design` varies are left out; it may be NULL. */
char *sp_figures_describe (const SpModel *model, const SpSettings *given, const SpDesign *design);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpAsides, sp_asides_clear)
