#include "app/sp-operator-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-operator-editor.h"
#include "app/sp-typing.h"
#include "app/sp-wheel.h"
#include "operator/sp-operator-words.h"

struct _SpOperatorPanel
{
  AdwBin parent_instance;

  GtkInscription *summary;
  GtkSpinButton *dimension;
  GtkDropDown *norm;
  GtkStringList *norms;
  GtkSpinner *spinner;
  SpTableView *table;

  SpSession *session;
  SpOperatorEditor *editor;
  const SpColumns *columns; /* Those on show, or NULL. */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (SpOperatorPanel, sp_operator_panel, ADW_TYPE_BIN)

static const struct
{
  const char *label;
  double order;
} norms[] = { { N_ ("Euclidean"), 2 }, { N_ ("Sum"), 1 }, { N_ ("Greatest"), INFINITY } };

/* The cells of one model must not be asked about another kind. */
static void
forget (SpOperatorPanel *self)
{
  sp_table_view_set_source (self->table, NULL, NULL, NULL);
  self->columns = NULL;
}

static void
show_shape (SpOperatorPanel *self, const SpOperator *model)
{
  g_autofree char *words = sp_operator_words (model);

  gtk_inscription_set_text (self->summary, words);
  self->updating = TRUE;
  gtk_spin_button_set_value (self->dimension, model->parts.dimension);
  for (guint i = 0; i < G_N_ELEMENTS (norms); i++)
    if (norms[i].order == model->parts.order)
      gtk_drop_down_set_selected (self->norm, i);
  self->updating = FALSE;
}

static void
update (SpOperatorPanel *self)
{
  const SpOperator *model = sp_operator_editor_get_model (self->editor);
  const SpColumns *columns = sp_operator_editor_get_columns (self->editor);
  gboolean is_busy = sp_operator_editor_is_busy (self->editor);

  gtk_widget_set_visible (GTK_WIDGET (self), model != NULL);
  if (model == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      forget (self);
      return;
    }

  gtk_spinner_set_spinning (self->spinner, is_busy);
  gtk_widget_set_sensitive (GTK_WIDGET (self), !is_busy);
  if (!is_busy)
    show_shape (self, model);
  if (self->columns == columns)
    sp_table_view_refresh (self->table);
  else
    sp_table_view_set_source (self->table, &sp_operator_table, columns, self->editor);
  self->columns = columns;
}

static void
on_shape_changed (SpOperatorPanel *self)
{
  if (self->updating || self->editor == NULL)
    return;

  sp_operator_editor_reshape (self->editor, gtk_spin_button_get_value_as_int (self->dimension),
                              norms[gtk_drop_down_get_selected (self->norm)].order);
  update (self);
}

static void
add_map (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_typing_finish_in_window (self);
  sp_operator_editor_add_map (SP_OPERATOR_PANEL (self)->editor, NULL);
  update (self);
}

static void
remove_map (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpOperatorPanel *self = data;
  g_autoptr (GtkBitset) selection = sp_table_view_dup_selection (self->table);

  sp_typing_finish_in_window (data);
  sp_operator_editor_remove_map (self->editor, gtk_bitset_get_minimum (selection));
  update (self);
}

static void
take_map (gpointer self, SpNumbers *cells)
{
  sp_operator_editor_add_map (SP_OPERATOR_PANEL (self)->editor, cells);
  update (self);
}

static void
paste_map (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_cells_paste_block (self, SP_OPERATOR_PANEL (self)->session, take_map);
}

static void
show_table (GSimpleAction *action, GVariant *wanted, gpointer self)
{
  sp_typing_finish_in_window (self);
  sp_operator_editor_choose_table (
      SP_OPERATOR_PANEL (self)->editor,
      CLAMP (g_variant_get_int32 (wanted), SP_OPERATOR_MATRICES, SP_OPERATOR_START));
  g_simple_action_set_state (action, wanted);
  update (self);
}

static void
copy_cells (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_table_view_copy (SP_OPERATOR_PANEL (self)->table, 2);
}

static void
paste_cells (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sp_table_view_paste (SP_OPERATOR_PANEL (self)->table);
}

static void
sp_operator_panel_dispose (GObject *object)
{
  SP_OPERATOR_PANEL (object)->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_OPERATOR_PANEL);
  G_OBJECT_CLASS (sp_operator_panel_parent_class)->dispose (object);
  g_clear_pointer (&SP_OPERATOR_PANEL (object)->editor, sp_operator_editor_free);
}

static void
sp_operator_panel_class_init (SpOperatorPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_operator_panel_dispose;

  g_type_ensure (SP_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-operator-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SpOperatorPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, SpOperatorPanel, dimension);
  gtk_widget_class_bind_template_child (widget_class, SpOperatorPanel, norm);
  gtk_widget_class_bind_template_child (widget_class, SpOperatorPanel, norms);
  gtk_widget_class_bind_template_child (widget_class, SpOperatorPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, SpOperatorPanel, table);
  gtk_widget_class_bind_template_callback (widget_class, on_shape_changed);
}

static void
sp_operator_panel_init (SpOperatorPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sp_wheel_ignore (GTK_WIDGET (self->dimension));
  for (gsize i = 0; i < G_N_ELEMENTS (norms); i++)
    gtk_string_list_append (self->norms, _ (norms[i].label));
}

void
sp_operator_panel_bind (SpOperatorPanel *self, SpSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "add-map", add_map },          { "remove-map", remove_map },
    { "paste-map", paste_map },      { "show-operator-table", NULL, "i", "0", show_table },
    { "copy-operator", copy_cells }, { "paste-operator", paste_cells },
  };

  self->session = session;
  g_signal_connect_object (session, "opened", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  self->editor = sp_operator_editor_new (session);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  update (self);
}
