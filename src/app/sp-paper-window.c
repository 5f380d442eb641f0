#include "app/sp-paper-window.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-chore.h"
#include "app/sp-typing.h"
#include "core/sp-listing.h"
#include "descent/sp-problem.h"
#include "figures/sp-figure.h"
#include "io/sp-examples.h"
#include "jobs/sp-reproduce.h"
#include "plot/sp-type.h"

#define SOURCE_KEY "sp-source"

struct _SpPaperWindow
{
  AdwWindow parent_instance;

  GtkLabel *preface;
  GtkWidget *waiting;
  GtkBox *tables;

  SpChore *chore;
};

G_DEFINE_FINAL_TYPE (SpPaperWindow, sp_paper_window, ADW_TYPE_WINDOW)

/* Takes the markup. */
static GtkWidget *
make_label (char *markup, const char *style, gboolean is_number)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign",
                    is_number ? 1.0 : 0.0, "wrap", !is_number, "hexpand", !is_number, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  g_free (markup);
  return label;
}

static char *
show_settings (const SpPaperCell *cell)
{
  g_auto (GStrv) assignments = g_strsplit (cell->assignments, " ", -1);
  g_autoptr (GString) text = g_string_new (NULL);
  SpSettings given = sp_settings_empty ();

  for (gsize i = 0; assignments[i] != NULL; i++)
    sp_settings_assign (&given, sp_descent_kind.name, assignments[i], NULL);
  sp_settings_default_to (&given, SP_SETTING_METHOD, SP_METHOD_AUGMENTED);
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (!isnan (given.value[setting]))
      {
        g_autofree char *value = sp_setting_show (setting, given.value[setting]);

        sp_listing_add (text, "%s", value);
      }
  if (cell->mu > 0)
    g_string_append_printf (text, ", μ = %g", cell->mu);
  return g_markup_escape_text (text->str, -1);
}

static void
on_open_clicked (GtkWidget *button, GtkWindow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (self)), "win.open-source",
                              "s", g_object_get_data (G_OBJECT (button), SOURCE_KEY));
  gtk_window_close (self);
}

static void
add_row (SpPaperWindow *self, GtkGrid *grid, int row, const SpReproduction *result)
{
  g_autofree char *name = sp_paper_cell_dup_name (result->table, result->cell);
  g_autofree char *spoken =
      g_strdup_printf (_ ("Open Row %d of Table %u"), row, result->table->number);
  g_autofree char *printed = sp_type_format_number (result->cell->printed, 4);
  GtkWidget *button = gtk_button_new_with_label (_ ("Open"));
  GtkWidget *cells[] = {
    make_label (show_settings (result->cell), NULL, FALSE),
    make_label (g_strdup (sp_figures_name_metric (&sp_descent_kind, result->cell->metric)), "note",
                TRUE),
    make_label (g_strconcat (result->is_met ? "" : "* ", printed, NULL),
                result->is_met ? NULL : "error", TRUE),
    make_label (sp_type_format_number (result->estimate.mean, 3), NULL, TRUE),
    make_label (sp_type_format_number (result->estimate.error, 1), NULL, TRUE),
    make_label (sp_type_format_number (result->estimate.exact, 3), NULL, TRUE),
    make_label (sp_reproduce_get_extra_heading (result->table) != NULL
                    ? sp_reproduction_format_extra (result)
                    : g_strdup (""),
                NULL, TRUE),
    button,
  };

  gtk_widget_add_css_class (button, "flat");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                  -1);
  g_object_set_data_full (G_OBJECT (button), SOURCE_KEY,
                          g_strconcat (SP_EXAMPLE_PREFIX, name, NULL), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_open_clicked), self);
  for (int i = 0; i < (int) G_N_ELEMENTS (cells); i++)
    gtk_grid_attach (grid, cells[i], i, row, 1, 1);
}

static void
add_table (SpPaperWindow *self, const GArray *cells, const SpPaperTable *table)
{
  const char *extra = sp_reproduce_get_extra_heading (table);
  g_autofree char *extra_heading = extra != NULL ? sp_typing_capitalize (extra) : g_strdup ("");
  const char *const headings[] = { _ ("Settings"),   "",          _ ("Printed"), _ ("Simulated"),
                                   _ ("Std. error"), _ ("Exact"), extra_heading };
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 22, "css-classes",
                                (const char *[]){ "card", "paper-table", NULL }, NULL);
  g_autofree char *verdict = sp_reproduce_judge (cells, table);

  for (int i = 0; i < (int) G_N_ELEMENTS (headings); i++)
    gtk_grid_attach (grid, make_label (g_markup_escape_text (headings[i], -1), "heading", i > 0), i,
                     0, 1, 1);
  for (guint i = 0; i < cells->len; i++)
    add_row (self, grid, (int) i + 1, &g_array_index (cells, SpReproduction, i));

  gtk_box_append (
      self->tables,
      make_label (g_markup_printf_escaped (_ ("Table %u: %s"), table->number, _ (table->title)),
                  "title-4", FALSE));
  gtk_box_append (self->tables, make_label (g_markup_escape_text (verdict, -1), NULL, FALSE));
  gtk_box_append (self->tables, GTK_WIDGET (grid));
}

/* The tables are run one at a time, so that the first can be read while the rest come. */
static void
request_table (SpPaperWindow *self, gsize index)
{
  sp_chore_request (self->chore, g_memdup2 (&index, sizeof index));
}

static gpointer
reproduce (gpointer input, GCancellable *cancellable, GError **error)
{
  GArray *cells =
      sp_reproduce (&sp_paper_tables[*(gsize *) input],
                    &(SpRunOptions){ .priority = SP_PRIORITY_LOW, .cancellable = cancellable });

  if (cells == NULL)
    g_cancellable_set_error_if_cancelled (cancellable, error);
  return cells;
}

static void
on_reproduced (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SpPaperWindow *self = owner;
  g_autoptr (GArray) cells = result;
  gsize index = *(gsize *) input;

  add_table (self, cells, &sp_paper_tables[index]);
  if (sp_paper_tables[index + 1].number > 0)
    request_table (self, index + 1);
  else
    gtk_widget_hide (self->waiting);
}

static void
clear (SpPaperWindow *self)
{
  g_clear_pointer (&self->chore, sp_chore_free);
}

static void
sp_paper_window_dispose (GObject *object)
{
  clear (SP_PAPER_WINDOW (object));
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_PAPER_WINDOW);
  G_OBJECT_CLASS (sp_paper_window_parent_class)->dispose (object);
}

static void
sp_paper_window_class_init (SpPaperWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_paper_window_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-paper-window.ui");
  gtk_widget_class_bind_template_child (widget_class, SpPaperWindow, preface);
  gtk_widget_class_bind_template_child (widget_class, SpPaperWindow, waiting);
  gtk_widget_class_bind_template_child (widget_class, SpPaperWindow, tables);
}

static void
sp_paper_window_init (SpPaperWindow *self)
{
  static const SpChoreType reproducing = { reproduce, on_reproduced, g_free,
                                           (GDestroyNotify) g_array_unref };
  g_autofree char *preface = g_strdelimit (g_strdup (sp_reproduce_get_preface ()), "\n", ' ');

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_label_set_text (self->preface, preface);
  self->chore = sp_chore_new (&reproducing, self);
  request_table (self, 0);
}

void
sp_paper_window_present (GtkWindow *parent)
{
  gtk_window_present (g_object_new (SP_TYPE_PAPER_WINDOW, "transient-for", parent, NULL));
}
