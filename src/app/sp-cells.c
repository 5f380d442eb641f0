#include "app/sp-cells.h"

#include <glib/gi18n.h>

#include "app/sp-typing.h"
#include "core/sp-error.h"

SpNumbers *
sp_cells_read_typed (SpSession *session, const char *text)
{
  g_autofree SpNumbers *cell = g_malloc0 (sizeof *cell + sizeof (double));
  GError *error = NULL;

  *cell = (SpNumbers){ 1, 1 };
  if (sp_paste_read_number (text, sp_typing_find_decimal_mark (text), cell->values, &error))
    return g_steal_pointer (&cell);

  sp_session_refuse (session, error);
  return NULL;
}

SpNumbers *
sp_cells_read_pasted (SpSession *session, const char *text, const SpColumns *columns, guint n_rows,
                      guint *row, guint *column)
{
  guint n_columns = g_strv_length ((char **) columns->titles);
  GError *error = NULL;
  g_autofree SpNumbers *cells = sp_paste_read_numbers (text, sp_typing_get_decimal_mark (), &error);

  /* Whole rows, as a table copies them, go to its left edge. */
  if (cells != NULL)
    {
      *row = cells->has_header || *row >= n_rows ? 0 : *row;
      *column = cells->columns == n_columns ? 0 : MAX (*column, columns->first_editable);
      if (*row + cells->rows <= n_rows && *column + cells->columns <= n_columns)
        return g_steal_pointer (&cells);
      g_set_error (&error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("there are %u by %u cells, but room for only %u by %u"), cells->rows,
                   cells->columns, n_rows - *row, n_columns - *column);
    }
  sp_cells_refuse_paste (session, error);
  return NULL;
}

void
sp_cells_refuse_paste (SpSession *session, GError *error)
{
  g_prefix_error (&error, _ ("Nothing was pasted: "));
  sp_session_refuse (session, error);
}

typedef struct
{
  GtkWidget *widget;
  SpSession *session;
  void (*take) (gpointer widget, SpNumbers *cells);
} BlockPaste;

static void
on_block_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autofree BlockPaste *paste = data;
  g_autoptr (GtkWidget) widget = paste->widget;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autofree SpNumbers *cells = NULL;
  GError *error = NULL;

  if (gtk_widget_get_root (widget) == NULL)
    return;
  cells = sp_paste_read_numbers (text != NULL ? text : "", sp_typing_get_decimal_mark (), &error);
  if (cells != NULL)
    paste->take (widget, cells);
  else
    sp_cells_refuse_paste (paste->session, error);
}

void
sp_cells_paste_block (GtkWidget *widget, SpSession *session,
                      void (*take) (gpointer widget, SpNumbers *cells))
{
  BlockPaste paste = { g_object_ref (widget), session, take };

  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (widget), NULL, on_block_read,
                                 g_memdup2 (&paste, sizeof paste));
}
