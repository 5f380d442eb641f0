#include "app/sp-export-dialog.h"

#include <glib/gi18n.h>

#include "app/sp-chore.h"
#include "app/sp-file-chooser.h"
#include "app/sp-filming.h"
#include "app/sp-look-form.h"
#include "app/sp-preferences.h"
#include "app/sp-range-row.h"
#include "app/sp-typing.h"
#include "app/sp-window-save.h"
#include "core/sp-number.h"
#include "jobs/sp-encoder.h"
#include "plot/sp-frame.h"

/* The preview's longer side, in the window's pixels. */
static constexpr int PREVIEW_SIDE = 700;
static constexpr int PROGRESS_PERIOD = 100;

enum
{
  FORMAT_SVG = 1,
  FORMAT_CSV = 3,
  FIRST_MOVIE_FORMAT
};

static const char *const endings[] = { ".png", ".svg",  ".pdf", ".csv",
                                       ".mp4", ".webm", ".gif", ".png" };

struct _SpExportDialog
{
  AdwWindow parent_instance;

  GtkWidget *accept;
  GtkPicture *preview;
  GtkLabel *status;
  GtkProgressBar *progress;
  GtkWidget *choices;
  GtkDropDown *subject;
  GtkDropDown *format;
  SpLookForm *look;
  GtkCheckButton *svg_text;
  GtkWidget *movie;
  GtkEditable *seconds;
  SpRangeRow *range;

  SpWindow *window;
  SpChore *painter;
  SpFilming *filming;
  guint timer;
};

typedef struct
{
  SpSheet *sheet;
  double scale;
} Order;

G_DEFINE_FINAL_TYPE (SpExportDialog, sp_export_dialog, ADW_TYPE_WINDOW)

static int
get_tile (SpExportDialog *self)
{
  return (int) gtk_drop_down_get_selected (self->subject) + SP_ALL_TILES;
}

static guint
get_format (SpExportDialog *self)
{
  return gtk_drop_down_get_selected (self->format);
}

static SpSheet *
make_sheet (SpExportDialog *self, GError **error)
{
  g_autoptr (SpSheet) sheet =
      sp_dashboard_dup_sheet (sp_window_get_dashboard (self->window), get_tile (self));
  g_auto (SpLook) look = {};

  if (sheet == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("there is nothing to export yet"));
  if (sheet == NULL || !sp_look_form_read (self->look, &look, error))
    return NULL;
  look.keeps_text = gtk_check_button_get_active (self->svg_text);
  return sp_look_apply (&look, sheet, error) ? g_steal_pointer (&sheet) : NULL;
}

static void
order_free (gpointer order)
{
  sp_sheet_free (((Order *) order)->sheet);
  g_free (order);
}

static gpointer
paint (gpointer input, GCancellable *cancellable, GError **error)
{
  const Order *order = input;
  cairo_surface_t *image = sp_sheet_render (order->sheet, order->scale);
  int height = cairo_image_surface_get_height (image);
  int stride = cairo_image_surface_get_stride (image);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (image), (gsize) height * stride,
                                  (GDestroyNotify) cairo_surface_destroy, image);
  guint32 *words = (guint32 *) cairo_image_surface_get_data (image);

  /* An opaque image leaves this byte undefined. */
  for (gsize i = 0; !order->sheet->theme->is_clear && i < g_bytes_get_size (pixels) / 4; i++)
    words[i] |= 0xff000000;
  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT,
                                 pixels, stride);
}

static void
on_painted (gpointer owner, gpointer order, gpointer result, const GError *error)
{
  g_autoptr (GdkPaintable) texture = result;

  gtk_picture_set_paintable (SP_EXPORT_DIALOG (owner)->preview, texture);
}

static char *
describe (SpExportDialog *self, const SpSheet *sheet)
{
  if (get_format (self) == FORMAT_CSV)
    return g_strdup (_ ("A row for each point that is drawn"));
  return g_strdup_printf (_ ("%d × %d pixels, %.4g × %.4g mm, type of %.3g points"), sheet->width,
                          sheet->height, 25.4 * sheet->inches[SP_X], 25.4 * sheet->inches[SP_Y],
                          sheet->unit * SP_TEXT_SIZE * 72 * sheet->inches[SP_X] / sheet->width);
}

static void
update (SpExportDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *status = NULL;
  g_autoptr (SpSheet) sheet = NULL;
  gboolean is_movie;

  if (self->painter == NULL || self->filming != NULL)
    return;
  is_movie = get_format (self) >= FIRST_MOVIE_FORMAT;
  sheet = make_sheet (self, &error);
  if (sheet != NULL && is_movie)
    sp_encoder_check_format (endings[get_format (self)], sheet->theme, &error);

  g_assert (sheet != NULL || error != NULL);
  status = error != NULL ? sp_typing_capitalize (error->message) : describe (self, sheet);
  gtk_label_set_text (self->status, status);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status),
                              (const char *[]){ error != NULL ? "error" : "note", NULL });
  gtk_widget_set_sensitive (self->accept, error == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->svg_text), get_format (self) == FORMAT_SVG);
  gtk_widget_set_visible (self->movie, is_movie);
  if (sheet != NULL)
    {
      double scale = (double) PREVIEW_SIDE * gtk_widget_get_scale_factor (GTK_WIDGET (self->window))
                     / MAX (sheet->width, sheet->height);

      sp_chore_request (self->painter,
                        g_memdup2 (&(Order){ g_steal_pointer (&sheet), scale }, sizeof (Order)));
    }
}

