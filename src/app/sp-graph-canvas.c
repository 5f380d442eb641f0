#include "app/sp-graph-canvas.h"

#include <adwaita.h>
#include <math.h>

#include "app/sp-graph-edits.h"
#include "app/sp-graph-view.h"
#include "app/sp-picture.h"
#include "app/sp-wheel.h"
#include "plot/sp-scene-drawing.h"
#include "plot/sp-scene-labels.h"

/* The rim that starts a transition reaches this far outside a state, and this share of the way in.
 */
static constexpr int RIM = 13;
static constexpr double RIM_DEPTH = 0.15;
static constexpr double ZOOM_A_NOTCH = 1.15;

typedef enum
{
  DRAG_NONE,
  DRAG_PAN,
  DRAG_MOVE,
  DRAG_LINK
} DragKind;

typedef struct
{
  DragKind kind;
  guint state;
  SpPoint start;
  SpPoint grip; /* From the pointer to what it holds. */
  gboolean has_moved;
  gboolean has_left; /* The state that it started on. */
} Drag;

struct _SpGraphCanvas
{
  GtkWidget parent_instance;

  SpGraphView view;
  SpPoint pointer; /* NaN while it is elsewhere. */
  guint hovered;
  Drag drag;
};

G_DEFINE_FINAL_TYPE (SpGraphCanvas, sp_graph_canvas, GTK_TYPE_WIDGET)

enum
{
  EDIT,
  MENU,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static const SpScene *
get_scene (SpGraphCanvas *self)
{
  return sp_graph_view_get_scene (&self->view,
                                  (SpPoint){ gtk_widget_get_width (GTK_WIDGET (self)),
                                             gtk_widget_get_height (GTK_WIDGET (self)) });
}

static void
invalidate (SpGraphCanvas *self)
{
  sp_graph_view_invalidate (&self->view);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* An undo in the middle of a drag may take its state away. */
static void
on_changed (SpGraphCanvas *self)
{
  if (sp_mdp_editor_get_draft (self->view.editor) == self->view.draft)
    return;
  self->drag.kind = DRAG_NONE;
  self->hovered = SP_NONE;
  invalidate (self);
}

static SpPoint
get_held (const SpGraphCanvas *self)
{
  return (SpPoint){ self->pointer.x + self->drag.grip.x, self->pointer.y + self->drag.grip.y };
}

/* The state that letting go now would lead a transition to, or SP_NONE. */
static guint
find_target (const SpGraphCanvas *self, const SpScene *scene)
{
  guint state = sp_scene_find_node (scene, self->pointer, self->drag.kind == DRAG_LINK ? RIM : 0);

  return state != self->drag.state || (self->drag.kind == DRAG_LINK && self->drag.has_left)
             ? state
             : SP_NONE;
}

static void
draw_halo (const SpScene *scene, guint state, cairo_t *cr)
{
  cairo_new_path (cr);
  cairo_arc (cr, scene->centres[state].x, scene->centres[state].y, scene->radius + RIM, 0,
             2 * G_PI);
  sp_theme_set_source (sp_picture_get_theme (), cr, SP_COLOR_FOCUS, 0.2);
  cairo_fill (cr);
}

static void
draw_link (const SpGraphCanvas *self, const SpScene *scene, guint target, cairo_t *cr)
{
  SpPoint from = scene->centres[self->drag.state];
  SpPoint to = target != SP_NONE ? scene->centres[target] : self->pointer;
  double length = hypot (to.x - from.x, to.y - from.y);
  double end = length - (target != SP_NONE ? scene->radius : 0);
  SpArrow arrow;

  if (target != SP_NONE)
    draw_halo (scene, target, cr);
  if (end <= scene->radius)
    return;
  for (int i = 0; i < 4; i++)
    {
      double t = (scene->radius + (end - scene->radius) * i / 3) / length;

      arrow.points[i] = (SpPoint){ from.x + t * (to.x - from.x), from.y + t * (to.y - from.y) };
    }
  sp_theme_set_source (sp_picture_get_theme (), cr, SP_COLOR_FOCUS, 1);
  sp_arrow_draw (&arrow, cr, 2.5, 11);
}

static void
draw (SpGraphCanvas *self, const SpScene *scene, cairo_t *cr)
{
  const SpTheme *theme = sp_picture_get_theme ();
  gboolean holds_state = self->drag.has_moved && self->drag.kind >= DRAG_MOVE;
  guint target = holds_state ? find_target (self, scene) : SP_NONE;
  g_autoptr (SpScene) moved = NULL;

  if (holds_state && self->drag.kind == DRAG_MOVE && target == SP_NONE)
    scene = moved = sp_graph_view_make_scene (&self->view, self->drag.state, get_held (self));

  sp_theme_set_source (theme, cr, SP_COLOR_PAPER, 1);
  cairo_paint (cr);
  if (!holds_state && self->hovered != SP_NONE)
    draw_halo (scene, self->hovered, cr);
  sp_scene_draw_arrows (scene, cr, theme, FALSE);
  sp_scene_draw_arrows (scene, cr, theme, TRUE);
  sp_scene_draw_labels (scene, cr, theme);
  if (holds_state && moved == NULL)
    draw_link (self, scene, target, cr);
  sp_scene_draw_nodes (scene, cr, theme, NULL);
}

static void
sp_graph_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SpGraphCanvas *self = SP_GRAPH_CANVAS (widget);
  const SpScene *scene = get_scene (self);
  g_autoptr (cairo_surface_t) picture = NULL;
  g_autoptr (cairo_t) cr = NULL;

  if (scene == NULL)
    return;
  picture = sp_picture_new (widget);
  cr = cairo_create (picture);
  draw (self, scene, cr);
  sp_picture_show (picture, widget, snapshot);
}

/* What a press at the pointer would take hold of. The state or the edge goes to `index`. An edge is
 * not dragged. */
static DragKind
find_handle (const SpGraphCanvas *self, const SpScene *scene, guint *index)
{
  guint edge = sp_scene_find_edge (scene, self->pointer);

  *index = sp_scene_find_node (scene, self->pointer, -RIM_DEPTH * scene->radius);
  if (*index != SP_NONE)
    return DRAG_MOVE;

  *index = sp_scene_find_node (scene, self->pointer, RIM);
  if (*index != SP_NONE
      && (edge == SP_NONE || !sp_box_contains (&scene->arrows[edge].label, self->pointer)))
    return DRAG_LINK;
  *index = edge;
  return edge != SP_NONE ? DRAG_NONE : DRAG_PAN;
}

static void
on_motion (SpGraphCanvas *self, double x, double y)
{
  static const char *const cursors[] = {
    [DRAG_NONE] = "pointer", [DRAG_PAN] = "default", [DRAG_MOVE] = "move", [DRAG_LINK] = "crosshair"
  };
  const SpScene *scene = get_scene (self);
  DragKind handle;
  guint index;

  if (scene == NULL || self->drag.kind != DRAG_NONE)
    return;
  self->pointer = (SpPoint){ x, y };
  handle = find_handle (self, scene, &index);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[handle]);

