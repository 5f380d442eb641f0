#include "app/sp-tile.h"

#include <glib/gi18n.h>

#include "plot/sp-cursor.h"

/* A screen reader could not follow every frame. */
static constexpr int DESCRIPTION_MS = 500;

struct _SpTile
{
  AdwBin parent_instance;

  SpPlotView *view;
  GtkMenuButton *menu_button;
  GtkButton *enlarge;

  SpSession *session;
  guint index;
  guint description_timer;
  GSimpleAction *plot_action; /* Owned by the window, like the next. */
  GSimpleAction *log_actions[2];
};

G_DEFINE_FINAL_TYPE (SpTile, sp_tile, ADW_TYPE_BIN)

static void
describe (gpointer data)
{
  SpTile *self = data;
  g_autoptr (SpPlot) plot = sp_plot_view_dup_plot (self->view);
  g_autofree char *description = plot != NULL ? sp_cursor_describe (plot) : g_strdup ("");

  self->description_timer = 0;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

static void
describe_soon (SpTile *self)
{
  if (self->description_timer == 0 && self->view != NULL)
    self->description_timer = g_timeout_add_once (DESCRIPTION_MS, describe, self);
}

static void
show_figure (SpTile *self, gboolean afresh)
{
  const SpDocument *document = sp_session_get_document (self->session);
  const SpFigure *figures[SP_DASHBOARD_SIZE];

  describe_soon (self);
  sp_figures_get_dashboard (document, figures);
  if (!afresh && figures[self->index] == sp_plot_view_get_figure (self->view))
    return;

  sp_plot_view_set_figure (self->view, figures[self->index]);
  g_simple_action_set_state (self->plot_action, g_variant_new_string (figures[self->index]->name));
}

static void
on_opened (SpTile *self)
{
  show_figure (self, TRUE);
}

static void
on_edited (SpTile *self)
{
  show_figure (self, FALSE);
}

static void
choose_plot (SpTile *self, GVariant *name)
{
  g_autoptr (SpDocument) changed = sp_document_copy (sp_session_get_document (self->session));
  const SpFigure *figure = sp_figures_find (changed->kind, g_variant_get_string (name, NULL), NULL);

  if (figure == NULL)
    return;
  sp_figures_set_tile (changed, self->index, figure);
  sp_session_amend (self->session, changed, SP_EDIT_ANY, 0);
}

static void
flip_scale (SpTile *self, GVariant *parameter, GSimpleAction *action)
{
  sp_plot_view_flip_scale (self->view, action == self->log_actions[SP_X] ? SP_X : SP_Y);
}

static void
fit (SpTile *self)
{
  sp_plot_view_reset_zoom (self->view);
}

static void G_GNUC_PRINTF (3, 4)
    append_item (GMenu *menu, const char *label, const char *format, ...)
{
  g_autofree char *action = NULL;
  va_list arguments;

  va_start (arguments, format);
  action = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_menu_append (menu, label, action);
}

/* Called each time that the menu opens, since its plots depend on the kind. */
static void
create_menu (GtkMenuButton *button, gpointer data)
{
  SpTile *self = data;
  g_autoptr (SpPlot) plot = sp_plot_view_dup_plot (self->view);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) plots = g_menu_new ();
  g_autoptr (GMenu) view = g_menu_new ();

  for (const SpFigure *const *figure =
           sp_figures_list (sp_session_get_document (self->session)->kind);
       *figure != NULL; figure++)
    if (sp_figure_suits (*figure, sp_session_get_document (self->session)))
      append_item (plots, _ ((*figure)->title), "win.plot-%u::%s", self->index, (*figure)->name);

  if (plot != NULL && !plot->is_map && !plot->is_framed)
    {
      for (guint axis = SP_X; axis <= SP_Y; axis++)
        g_simple_action_set_state (self->log_actions[axis],
                                   g_variant_new_boolean (plot->axes[axis].log));
      append_item (view, _ ("Logarithmic _Horizontal Axis"), "win.log-x-%u", self->index);
      append_item (view, _ ("Logarithmic _Vertical Axis"), "win.log-y-%u", self->index);
    }
  append_item (view, _ ("_Fit to Data"), "win.fit-%u", self->index);
  append_item (view, _ ("_Export Plot…"), "win.export-plot(%u)", self->index);
  append_item (view, _ ("_Copy Plot"), "win.copy-plot(%u)", self->index);

  g_menu_append_section (menu, NULL, G_MENU_MODEL (plots));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (view));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static GSimpleAction *