static void
on_subject_chosen (SpExportDialog *self)
{
  g_autoptr (SpSheet) sheet =
      self->painter != NULL
          ? sp_dashboard_dup_sheet (sp_window_get_dashboard (self->window), get_tile (self))
          : NULL;

  if (sheet != NULL)
    sp_look_form_show_words (self->look, sheet);
  update (self);
}

static gboolean
watch_filming (gpointer data)
{
  SpExportDialog *self = data;

  gtk_progress_bar_set_fraction (self->progress, sp_filming_get_progress (self->filming));
  if (sp_filming_has_ended (self->filming))
    gtk_window_close (GTK_WINDOW (self));
  return G_SOURCE_CONTINUE;
}

static void
film (SpExportDialog *self, const char *path)
{
  const SpDocument *document = sp_session_get_document (sp_window_get_session (self->window));
  g_autofree char *variation = sp_range_row_dup_text (self->range);
  g_autofree char *seconds = sp_typing_respell (gtk_editable_get_text (self->seconds));
  const SpFigure *figures[SP_DASHBOARD_SIZE];
  g_auto (SpLook) look = {};
  SpMovie movie = { document, NULL, &look, variation };

  sp_figures_get_dashboard (document, figures);
  movie.figure = get_tile (self) != SP_ALL_TILES ? figures[get_tile (self)] : NULL;
  sp_number_parse (seconds, '.', &movie.seconds);
  sp_look_form_read (self->look, &look, NULL);
  self->filming = sp_filming_start (self->window, &movie, path);
  self->timer = g_timeout_add (PROGRESS_PERIOD, watch_filming, self);

  gtk_label_set_text (self->status, _ ("Making the movie…"));
  gtk_widget_show (GTK_WIDGET (self->progress));
  gtk_widget_set_sensitive (self->accept, FALSE);
  gtk_widget_set_sensitive (self->choices, FALSE);
}

static void
close_now (gpointer self)
{
  gtk_window_close (self);
  g_object_unref (self);
}

static void
on_chosen (GtkWindow *dialog, const char *path, gpointer data)
{
  SpExportDialog *self = SP_EXPORT_DIALOG (dialog);
  SpSheet *sheet;

  if (get_format (self) >= FIRST_MOVIE_FORMAT)
    {
      film (self, path);
      return;
    }
  sheet = make_sheet (self, NULL);
  if (sheet != NULL)
    sp_window_export (self->window, sheet, path);

  /* Not at once: the chooser still refers to it. */
  g_idle_add_once (close_now, g_object_ref (self));
}

static void
on_accepted (SpExportDialog *self)
{
  g_autofree char *name = sp_file_suggest_name (
      sp_session_get_document (sp_window_get_session (self->window)), endings[get_format (self)]);

  sp_file_choose (GTK_WINDOW (self),
                  get_format (self) >= FIRST_MOVIE_FORMAT ? SP_CHOOSE_MOVIE : SP_CHOOSE_FIGURE,
                  name, on_chosen, NULL);
}

static void
clear (SpExportDialog *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->filming, sp_filming_release);
  g_clear_pointer (&self->painter, sp_chore_free);
}

static void
sp_export_dialog_dispose (GObject *object)
{
  clear (SP_EXPORT_DIALOG (object));
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_EXPORT_DIALOG);
  G_OBJECT_CLASS (sp_export_dialog_parent_class)->dispose (object);
}

static void
sp_export_dialog_class_init (SpExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_export_dialog_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure (SP_TYPE_LOOK_FORM);
  g_type_ensure (SP_TYPE_RANGE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, accept);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, status);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, subject);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, look);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, svg_text);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, movie);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, seconds);
  gtk_widget_class_bind_template_child (widget_class, SpExportDialog, range);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_subject_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_accepted);
}

static void
sp_export_dialog_init (SpExportDialog *self)
{
  g_autoptr (GSettings) preferences = sp_preferences_new ();
  GSettingsBindFlags flags = G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES;

  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind (preferences, "export-format", self->format, "selected", flags);
  g_settings_bind (preferences, "export-svg-text", self->svg_text, "active", flags);
  g_settings_bind (preferences, "export-seconds", self->seconds, "text", flags);
}

static void
list_subjects (SpExportDialog *self, const SpDocument *document, int tile)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ _ ("All plots"), NULL });
  const SpFigure *figures[SP_DASHBOARD_SIZE];

  sp_figures_get_dashboard (document, figures);
  for (guint i = 0; i < document->n_tiles; i++)
    gtk_string_list_append (names, _ (figures[i]->title));
  gtk_drop_down_set_model (self->subject, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->subject, CLAMP (tile, SP_ALL_TILES, (int) document->n_tiles - 1)
                                                 - SP_ALL_TILES);
}

void
sp_export_dialog_present (SpWindow *window, int tile)
{
  static const SpChoreType painting = { paint, on_painted, order_free, g_object_unref };
  SpExportDialog *self = g_object_new (SP_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
  SpSession *session = sp_window_get_session (window);

  self->window = window;
  sp_playback_set_playing (sp_session_get_playback (session), FALSE);
  list_subjects (self, sp_session_get_document (session), tile);
  sp_range_row_bind (self->range, session, SP_RANGE_MOVIE);
  sp_range_row_update (self->range);
  self->painter = sp_chore_new (&painting, self);
  on_subject_chosen (self);

  g_signal_connect_object (session, "moved", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_study (session), "pinned", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (sp_session_get_study (session), "swept", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "opened", G_CALLBACK (gtk_window_close), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (self));
}