  index = handle >= DRAG_MOVE ? index : SP_NONE;
  if (index != self->hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = index;
}

static void
on_leave (SpGraphCanvas *self)
{
  on_motion (self, NAN, NAN);
}

/* Taking the focus commits what is half typed, which may change the scene. */
static DragKind
select_at (SpGraphCanvas *self, double x, double y, guint *index)
{
  const SpScene *scene;
  DragKind handle;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  scene = get_scene (self);
  *index = SP_NONE;
  if (scene == NULL)
    return DRAG_NONE;

  self->pointer = (SpPoint){ x, y };
  handle = find_handle (self, scene, index);
  if (handle == DRAG_NONE)
    sp_mdp_editor_select_transition (self->view.editor, sp_graph_edge (scene->graph, *index)->tag);
  else
    sp_mdp_editor_select_state (self->view.editor, *index);
  return handle;
}

static void
on_drag_begin (SpGraphCanvas *self, double x, double y)
{
  guint index;
  DragKind kind = select_at (self, x, y, &index);
  const SpScene *scene = get_scene (self);
  SpPoint held = kind >= DRAG_MOVE && scene != NULL ? scene->centres[index] : self->view.origin;

  self->drag = (Drag){ kind, index, { x, y }, { held.x - x, held.y - y } };
}

static void
on_drag_update (SpGraphCanvas *self, double dx, double dy)
{
  const SpScene *scene = get_scene (self);

  if (self->drag.kind == DRAG_NONE || scene == NULL)
    return;
  self->pointer = (SpPoint){ self->drag.start.x + dx, self->drag.start.y + dy };
  self->drag.has_moved |= gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy);
  self->drag.has_left |= sp_scene_find_node (scene, self->pointer, RIM) != self->drag.state;

