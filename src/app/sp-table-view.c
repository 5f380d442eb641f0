#include "app/sp-table-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-index-list.h"
#include "app/sp-table-cell.h"
#include "app/sp-typing.h"
#include "io/sp-paste.h"

/* The column of the rows' numbers, which comes before the source's. */
static constexpr guint NUMBERS = G_MAXUINT;

static constexpr int MOST_CHARACTERS = 11;

typedef struct
{
  guint row;
  guint column;
} Cell;

struct _SpTableView
{
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkSelectionModel *selection;
  GtkAdjustment *scrolling;
  SpIndexList *rows;

  const SpTableSource *source;
  const SpColumns *columns;
  gpointer data;
  GHashTable *cells; /* From each bound SpTableCell to its Cell. */
  Cell cursor;       /* Where it is, or last was. */
  guint widths[SP_MAX_COLUMNS
               + 1]; /* They only grow, so that scrolling does not shake the columns. */
};

G_DEFINE_FINAL_TYPE (SpTableView, sp_table_view, ADW_TYPE_BIN)

static guint
count_rows (SpTableView *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->rows));
}

/* The entry that the cursor is in, or NULL. */
static GtkEditable *
get_entry (SpTableView *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  return focus != NULL && GTK_IS_EDITABLE (focus)
                 && gtk_widget_is_ancestor (focus, GTK_WIDGET (self))
             ? GTK_EDITABLE (focus)
             : NULL;
}

static void
show_cell (gpointer key, gpointer value, gpointer data)
{
  SpTableView *self = data;
  const Cell *cell = value;
  guint *width = &self->widths[MIN (cell->column, SP_MAX_COLUMNS)];
  g_autofree char *text = cell->column == NUMBERS
                              ? g_strdup_printf ("%u", cell->row + 1)
                              : self->source->dup_text (self->data, cell->row, cell->column, FALSE);

  sp_table_cell_set_text (key, text);

  *width = CLAMP ((guint) g_utf8_strlen (text, -1), *width, MOST_CHARACTERS);
  sp_table_cell_set_width (key, *width);
  if (self->source->is_at_fault != NULL && self->source->is_at_fault (self->data, cell->row))
    gtk_widget_add_css_class (key, "at-fault");
  else
    gtk_widget_remove_css_class (key, "at-fault");
}

static void
on_cell_edited (SpTableView *self, const char *text, SpTableCell *widget)
{
  const Cell *cell = g_hash_table_lookup (self->cells, widget);

  if (cell == NULL || self->source == NULL || cell->row >= self->source->count_rows (self->data))
    return;
  self->source->set_text (self->data, cell->row, cell->column, text);
  sp_table_view_refresh (self);
}

static void
on_cell_entered (SpTableView *self, SpTableCell *widget)
{
  const Cell *cell = g_hash_table_lookup (self->cells, widget);

  if (cell == NULL)
    return;
  self->cursor = *cell;
  gtk_selection_model_select_item (self->selection, cell->row, TRUE);
}

static void
on_selection_changed (SpTableView *self)
{
  g_autoptr (GtkBitset) rows = sp_table_view_dup_selection (self);

  if (self->source != NULL && self->source->choose != NULL && gtk_bitset_get_size (rows) == 1)
    self->source->choose (self->data, gtk_bitset_get_minimum (rows));
}

static double
get_row_height (SpTableView *self)
{
  return gtk_adjustment_get_upper (self->scrolling) / MAX (count_rows (self), 1);
}

/* Editing ends before a row scrolls out of sight, since its widgets are about to show another. */
static void
on_scrolled (SpTableView *self)
{
  double height = get_row_height (self);
  double top = self->cursor.row * height - gtk_adjustment_get_value (self->scrolling);

  if (gtk_widget_get_root (GTK_WIDGET (self)) != NULL && get_entry (self) != NULL
      && (top < -height || top > gtk_adjustment_get_page_size (self->scrolling)))
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
}

/* With Shift, the selection grows from the cursor's row, and the cursor stays. */
static void
move_cursor (SpTableView *self, double rows, gboolean extending)
{
  g_autoptr (GtkBitset) selected = sp_table_view_dup_selection (self);
  guint from = self->cursor.row;
  guint to;

  if (extending && !gtk_bitset_is_empty (selected))
    from = gtk_bitset_get_minimum (selected) < from ? gtk_bitset_get_minimum (selected)
                                                    : gtk_bitset_get_maximum (selected);
  to = (guint) CLAMP (from + rows, 0, count_rows (self) - 1.0);

  sp_typing_finish_in_window (GTK_WIDGET (self));
  if (extending)
    gtk_selection_model_select_range (self->selection, MIN (to, self->cursor.row),
                                      MAX (to, self->cursor.row) - MIN (to, self->cursor.row) + 1,
                                      TRUE);
  else
    sp_table_view_edit (self, to, self->cursor.column);
}

