#include "app/sp-graph-editor.h"

#include "app/sp-graph-canvas.h"
#include "app/sp-graph-edits.h"
#include "app/sp-graph-entries.h"
#include "app/sp-typing.h"
#include "mdp/sp-mdp-layout.h"

struct _SpGraphEditor
{
  AdwBin parent_instance;

  SpGraphCanvas *canvas;
  SpGraphEntries *entries;
  GtkDropDown *action;
  GtkStringList *action_names;
  GtkPopover *menu;

  SpMdpEditor *editor;
  GActionMap *actions;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (SpGraphEditor, sp_graph_editor, ADW_TYPE_BIN)

static gboolean
is_drawn (SpGraphEditor *self)
{
  const SpMdpDraft *draft = sp_mdp_editor_get_draft (self->editor);

  return draft != NULL && sp_mdp_layout_suits (draft);
}

static void
list_actions (SpGraphEditor *self, const SpNames *names)
{
  guint listed = g_list_model_get_n_items (G_LIST_MODEL (self->action_names));
  g_auto (GStrv) wanted = g_new0 (char *, names->count + 1);
  gboolean is_same = listed == names->count;

  for (guint a = 0; a < names->count; a++)
    {
      wanted[a] = sp_names_dup (names, a);
      is_same =
          is_same && g_str_equal (wanted[a], gtk_string_list_get_string (self->action_names, a));
    }
  if (!is_same)
    gtk_string_list_splice (self->action_names, 0, listed, (const char *const *) wanted);
}

static void
enable (SpGraphEditor *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name)),
                               is_drawn (self) && enabled);
}

static void
update (SpGraphEditor *self)
{
  SpSelection selection = sp_mdp_editor_get_selection (self->editor);
  gboolean has_state = selection.state != SP_NONE;

  enable (self, "add-state", TRUE);
  enable (self, "add-action", TRUE);
  enable (self, "arrange", TRUE);
  enable (self, "add-loop", has_state);
  enable (self, "start-here", has_state);
  enable (self, "edit-selection", has_state || selection.transition != SP_NONE);
  enable (self, "delete-selection", has_state || selection.transition != SP_NONE);
  if (!is_drawn (self))
    return;

  self->updating = TRUE;
  list_actions (self, &sp_mdp_editor_get_draft (self->editor)->actions);
  gtk_drop_down_set_selected (self->action, selection.action);
  self->updating = FALSE;
}

static void
on_action_chosen (SpGraphEditor *self)
{
  if (self->editor != NULL && !self->updating && is_drawn (self)
      && gtk_drop_down_get_selected (self->action) != GTK_INVALID_LIST_POSITION)
    sp_mdp_editor_select_action (self->editor, gtk_drop_down_get_selected (self->action));
}

static void
on_edit (SpGraphEditor *self, double x, double y)
{
  sp_graph_entries_open (self->entries, GTK_WIDGET (self->canvas), x, y);
}

static void
on_menu (SpGraphEditor *self, double x, double y)
{
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (self->menu);
}

static SpMdpEditor *
settle (gpointer self)
{
  sp_typing_finish_in_window (self);
  return SP_GRAPH_EDITOR (self)->editor;
}

static guint
get_state (gpointer self)
{
  return sp_mdp_editor_get_selection (SP_GRAPH_EDITOR (self)->editor).state;
}

static void
add_state (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_graph_edit_add_state (settle (self), NULL, SP_NONE);
}

static void
add_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_graph_edit_add_action (settle (self));
}

static void
add_loop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint state = get_state (self);

  sp_graph_edit_connect (settle (self), state, state);
}

static void
start_here (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint state = get_state (self);

  sp_graph_edit_start_at (settle (self), state);
}

static void
edit_selection (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_graph_canvas_edit_selection (SP_GRAPH_EDITOR (self)->canvas);
}

static void
delete_selection (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_graph_edit_delete_selection (settle (self));
}

static void
arrange (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_graph_edit_arrange (settle (self));
  sp_graph_canvas_fit (SP_GRAPH_EDITOR (self)->canvas);
}

static void
sp_graph_editor_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_GRAPH_EDITOR);
  G_OBJECT_CLASS (sp_graph_editor_parent_class)->dispose (object);
}

static void
sp_graph_editor_class_init (SpGraphEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_graph_editor_dispose;
  g_type_ensure (SP_TYPE_GRAPH_CANVAS);
  g_type_ensure (SP_TYPE_GRAPH_ENTRIES);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-graph-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, SpGraphEditor, canvas);
  gtk_widget_class_bind_template_child (widget_class, SpGraphEditor, entries);
  gtk_widget_class_bind_template_child (widget_class, SpGraphEditor, action);
  gtk_widget_class_bind_template_child (widget_class, SpGraphEditor, action_names);
  gtk_widget_class_bind_template_child (widget_class, SpGraphEditor, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_action_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_edit);
  gtk_widget_class_bind_template_callback (widget_class, on_menu);
}

static void
sp_graph_editor_init (SpGraphEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_graph_editor_bind (SpGraphEditor *self, SpMdpEditor *editor, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "add-state", add_state },
    { "add-action", add_action },
    { "add-loop", add_loop },
    { "start-here", start_here },
    { "edit-selection", edit_selection },
    { "delete-selection", delete_selection },
    { "arrange", arrange },
  };

  self->editor = editor;
  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  sp_graph_canvas_bind (self->canvas, editor);
  sp_graph_entries_bind (self->entries, editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selected", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
