#include "app/sp-model-panel.h"

#include <glib/gi18n.h>

#include "app/sp-model-summary.h"
#include "app/sp-model-tables.h"
#include "app/sp-problem-bar.h"
#include "app/sp-typing.h"
#include "core/sp-error.h"
#include "core/sp-number.h"

/* The pages are the draft's tables, and then this one. */
#define SOLUTION SP_N_TABLES

struct _SpModelPanel
{
  AdwBin parent_instance;

  SpModelSummary *summary;
  SpProblemBar *problem_bar;

  SpTableView *table;
  GtkWidget *row_buttons;
  GtkWidget *presets;
  GtkEditable *epsilon;
  GtkWidget *paste;

  SpModelTables tables;
  guint page;
  const SpColumns *shown; /* NULL until the panel is seen, so that it costs nothing before. */
};

G_DEFINE_FINAL_TYPE (SpModelPanel, sp_model_panel, ADW_TYPE_BIN)

static gboolean
shows_draft (SpModelPanel *self)
{
  return self->shown != NULL && self->shown != &sp_solution_columns;
}

static void
on_selected (SpModelPanel *self)
{
  SpSelection selection = sp_mdp_editor_get_selection (self->tables.editor);
  guint row = self->page == SP_TABLE_TRANSITIONS ? selection.transition
              : self->page == SP_TABLE_STATES    ? selection.state
                                                 : SP_NONE;

  if (shows_draft (self))
    sp_table_view_show_row (self->table, row);
}

/* The cells of the last document must not be asked about this one. */
static void
empty_table (SpModelPanel *self)
{
  sp_table_view_set_source (self->table, NULL, NULL, NULL);
  self->shown = NULL;
}

/* A column that is shown stays, since its last nonzero cell may just have been edited. */
static const SpColumns *
choose_columns (SpModelPanel *self)
{
  if (self->page == SOLUTION)
    return &sp_solution_columns;
  return self->shown == &sp_worksheet_columns[self->page]
             ? self->shown
             : sp_worksheet_get_columns (sp_mdp_editor_get_worksheet (self->tables.editor),
                                         self->page);
}

static void
update (SpModelPanel *self)
{
  gboolean is_mdp = sp_mdp_editor_get_draft (self->tables.editor) != NULL;
  gboolean is_draft = self->page != SOLUTION;
  const SpColumns *columns = is_mdp ? choose_columns (self) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), is_mdp);
  if (!is_mdp)
    return;

  if (columns == self->shown)
    sp_table_view_refresh (self->table);
  else if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      empty_table (self);
      self->tables.kind = is_draft ? self->page : 0;
      self->shown = columns;
      sp_table_view_set_source (self->table, is_draft ? &sp_draft_table : &sp_solution_table,
                                columns, &self->tables);
      on_selected (self);
    }

  gtk_widget_set_visible (self->row_buttons, is_draft && self->page != SP_TABLE_POLICY);
  gtk_widget_set_visible (self->presets, is_draft && self->page == SP_TABLE_POLICY);
  gtk_widget_set_visible (self->paste, is_draft);
}

static void
choose_table (GSimpleAction *action, GVariant *page, gpointer data)
{
  SpModelPanel *self = data;

  sp_typing_finish_in_window (GTK_WIDGET (self));
  self->page = CLAMP (g_variant_get_int32 (page), 0, SOLUTION);
  g_simple_action_set_state (action, g_variant_new_int32 ((int) self->page));
  update (self);
}

static void
refuse (SpModelPanel *self, const char *reason)
{
  sp_session_refuse (sp_mdp_editor_get_session (self->tables.editor),
                     g_error_new_literal (SP_ERROR, SP_ERROR_INVALID, reason));
}

/* Takes in what is half typed. Returns FALSE if none of the draft's tables is shown. */
static gboolean
begin_edit (SpModelPanel *self, SpWorksheet *sheet)
{
  sp_typing_finish_in_window (GTK_WIDGET (self));
  if (shows_draft (self))
    *sheet = sp_mdp_editor_begin (self->tables.editor);
  return shows_draft (self);
}

static void
add_row (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpModelPanel *self = data;
  g_autoptr (GtkBitset) selected = sp_table_view_dup_selection (self->table);
  guint row = gtk_bitset_is_empty (selected) ? SP_NONE : gtk_bitset_get_maximum (selected) + 1;
  g_auto (SpWorksheet) sheet = {};
  GError *error = NULL;

  if (!begin_edit (self, &sheet))
    return;
  sp_worksheet_add_row (&sheet, self->tables.kind, &row, NULL, &error);
  if (sp_mdp_editor_commit (self->tables.editor, &sheet, error))
    sp_table_view_edit (self->table, row, self->page == SP_TABLE_TRANSITIONS ? SP_CELL_TO : 0);
}