/* How many rows a key moves the cursor by, or 0. */
static double
get_stride (SpTableView *self, guint key, gboolean control)
{
  double page =
      MAX (1, floor (gtk_adjustment_get_page_size (self->scrolling) / get_row_height (self)) - 1);

  switch (key)
    {
    case GDK_KEY_Up:
      return control ? -INFINITY : -1;
    case GDK_KEY_Down:
      return control ? INFINITY : 1;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      return 1;
    case GDK_KEY_Page_Up:
      return -page;
    case GDK_KEY_Page_Down:
      return page;
    case GDK_KEY_Home:
      return control ? -INFINITY : 0;
    case GDK_KEY_End:
      return control ? INFINITY : 0;
    default:
      return 0;
    }
}

/* The keys of a spreadsheet, ahead of those of the entry and the list. */
static gboolean
on_key (SpTableView *self, guint key, guint code, GdkModifierType modifiers)
{
  g_autoptr (GtkBitset) selected = sp_table_view_dup_selection (self);
  gboolean control = (modifiers & GDK_CONTROL_MASK) != 0;
  gboolean in_one_cell = get_entry (self) != NULL && gtk_bitset_get_size (selected) <= 1;

  if (control && gdk_keyval_to_lower (key) == GDK_KEY_c && !in_one_cell)
    sp_table_view_copy (self, 1);
  else if (control && gdk_keyval_to_lower (key) == GDK_KEY_v)
    sp_table_view_paste (self);
  else if (key == GDK_KEY_Delete && !in_one_cell)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.remove-rows", NULL);
  else if (get_entry (self) != NULL && get_stride (self, key, control) != 0)
    move_cursor (self, get_stride (self, key, control), (modifiers & GDK_SHIFT_MASK) != 0);
  else if (get_entry (self) == NULL && (key == GDK_KEY_Return || key == GDK_KEY_F2)
           && self->source != NULL && !gtk_bitset_is_empty (selected))
    sp_table_view_edit (self, gtk_bitset_get_minimum (selected), self->columns->first_editable);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static guint
get_column (GtkListItemFactory *factory)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (factory), "column"));
}

static void
on_setup (SpTableView *self, GtkListItem *item, GtkListItemFactory *factory)
{
  guint column = get_column (factory);
  GtkWidget *widget =
      sp_table_cell_new (column != NUMBERS && column >= self->columns->first_editable);

  if (column == NUMBERS)
    gtk_widget_add_css_class (widget, "row-number");

  g_signal_connect_swapped (widget, "entered", G_CALLBACK (on_cell_entered), self);
  g_signal_connect_swapped (widget, "edited", G_CALLBACK (on_cell_edited), self);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, widget);
}

static void
on_bind (SpTableView *self, GtkListItem *item, GtkListItemFactory *factory)
{
  SpTableCell *widget = SP_TABLE_CELL (gtk_list_item_get_child (item));
  Cell *cell = g_new (Cell, 1);
  g_autofree char *name = NULL;

  *cell = (Cell){ gtk_list_item_get_position (item), get_column (factory) };
  name = g_strdup_printf (_ ("%s, row %u"),
                          cell->column == NUMBERS ? _ ("Number")
                                                  : _ (self->columns->titles[cell->column]),
                          cell->row + 1);
  sp_table_cell_set_name (widget, name);
  g_hash_table_insert (self->cells, widget, cell);
  show_cell (widget, cell, self);
}

static void
on_unbind (SpTableView *self, GtkListItem *item)
{
  g_hash_table_remove (self->cells, gtk_list_item_get_child (item));
}

static void
add_column (SpTableView *self, guint index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (
      index == NUMBERS ? "" : _ (self->columns->titles[index]), factory);

  g_object_set_data (G_OBJECT (factory), "column", GUINT_TO_POINTER (index));
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), self);
  gtk_column_view_column_set_expand (column, index != NUMBERS);
  gtk_column_view_append_column (self->view, column);
}

static void
sp_table_view_dispose (GObject *object)
{
  SP_TABLE_VIEW (object)->source = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_TABLE_VIEW);

  G_OBJECT_CLASS (sp_table_view_parent_class)->dispose (object);
}

static void
sp_table_view_finalize (GObject *object)
{
  g_hash_table_unref (SP_TABLE_VIEW (object)->cells);

  G_OBJECT_CLASS (sp_table_view_parent_class)->finalize (object);
}