add_action (SpTile *self, GActionMap *actions, const char *stem, const GVariantType *parameter,
            GVariant *state, GCallback activate)
{
  g_autofree char *name = g_strdup_printf ("%s-%u", stem, self->index);
  g_autoptr (GSimpleAction) action = state != NULL
                                         ? g_simple_action_new_stateful (name, parameter, state)
                                         : g_simple_action_new (name, parameter);

  g_signal_connect_object (action, "activate", activate, self, G_CONNECT_SWAPPED);
  g_action_map_add_action (actions, G_ACTION (action));
  return action;
}

static void
sp_tile_dispose (GObject *object)
{
  g_clear_handle_id (&SP_TILE (object)->description_timer, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_TILE);

  G_OBJECT_CLASS (sp_tile_parent_class)->dispose (object);
}

static void
sp_tile_class_init (SpTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_tile_dispose;

  g_type_ensure (SP_TYPE_PLOT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-tile.ui");
  gtk_widget_class_bind_template_child (widget_class, SpTile, view);
  gtk_widget_class_bind_template_child (widget_class, SpTile, menu_button);
  gtk_widget_class_bind_template_child (widget_class, SpTile, enlarge);
}

static void
sp_tile_init (SpTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, create_menu, self, NULL);
}

SpTile *
sp_tile_new (SpSession *session, guint index, GActionMap *actions)
{
  SpTile *self = g_object_new (SP_TYPE_TILE, NULL);

  self->session = session;
  self->index = index;

  /* Under a lower tile there is no room for the whole menu. */
  if (index >= SP_DASHBOARD_SIZE / 2)
    gtk_menu_button_set_direction (self->menu_button, GTK_ARROW_LEFT);
  self->plot_action = add_action (self, actions, "plot", G_VARIANT_TYPE_STRING,
                                  g_variant_new_string (""), G_CALLBACK (choose_plot));
  self->log_actions[SP_X] = add_action (self, actions, "log-x", NULL, g_variant_new_boolean (FALSE),
                                        G_CALLBACK (flip_scale));
  self->log_actions[SP_Y] = add_action (self, actions, "log-y", NULL, g_variant_new_boolean (FALSE),
                                        G_CALLBACK (flip_scale));
  add_action (self, actions, "fit", NULL, NULL, G_CALLBACK (fit));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->enlarge), "i", (int) index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->enlarge), "win.enlarge");

  sp_plot_view_bind (self->view, session);
  g_signal_connect_object (session, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "moved", G_CALLBACK (describe_soon), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_study (session), "pinned", G_CALLBACK (describe_soon),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_study (session), "swept", G_CALLBACK (describe_soon),
                           self, G_CONNECT_SWAPPED);
  on_opened (self);
  return self;
}

SpPlotView *
sp_tile_get_view (SpTile *self)
{
  return self->view;
}

void
sp_tile_set_enlarged (SpTile *self, gboolean enlarged, gboolean has_company)
{
  gtk_widget_set_visible (GTK_WIDGET (self->enlarge), has_company);
  gtk_button_set_icon_name (self->enlarge,
                            enlarged ? "view-restore-symbolic" : "view-fullscreen-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->enlarge),
                               enlarged ? _ ("Show All Plots") : _ ("Enlarge Plot"));
}

void
sp_tile_set_type_size (SpTile *self, int size)
{
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->enlarge)), size == 0);
  sp_plot_view_set_type_size (self->view, size);
}
