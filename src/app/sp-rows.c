#include "app/sp-rows.h"

void
sp_rows_show (GtkBox *box, GType type, guint count,
              void (*fill) (gpointer row, guint index, gpointer data), gpointer data)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (box));

  for (guint i = 0; i < count || row != NULL; i++, row = gtk_widget_get_next_sibling (row))
    {
      if (row == NULL)
        gtk_box_append (box, row = g_object_new (type, NULL));
      gtk_widget_set_visible (row, i < count);
      if (i < count)
        fill (row, i, data);
    }
  gtk_widget_set_visible (GTK_WIDGET (box), count > 0);
}