static void
sp_table_view_class_init (SpTableViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_table_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = sp_table_view_finalize;

  g_type_ensure (SP_TYPE_INDEX_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-table-view.ui");
  gtk_widget_class_bind_template_child (widget_class, SpTableView, view);
  gtk_widget_class_bind_template_child (widget_class, SpTableView, scrolling);
  gtk_widget_class_bind_template_child (widget_class, SpTableView, selection);
  gtk_widget_class_bind_template_child (widget_class, SpTableView, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
}

static void
sp_table_view_init (SpTableView *self)
{
  self->cells = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_table_view_set_source (SpTableView *self, const SpTableSource *source, const SpColumns *columns,
                          gpointer data)
{
  GListModel *old = gtk_column_view_get_columns (self->view);

  self->source = NULL;
  sp_index_list_set_length (self->rows, 0);
  while (g_list_model_get_n_items (old) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (old, 0);

      gtk_column_view_remove_column (self->view, column);
    }
  if (source == NULL)
    return;

  self->source = source;
  self->columns = columns;
  self->data = data;
  memset (self->widths, 0, sizeof self->widths);
  add_column (self, NUMBERS);
  for (guint i = 0; columns->titles[i] != NULL; i++)
    add_column (self, i);
  sp_table_view_refresh (self);
}

void
sp_table_view_refresh (SpTableView *self)
{
  if (self->source == NULL)
    return;

  sp_index_list_set_length (self->rows, self->source->count_rows (self->data));
  g_hash_table_foreach (self->cells, show_cell, self);
}

void
sp_table_view_show_row (SpTableView *self, guint row)
{
  if (row >= count_rows (self))
    return;

  /* In GTK 4.8 only the list inside a column view can be told to scroll. */
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->view)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_LIST_VIEW (child))
      gtk_widget_activate_action (child, "list.scroll-to-item", "u", row);
  gtk_selection_model_select_item (self->selection, row, TRUE);
}

void
sp_table_view_edit (SpTableView *self, guint row, guint column)
{
  GHashTableIter iter;
  gpointer widget;
  gpointer cell;

  sp_table_view_show_row (self, row);
  g_hash_table_iter_init (&iter, self->cells);
  while (g_hash_table_iter_next (&iter, &widget, &cell))
    if (((Cell *) cell)->row == row && ((Cell *) cell)->column == column)
      {
        sp_table_cell_edit (widget);
        return;
      }
}

GtkBitset *
sp_table_view_dup_selection (SpTableView *self)
{
  return gtk_selection_model_get_selection (self->selection);
}

/* The header is row G_MAXUINT. */
static void
append_row (SpTableView *self, GString *text, guint row)
{
  for (guint column = 0; self->columns->titles[column] != NULL; column++)
    {
      g_autofree char *cell = row != G_MAXUINT
                                  ? self->source->dup_text (self->data, row, column, TRUE)
                                  : g_strdup (_ (self->columns->titles[column]));

      sp_paste_append_cell (text, cell);
      g_string_append_c (text, self->columns->titles[column + 1] != NULL ? '\t' : '\n');
    }
}

void
sp_table_view_copy (SpTableView *self, guint fewest_rows)
{
  g_autoptr (GtkBitset) selected = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_whole;

  sp_typing_finish_in_window (GTK_WIDGET (self));
  if (self->source == NULL)
    return;

  selected = sp_table_view_dup_selection (self);
  is_whole = gtk_bitset_get_size (selected) < fewest_rows
             || gtk_bitset_get_size (selected) == count_rows (self);
  if (is_whole)
    append_row (self, text, G_MAXUINT);
  for (guint row = 0; row < count_rows (self); row++)
    if (is_whole || gtk_bitset_contains (selected, row))
      append_row (self, text, row);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text->str);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (SpTableView) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (GtkBitset) selected = NULL;
  GtkEditable *entry;

  if (self->source == NULL || self->source->paste == NULL
      || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  selected = sp_table_view_dup_selection (self);
  entry = gtk_bitset_get_size (selected) <= 1 ? get_entry (self) : NULL;
  if (entry != NULL && text != NULL && !sp_paste_is_block (text))
    {
      gtk_editable_delete_selection (entry);
      g_signal_emit_by_name (entry, "insert-at-cursor", g_strstrip (text));
    }
  else
    {
      sp_typing_finish_in_window (GTK_WIDGET (self));
      self->source->paste (
          self->data, entry != NULL ? self->cursor.row : gtk_bitset_get_minimum (selected),
          get_entry (self) != NULL ? self->cursor.column : 0, text != NULL ? text : "");
    }
}

void
sp_table_view_paste (SpTableView *self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL,
                                 on_clipboard_read, g_object_ref (self));
}
