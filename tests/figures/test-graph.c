#include "figures/sp-mdp-graph.h"
#include "mdp/sp-mdp-layout.h"
#include "plot/sp-scene-labels.h"
#include "plot/sp-type.h"
#include "sp-test-support.h"

static constexpr int SIDE = 700;

static SpScene *
lay_out (const char *example)
{
  g_autoptr (SpExperiment) experiment = sp_test_example (example, "");
  const SpMdp *mdp = sp_mdp_from_model (experiment->model);
  g_autoptr (GArray) faults = g_array_new (FALSE, FALSE, 1);
  g_autoptr (SpGraph) graph = sp_mdp_graph_new_for_action (mdp->draft, mdp->layout, 0, faults);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  SpBox box = sp_graph_get_bounds (graph);
  double scale = SIDE / fmax (box.right - box.left, box.bottom - box.top);
  SpScene *scene =
      sp_scene_new (graph, (SpPoint){ 50 - scale * box.left, 50 - scale * box.top }, scale, 1);

  sp_scene_place_labels (scene, cr, &(SpBox){ 0, 0, SIDE + 100, SIDE + 100 });
  return scene;
}

static void
assert_readable (const char *example, gboolean has_room)
{
  g_autoptr (SpScene) scene = lay_out (example);

  for (guint i = 0; i < scene->graph->n_nodes; i++)
    g_assert_cmpuint (
        sp_scene_find_node (
            scene, (SpPoint){ scene->centres[i].x + scene->radius / 2, scene->centres[i].y }, 0),
        ==, i);

  for (guint i = 0; i < scene->graph->edges->len; i++)
    {
      const SpBox *label = &scene->arrows[i].label;

      g_assert_false (has_room && sp_graph_edge (scene->graph, i)->label != NULL
                      && sp_box_is_empty (label));
      for (guint j = 0; j < i; j++)
        {
          SpPoint a = sp_arrow_get_point (&scene->arrows[i], 0.5);
          SpPoint b = sp_arrow_get_point (&scene->arrows[j], 0.5);

          g_assert_false (sp_box_overlaps (label, &scene->arrows[j].label));
          g_assert_false (has_room && hypot (a.x - b.x, a.y - b.y) < 8);
        }
    }
}

static void
test_layouts_are_readable (void)
{
  static const char *const small[] = { "gamble", "two-loop", "forest", "riverswim", "ring" };

  for (gsize i = 0; i < G_N_ELEMENTS (small); i++)
    assert_readable (small[i], TRUE);
  assert_readable ("garnet,size=40", FALSE);
  assert_readable ("grid,slip=0.2", FALSE);
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/graph/layouts-are-readable", test_layouts_are_readable);
  return g_test_run ();
}
