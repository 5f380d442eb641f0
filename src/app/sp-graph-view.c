#include "app/sp-graph-view.h"

#include <math.h>

#include "app/sp-picture.h"
#include "figures/sp-mdp-graph.h"
#include "mdp/sp-mdp-layout.h"
#include "plot/sp-scene-labels.h"
#include "plot/sp-type.h"

static constexpr double UNIT = 1.1;

/* A longer name may take this many pixels from the view, without the states moving. */
static constexpr int SLIGHT_RESIZE = 45;

/* In pixels between neighbours. */
static constexpr int ROOMY_SCALE = 190;
static constexpr int BLANK_SCALE = 130;
static constexpr double LEAST_SCALE = 1e-4;
static constexpr int MOST_SCALE = 1000;

void
sp_graph_view_clear (SpGraphView *self)
{
  sp_graph_view_invalidate (self);
  g_clear_pointer (&self->draft, sp_mdp_draft_unref);
  g_clear_pointer (&self->positions, g_free);
  self->scale = 0;
}

void
sp_graph_view_invalidate (SpGraphView *self)
{
  g_clear_pointer (&self->scene, sp_scene_free);
}

static SpGraph *
make_graph (const SpGraphView *self)
{
  SpSelection selection = sp_mdp_editor_get_selection (self->editor);
  const GArray *faults =
      sp_verdict_get_faults (sp_session_get_verdict (sp_mdp_editor_get_session (self->editor)));
  SpGraph *graph =
      sp_mdp_graph_new_for_action (self->draft, self->positions, selection.action, faults);

  if (selection.state != SP_NONE)
    graph->nodes[selection.state].marks |= SP_MARK_CURRENT;
  for (guint i = 0; i < graph->edges->len; i++)
    if (sp_graph_edge (graph, i)->tag == selection.transition)
      sp_graph_edge (graph, i)->marks |= SP_MARK_CURRENT;
  return graph;
}

/* With room for loops on every state, since another action may have them. */
static void
fit (SpGraphView *self)
{
  g_autoptr (SpGraph) graph = sp_mdp_graph_new (self->draft, self->positions);
  SpBox box = sp_graph_get_bounds (graph);
  double scale = fmin ((self->size.x - 30) / (box.right - box.left),
                       (self->size.y - 110) / (box.bottom - box.top));

  self->fitted_size = self->size;
  self->scale = CLAMP (scale, LEAST_SCALE, graph->n_nodes > 1 ? ROOMY_SCALE : BLANK_SCALE);
  self->origin = (SpPoint){ (self->size.x - self->scale * (box.left + box.right)) / 2,
                            (self->size.y - self->scale * (box.top + box.bottom)) / 2 };
}

static gboolean
is_in_sight (const SpGraphView *self, SpPosition at)
{
  return sp_box_contains (
      &(SpBox){ 0, 0, self->size.x, self->size.y },
      (SpPoint){ self->origin.x + self->scale * at.x, self->origin.y + self->scale * at.y });
}

static void
follow_draft (SpGraphView *self, const SpMdpDraft *draft)
{
  guint n_before = self->draft != NULL ? self->draft->states.count : 0;
  g_autofree SpPosition *before = self->positions;

  self->positions = draft->positions != NULL
                        ? g_memdup2 (draft->positions, draft->states.count * sizeof (SpPosition))
                        : sp_mdp_layout_new (draft);
  for (guint s = 0, moved = 0; s < draft->states.count; s++)
    if (s >= n_before || before[s].x != self->positions[s].x || before[s].y != self->positions[s].y)
      if (!is_in_sight (self, self->positions[s])
          || (++moved > 1 && draft->states.count >= n_before))
        self->scale = 0;

  g_clear_pointer (&self->draft, sp_mdp_draft_unref);
  self->draft = sp_mdp_draft_ref (draft);
}

const SpScene *
sp_graph_view_get_scene (SpGraphView *self, SpPoint size)
{
  const SpMdpDraft *draft = sp_mdp_editor_get_draft (self->editor);

  if (draft == NULL || !sp_mdp_layout_suits (draft) || size.x <= 0 || size.y <= 0)
    return NULL;
  if (hypot (size.x - self->fitted_size.x, size.y - self->fitted_size.y) > SLIGHT_RESIZE)
    self->scale = 0;
  if (draft != self->draft || self->scale == 0 || size.x != self->size.x || size.y != self->size.y)
    sp_graph_view_invalidate (self);
  if (self->scene != NULL)
    return self->scene;

  self->size = size;
  if (draft != self->draft)
    follow_draft (self, draft);
  if (self->scale == 0)
    fit (self);
  self->scene = sp_graph_view_make_scene (self, SP_NONE, size);
  return self->scene;
}

SpScene *
sp_graph_view_make_scene (const SpGraphView *self, guint moved, SpPoint to)
{
  g_autoptr (SpGraph) graph = make_graph (self);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  g_autoptr (cairo_t) measurer = cairo_create (surface);
  SpPosition place = sp_graph_view_locate (self, to);
  SpScene *scene;

  if (moved != SP_NONE)
    graph->nodes[moved].at = (SpPoint){ place.x, place.y };
  scene = sp_scene_new (graph, self->origin, self->scale,
                        UNIT * sp_picture_get_text_scale (self->widget));
  sp_scene_place_labels (scene, measurer, &(SpBox){ 0, 0, self->size.x, self->size.y });
  return scene;
}

SpPosition
sp_graph_view_locate (const SpGraphView *self, SpPoint point)
{
  return (SpPosition){ (point.x - self->origin.x) / self->scale,
                       (point.y - self->origin.y) / self->scale };
}

void
sp_graph_view_zoom (SpGraphView *self, SpPoint centre, double factor)
{
  SpPosition fixed = sp_graph_view_locate (self, centre);

  self->scale = CLAMP (self->scale * factor, fmin (self->scale, 10), MOST_SCALE);
  self->origin = (SpPoint){ centre.x - self->scale * fixed.x, centre.y - self->scale * fixed.y };
  sp_graph_view_invalidate (self);
}
