/* A box of rows that are used again, so that a row keeps its focus while its list changes. */

#pragma once

#include <gtk/gtk.h>

/* Shows `count` rows of that type, making those that are lacking, and lets `fill` set each. */
void sp_rows_show (GtkBox *box, GType type, guint count,
                   void (*fill) (gpointer row, guint index, gpointer data), gpointer data);
