#include "app/sp-dashboard.h"

#include <glib/gi18n.h>

#include "app/sp-tile.h"
#include "jobs/sp-export.h"

static constexpr double STALE_OPACITY = 0.4;

struct _SpDashboard
{
  AdwBin parent_instance;

  GtkGrid *grid;
  GtkLabel *stale_notice;

  SpSession *session;
  SpTile *tiles[SP_DASHBOARD_SIZE];
  guint n_tiles; /* As they were last laid out. */
  int enlarged;
  gboolean narrow;
};

G_DEFINE_FINAL_TYPE (SpDashboard, sp_dashboard, ADW_TYPE_BIN)

static void
show_tiles (SpDashboard *self)
{
  int count = (int) sp_session_get_document (self->session)->n_tiles;
  gboolean is_narrow = self->narrow && count > 1;

  if (self->enlarged >= count || count == 1)
    self->enlarged = SP_ALL_TILES;

  /* A homogeneous grid asks for room for its hidden columns too. */
  gtk_grid_set_column_homogeneous (self->grid,
                                   self->enlarged == SP_ALL_TILES && !is_narrow && count > 1);
  for (int i = 0; i < SP_DASHBOARD_SIZE; i++)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->tiles[i]),
                              self->enlarged == SP_ALL_TILES
                                  ? i < count && (!is_narrow || i % 2 == 1)
                                  : self->enlarged == i);
      sp_tile_set_enlarged (self->tiles[i], self->enlarged == i, count > 1);
    }
}

static void
on_edited (SpDashboard *self)
{
  gboolean stale = sp_verdict_is_stale (sp_session_get_verdict (self->session));

  if (self->n_tiles != sp_session_get_document (self->session)->n_tiles)
    show_tiles (self);
  self->n_tiles = sp_session_get_document (self->session)->n_tiles;

  gtk_label_set_text (self->stale_notice,
                      sp_session_get_experiment (self->session) != NULL
                          ? _ ("Stale: these plots show the last model that could run")
                          : _ ("The plots appear once the model can run"));
  gtk_widget_set_visible (GTK_WIDGET (self->stale_notice), stale);
  gtk_widget_set_opacity (GTK_WIDGET (self->grid), stale ? STALE_OPACITY : 1);
}

static void
sp_dashboard_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_DASHBOARD);

  G_OBJECT_CLASS (sp_dashboard_parent_class)->dispose (object);
}

static void
sp_dashboard_class_init (SpDashboardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_dashboard_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-dashboard.ui");
  gtk_widget_class_bind_template_child (widget_class, SpDashboard, grid);
  gtk_widget_class_bind_template_child (widget_class, SpDashboard, stale_notice);
}

static void
sp_dashboard_init (SpDashboard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->enlarged = SP_ALL_TILES;
}

void
sp_dashboard_bind (SpDashboard *self, SpSession *session, GActionMap *actions)
{
  self->session = session;
  for (int i = 0; i < SP_DASHBOARD_SIZE; i++)
    {
      self->tiles[i] = sp_tile_new (session, i, actions);
      gtk_grid_attach (self->grid, GTK_WIDGET (self->tiles[i]), i % 2, i / 2, 1, 1);
    }
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
}

void
sp_dashboard_set_type_size (SpDashboard *self, int size)
{
  for (int i = 0; i < SP_DASHBOARD_SIZE; i++)
    sp_tile_set_type_size (self->tiles[i], size);
}

int
sp_dashboard_get_pointed (SpDashboard *self)
{
  for (int i = 0; i < SP_DASHBOARD_SIZE; i++)
    if (gtk_widget_get_state_flags (GTK_WIDGET (self->tiles[i])) & GTK_STATE_FLAG_PRELIGHT)
      return i;
  return self->enlarged;
}

void
sp_dashboard_set_narrow (SpDashboard *self, gboolean narrow)
{
  if (self->narrow == narrow)
    return;
  self->narrow = narrow;
  show_tiles (self);
}

void
sp_dashboard_toggle_enlarged (SpDashboard *self, int tile)
{
  self->enlarged =
      tile == self->enlarged || tile < 0 || tile >= SP_DASHBOARD_SIZE ? SP_ALL_TILES : tile;
  show_tiles (self);
}

int
sp_dashboard_get_enlarged (SpDashboard *self)
{
  return self->enlarged;
}

SpSheet *
sp_dashboard_dup_sheet (SpDashboard *self, int tile)
{
  SpMoment moment = sp_session_get_moment (self->session);
  int count = (int) moment.document->n_tiles;
  SpSheet *sheet;

  if (moment.trace == NULL || tile < SP_ALL_TILES || tile >= count)
    return NULL;
  sheet = sp_export_begin_sheet (
      &moment,
      tile != SP_ALL_TILES ? sp_plot_view_get_figure (sp_tile_get_view (self->tiles[tile])) : NULL);
  for (int i = 0; i < count; i++)
    if (tile == SP_ALL_TILES || tile == i)
      g_ptr_array_add (sheet->plots, sp_plot_view_dup_plot (sp_tile_get_view (self->tiles[i])));
  return sheet;
}
