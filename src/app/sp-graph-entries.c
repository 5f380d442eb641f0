#include "app/sp-graph-entries.h"

#include <glib/gi18n.h>

#include "app/sp-typing.h"

struct _SpGraphEntries
{
  AdwBin parent_instance;

  GtkEntry *name;
  GtkWidget *numbers;
  GtkEntry *probability;
  GtkEntry *reward;

  SpMdpEditor *editor;
  GtkWidget *canvas;
  SpTableKind table;
  guint row; /* SP_NONE while they are closed. */
};

G_DEFINE_FINAL_TYPE (SpGraphEntries, sp_graph_entries, ADW_TYPE_BIN)

static guint
get_column (SpGraphEntries *self, GtkEntry *entry)
{
  return entry == self->probability ? SP_CELL_PROBABILITY
         : entry == self->reward    ? SP_CELL_REWARD
                                    : 0;
}

static void
show_text (SpGraphEntries *self, GtkEntry *entry)
{
  g_autofree char *text = sp_mdp_editor_dup_text (self->editor, self->table, self->row,
                                                  get_column (self, entry), FALSE);

  sp_typing_set_text (entry, text);
}

static guint
get_selected_row (SpGraphEntries *self)
{
  SpSelection selection = sp_mdp_editor_get_selection (self->editor);

  return self->table == SP_TABLE_STATES ? selection.state : selection.transition;
}

static void
close_entries (SpGraphEntries *self)
{
  if (self->row == SP_NONE)
    return;
  self->row = SP_NONE;
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_grab_focus (self->canvas);
  gtk_widget_hide (GTK_WIDGET (self));
}

static void
update (SpGraphEntries *self)
{
  if (self->row != get_selected_row (self))
    close_entries (self);
  if (self->row == SP_NONE)
    return;

  if (self->table == SP_TABLE_STATES)
    show_text (self, self->name);
  else
    {
      show_text (self, self->probability);
      show_text (self, self->reward);
    }
}

static void
commit (GtkEntry *entry, gpointer data)
{
  SpGraphEntries *self = data;

  if (self->row != SP_NONE)
    sp_mdp_editor_type (self->editor, self->table, self->row, get_column (self, entry),
                        gtk_editable_get_text (GTK_EDITABLE (entry)));
  update (self);
}

/* Not at once: GTK is still in the middle of moving the focus. */
static gboolean
close_if_left (GtkWidget *entries, GdkFrameClock *clock, gpointer data)
{
  SpGraphEntries *self = SP_GRAPH_ENTRIES (entries);
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (entries));

  if (focus == NULL && self->row != SP_NONE)
    gtk_widget_grab_focus (self->canvas);
  if (focus == NULL || !gtk_widget_is_ancestor (focus, entries))
    close_entries (self);
  return G_SOURCE_REMOVE;
}

static void
on_left (SpGraphEntries *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), close_if_left, NULL, NULL);
}

static void
sp_graph_entries_dispose (GObject *object)
{
  SP_GRAPH_ENTRIES (object)->row = SP_NONE;
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_GRAPH_ENTRIES);
  G_OBJECT_CLASS (sp_graph_entries_parent_class)->dispose (object);
}

static void
sp_graph_entries_class_init (SpGraphEntriesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_graph_entries_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-graph-entries.ui");
  gtk_widget_class_bind_template_child (widget_class, SpGraphEntries, name);
  gtk_widget_class_bind_template_child (widget_class, SpGraphEntries, numbers);
  gtk_widget_class_bind_template_child (widget_class, SpGraphEntries, probability);
  gtk_widget_class_bind_template_child (widget_class, SpGraphEntries, reward);
  gtk_widget_class_bind_template_callback (widget_class, on_left);
}

static void
watch (SpGraphEntries *self, GtkEntry *entry, const char *label)
{
  gtk_widget_set_name (GTK_WIDGET (entry), label);
  sp_typing_watch (entry, commit, self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (close_entries), self);
}

static void
sp_graph_entries_init (SpGraphEntries *self)
{
  self->row = SP_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  watch (self, self->name, _ ("Name"));
  watch (self, self->probability, _ ("Probability"));
  watch (self, self->reward, _ ("Reward"));
}

void
sp_graph_entries_bind (SpGraphEntries *self, SpMdpEditor *editor)
{
  self->editor = editor;
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selected", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

void
sp_graph_entries_open (SpGraphEntries *self, GtkWidget *canvas, double x, double y)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_state = sp_mdp_editor_get_selection (self->editor).state != SP_NONE;
  GtkRequisition size;

  self->canvas = canvas;
  self->table = is_state ? SP_TABLE_STATES : SP_TABLE_TRANSITIONS;
  self->row = get_selected_row (self);
  update (self);
  gtk_widget_set_visible (GTK_WIDGET (self->name), is_state);
  gtk_widget_set_visible (self->numbers, !is_state);

  gtk_widget_set_margin_start (widget, 0);
  gtk_widget_set_margin_top (widget, 0);
  gtk_widget_show (widget);
  gtk_widget_get_preferred_size (widget, NULL, &size);
  gtk_widget_set_margin_start (
      widget,
      (int) MAX (0, MIN (x - size.width / 2.0, gtk_widget_get_width (canvas) - size.width)));
  gtk_widget_set_margin_top (widget,
                             (int) MAX (0, MIN (is_state ? y - size.height / 2.0 : y + 18,
                                                gtk_widget_get_height (canvas) - size.height)));
  gtk_widget_grab_focus (GTK_WIDGET (is_state ? self->name : self->probability));
}