  if (self->drag.kind == DRAG_PAN && self->drag.has_moved)
    {
      self->view.origin = get_held (self);
      invalidate (self);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
drop (SpGraphCanvas *self, const SpScene *scene)
{
  SpMdpEditor *editor = self->view.editor;
  guint target = find_target (self, scene);
  SpPosition place = sp_graph_view_locate (
      &self->view, self->drag.kind == DRAG_MOVE ? get_held (self) : self->pointer);

  /* Letting go outside the canvas calls the drag off. */
  if (!gtk_widget_contains (GTK_WIDGET (self), self->pointer.x, self->pointer.y))
    return;

  if (target != SP_NONE)
    sp_graph_edit_connect (editor, self->drag.state, target);
  else if (self->drag.kind == DRAG_MOVE)
    sp_graph_edit_move_state (editor, self->drag.state, place);
  else if (self->drag.has_left)
    sp_graph_edit_add_state (editor, &place, self->drag.state);

  /* Where the others leave it no probability, it needs one typed. */
  if (target != SP_NONE
      && sp_mdp_draft_transition (sp_mdp_editor_get_draft (editor),
                                  sp_mdp_editor_get_selection (editor).transition)
                 ->probability
             == 0)
    sp_graph_canvas_edit_selection (self);
}

static void
on_drag_end (SpGraphCanvas *self, double dx, double dy)
{
  const SpScene *scene;

  on_drag_update (self, dx, dy);
  scene = get_scene (self);
  if (scene != NULL && self->drag.has_moved && self->drag.kind >= DRAG_MOVE)
    drop (self, scene);
  self->drag = (Drag){ DRAG_NONE };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A press that becomes a drag is never released here. */
static void
on_released (SpGraphCanvas *self, int n_presses, double x, double y)
{
  guint index;
  DragKind handle = select_at (self, x, y, &index);

  if (handle == DRAG_PAN && n_presses == 2)
    sp_graph_edit_add_state (self->view.editor,
                             (SpPosition[]){ sp_graph_view_locate (&self->view, self->pointer) },
                             SP_NONE);
  else if (handle == DRAG_NONE || n_presses == 2)
    sp_graph_canvas_edit_selection (self);
}

static void
on_secondary_click (SpGraphCanvas *self, int n_presses, double x, double y)
{
  guint index;

  select_at (self, x, y, &index);
  g_signal_emit (self, signals[MENU], 0, x, y);
}

static gboolean
on_scroll (SpGraphCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  if (get_scene (self) == NULL || isnan (self->pointer.x) || self->drag.kind != DRAG_NONE)
    return GDK_EVENT_PROPAGATE;
  sp_graph_view_zoom (&self->view, self->pointer,
                      pow (ZOOM_A_NOTCH, -sp_wheel_count_notches (controller, dy)));
  invalidate (self);
  return GDK_EVENT_STOP;
}

static void
on_opened (SpGraphCanvas *self)
{
  sp_graph_view_clear (&self->view);
}

static void
sp_graph_canvas_finalize (GObject *object)
{
  sp_graph_view_clear (&SP_GRAPH_CANVAS (object)->view);
  G_OBJECT_CLASS (sp_graph_canvas_parent_class)->finalize (object);
}

static void
sp_graph_canvas_class_init (SpGraphCanvasClass *klass)
{
  static const char *const names[] = { [EDIT] = "edit", [MENU] = "menu" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_graph_canvas_finalize;
  widget_class->snapshot = sp_graph_canvas_snapshot;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], SP_TYPE_GRAPH_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-graph-canvas.ui");
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_click);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
}

static void
sp_graph_canvas_init (SpGraphCanvas *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->pointer = (SpPoint){ NAN, NAN };
  self->hovered = SP_NONE;
  sp_picture_watch_style (GTK_WIDGET (self), G_CALLBACK (invalidate));
}

void
sp_graph_canvas_bind (SpGraphCanvas *self, SpMdpEditor *editor)
{
  self->view.editor = editor;
  self->view.widget = GTK_WIDGET (self);
  g_signal_connect_object (sp_mdp_editor_get_session (editor), "opened", G_CALLBACK (on_opened),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selected", G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
}

void
sp_graph_canvas_fit (SpGraphCanvas *self)
{
  self->view.scale = 0;
  invalidate (self);
}

void
sp_graph_canvas_edit_selection (SpGraphCanvas *self)
{
  const SpScene *scene = get_scene (self);
  SpSelection selection = sp_mdp_editor_get_selection (self->view.editor);
  SpPoint at = scene != NULL && selection.state != SP_NONE ? scene->centres[selection.state]
                                                           : (SpPoint){ NAN, NAN };

  for (guint i = 0; scene != NULL && i < scene->graph->edges->len; i++)
    if (sp_graph_edge (scene->graph, i)->tag == selection.transition)
      at = sp_arrow_get_point (&scene->arrows[i], 0.5);
  if (!isnan (at.x))
    g_signal_emit (self, signals[EDIT], 0, at.x, at.y);
}
