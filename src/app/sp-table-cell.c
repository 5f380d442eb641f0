#include "app/sp-table-cell.h"

#include "app/sp-typing.h"

struct _SpTableCell
{
  AdwBin parent_instance;

  gboolean editable;
  GtkInscription *label;
  GtkEntry *entry; /* Made at the first edit, and kept. */
};

G_DEFINE_FINAL_TYPE (SpTableCell, sp_table_cell, ADW_TYPE_BIN)

enum
{
  ENTERED,
  EDITED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
commit (GtkEntry *entry, gpointer self)
{
  g_signal_emit (self, signals[EDITED], 0, gtk_editable_get_text (GTK_EDITABLE (entry)));
}

/* Until it is edited again, the entry leaves clicks to the cell and its row. */
static void
on_left (SpTableCell *self)
{
  gtk_widget_set_can_target (GTK_WIDGET (self->entry), FALSE);
}

static void
on_entered (SpTableCell *self)
{
  g_signal_emit (self, signals[ENTERED], 0);
}

static void
become_entry (SpTableCell *self)
{
  GtkEventController *focus;

  if (self->entry != NULL || !self->editable)
    return;

  self->entry = g_object_new (GTK_TYPE_ENTRY, "can-target", FALSE, "width-chars", 4,
                              "max-width-chars", 4, NULL);
  focus = gtk_event_controller_focus_new ();
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_left), self);
  gtk_widget_add_controller (GTK_WIDGET (self->entry), focus);
  sp_typing_watch (self->entry, commit, self);
  sp_typing_set_text (self->entry, gtk_inscription_get_text (self->label));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_widget_get_name (GTK_WIDGET (self)), -1);

  self->label = NULL;
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->entry));
}

static gboolean
sp_table_cell_focus (GtkWidget *widget, GtkDirectionType direction)
{
  become_entry (SP_TABLE_CELL (widget));
  return gtk_widget_child_focus (adw_bin_get_child (ADW_BIN (widget)), direction);
}

/* A row that is clicked offers the focus to its cells, but must keep it, to be selected as a whole.
 */
static gboolean
sp_table_cell_grab_focus (GtkWidget *widget)
{
  return FALSE;
}

static void
on_pressed (SpTableCell *self, int n_presses, double x, double y, GtkGesture *click)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (click));

  if (!self->editable || (modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0)
    return;
  /* The first click selects the text, even if a key had brought the cursor here. Later ones are the
   * entry's. */
  sp_table_cell_edit (self);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  gtk_widget_set_can_target (GTK_WIDGET (self->entry), TRUE);
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
sp_table_cell_class_init (SpTableCellClass *klass)
{
  GTK_WIDGET_CLASS (klass)->focus = sp_table_cell_focus;
  GTK_WIDGET_CLASS (klass)->grab_focus = sp_table_cell_grab_focus;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "table-cell");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_CELL);

  signals[ENTERED] = g_signal_new ("entered", SP_TYPE_TABLE_CELL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[EDITED] = g_signal_new ("edited", SP_TYPE_TABLE_CELL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

/* No template: parsing one for each cell would cost what the label saves. */
static void
sp_table_cell_init (SpTableCell *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  /* A label that took the press, and was then replaced, would leave its row pressed for good. */
  self->label = g_object_new (GTK_TYPE_INSCRIPTION, "can-target", FALSE, "valign", GTK_ALIGN_CENTER,
                              "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->label));
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

GtkWidget *
sp_table_cell_new (gboolean editable)
{
  SpTableCell *self = g_object_new (SP_TYPE_TABLE_CELL, NULL);

  self->editable = editable;
  return GTK_WIDGET (self);
}

void
sp_table_cell_edit (SpTableCell *self)
{
  become_entry (self);
  if (self->entry != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

void
sp_table_cell_set_name (SpTableCell *self, const char *name)
{
  gtk_widget_set_name (GTK_WIDGET (self), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  if (self->entry != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    name, -1);
}

void
sp_table_cell_set_text (SpTableCell *self, const char *text)
{
  if (self->entry != NULL)
    sp_typing_set_text (self->entry, text);
  else
    gtk_inscription_set_text (self->label, text);
}

void
sp_table_cell_set_width (SpTableCell *self, guint characters)
{
  if (self->label != NULL)
    gtk_inscription_set_min_chars (self->label, characters);
}