static void
remove_rows (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SpModelPanel *self = data;
  g_autoptr (GtkBitset) selected = sp_table_view_dup_selection (self->table);
  g_auto (SpWorksheet) sheet = {};
  g_autofree gboolean *doomed = NULL;
  GError *error = NULL;
  guint count;

  if (!begin_edit (self, &sheet))
    return;
  if (gtk_bitset_is_empty (selected))
    {
      refuse (self, _ ("Select the rows to remove first"));
      return;
    }

  count = sp_worksheet_count_rows (&sheet, self->tables.kind);
  doomed = g_new0 (gboolean, count + 1);
  for (guint row = 0; row < count; row++)
    doomed[row] = gtk_bitset_contains (selected, row);
  sp_worksheet_remove_rows (&sheet, self->tables.kind, doomed, &error);
  if (sp_mdp_editor_commit (self->tables.editor, &sheet, error))
    sp_table_view_show_row (self->table,
                            MIN (gtk_bitset_get_minimum (selected),
                                 sp_worksheet_count_rows (&sheet, self->tables.kind) - 1));
}

static void
copy_rows (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  /* One row is nearly always selected, if only because the cursor is in it. */
  sp_table_view_copy (SP_MODEL_PANEL (data)->table, 2);
}

static void
paste_rows (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  sp_table_view_paste (SP_MODEL_PANEL (data)->table);
}

static void
set_policy (GSimpleAction *action, GVariant *preset, gpointer data)
{
  SpModelPanel *self = data;
  g_autofree char *text = sp_typing_respell (gtk_editable_get_text (self->epsilon));
  const char *name = g_variant_get_string (preset, NULL);
  g_auto (SpWorksheet) sheet = {};
  double epsilon = 0;

  if (!begin_edit (self, &sheet))
    return;
  if (g_str_equal (name, "uniform"))
    {
      g_clear_pointer (&sheet.draft->policy, g_free);
      sp_mdp_editor_commit (self->tables.editor, &sheet, NULL);
    }
  else if (g_str_equal (name, "optimal")
           || (sp_number_parse (text, '.', &epsilon) && epsilon >= 0 && epsilon <= 1))
    sp_mdp_advisor_make_greedy (self->tables.advisor, epsilon);
  else
    refuse (self, _ ("Give an ε from 0 to 1"));
}

static void
on_epsilon_entered (SpModelPanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.set-policy", "s", "greedy");
}

static void
sp_model_panel_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_MODEL_PANEL);
  G_OBJECT_CLASS (sp_model_panel_parent_class)->dispose (object);
  g_clear_object (&SP_MODEL_PANEL (object)->tables.advisor);
}

static void
sp_model_panel_class_init (SpModelPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_model_panel_dispose;
  g_type_ensure (SP_TYPE_MODEL_SUMMARY);
  g_type_ensure (SP_TYPE_PROBLEM_BAR);
  g_type_ensure (SP_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-model-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SpModelPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, SpModelPanel, problem_bar);

  gtk_widget_class_bind_template_child (widget_class, SpModelPanel, table);
  gtk_widget_class_bind_template_child (widget_class, SpModelPanel, row_buttons);
  gtk_widget_class_bind_template_child (widget_class, SpModelPanel, presets);
  gtk_widget_class_bind_template_child (widget_class, SpModelPanel, epsilon);
  gtk_widget_class_bind_template_child (widget_class, SpModelPanel, paste);
  gtk_widget_class_bind_template_callback (widget_class, on_epsilon_entered);
}

static void
sp_model_panel_init (SpModelPanel *self)
{
  g_autofree char *epsilon = sp_typing_show (0.1, 1);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_editable_set_text (self->epsilon, epsilon);
}

void
sp_model_panel_bind (SpModelPanel *self, SpMdpEditor *editor, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "model-table", NULL, "i", "0", choose_table },
    { "add-row", add_row },
    { "remove-rows", remove_rows },
    { "copy-rows", copy_rows },
    { "paste-rows", paste_rows },
    { "set-policy", set_policy, "s" },
  };
  SpSession *session = sp_mdp_editor_get_session (editor);

  self->tables = (SpModelTables){ editor, sp_mdp_advisor_new (session) };
  sp_model_summary_bind (self->summary, session, self->tables.advisor, actions);
  sp_problem_bar_bind (self->problem_bar, editor, actions);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  g_signal_connect_object (session, "opened", G_CALLBACK (empty_table), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selected", G_CALLBACK (on_selected), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->tables.advisor, "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}
