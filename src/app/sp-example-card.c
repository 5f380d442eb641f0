#include "app/sp-example-card.h"

#include <glib/gi18n.h>

#include "app/sp-chore.h"
#include "app/sp-parameter-grid.h"
#include "app/sp-picture.h"
#include "core/sp-number.h"
#include "io/sp-examples.h"
#include "io/sp-format.h"
#include "jobs/sp-thumbnail.h"

struct _SpExampleCard
{
  AdwBin parent_instance;

  GtkWidget *button;
  GtkDrawingArea *picture;
  GtkLabel *title;
  SpParameterGrid *parameters;
  GtkLabel *fault;

  char *name;
  SpDocument *document;
  const SpGenerator *generator; /* May be NULL. */

  SpChore *painter;
  cairo_surface_t *thumbnail;
};

typedef struct
{
  SpDocument *document;
  const SpTheme *theme;
  int width;
  int height;
  int scale;
} Order;

G_DEFINE_FINAL_TYPE (SpExampleCard, sp_example_card, ADW_TYPE_BIN)

static guint chosen_signal;

static void
order_free (gpointer order)
{
  sp_document_free (((Order *) order)->document);
  g_free (order);
}

static gpointer
paint (gpointer input, GCancellable *cancellable, GError **error)
{
  const Order *order = input;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return sp_thumbnail_render (order->document, order->theme, order->width, order->height,
                              order->scale);
}

static void
on_painted (gpointer data, gpointer order, gpointer thumbnail, const GError *error)
{
  SpExampleCard *self = data;

  g_clear_pointer (&self->thumbnail, cairo_surface_destroy);
  self->thumbnail = thumbnail;
  gtk_widget_queue_draw (GTK_WIDGET (self->picture));
}

static void
on_resized (SpExampleCard *self, int width, int height)
{
  Order order = { sp_document_copy (self->document), sp_picture_get_theme (), width, height,
                  gtk_widget_get_scale_factor (GTK_WIDGET (self)) };

  sp_chore_request (self->painter, g_memdup2 (&order, sizeof order));
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const SpExampleCard *self = data;

  if (self->thumbnail != NULL)
    cairo_set_source_surface (cr, self->thumbnail, 0, 0);
  else
    sp_theme_set_source (sp_picture_get_theme (), cr, SP_COLOR_PAPER, 1);
  cairo_paint (cr);
}

static void
on_clicked (SpExampleCard *self)
{
  g_autoptr (GString) source = g_string_append (g_string_new (SP_EXAMPLE_PREFIX), self->name);

  g_autoptr (GError) error = NULL;
  double values[SP_MAX_PARAMETERS] = {};

  if (!sp_parameter_grid_read (self->parameters, values, &error))
    {
      gtk_label_set_text (self->fault, error->message);
      gtk_widget_show (GTK_WIDGET (self->fault));
      return;
    }

  for (gsize i = 0; self->generator != NULL && i < SP_MAX_PARAMETERS; i++)
    if (values[i] != self->generator->parameters[i].fallback)
      g_string_append_printf (source, ",%s=%s", self->generator->parameters[i].key,
                              sp_number_format (values[i]).text);
  g_signal_emit (self, chosen_signal, 0, source->str);
}

static void
sp_example_card_dispose (GObject *object)
{
  g_clear_pointer (&SP_EXAMPLE_CARD (object)->painter, sp_chore_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_EXAMPLE_CARD);
  G_OBJECT_CLASS (sp_example_card_parent_class)->dispose (object);
}

static void
sp_example_card_finalize (GObject *object)
{
  SpExampleCard *self = SP_EXAMPLE_CARD (object);

  g_free (self->name);
  sp_document_free (self->document);
  g_clear_pointer (&self->thumbnail, cairo_surface_destroy);
  G_OBJECT_CLASS (sp_example_card_parent_class)->finalize (object);
}

static void
sp_example_card_class_init (SpExampleCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_example_card_dispose;
  G_OBJECT_CLASS (klass)->finalize = sp_example_card_finalize;
  chosen_signal = g_signal_new ("chosen", SP_TYPE_EXAMPLE_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  g_type_ensure (SP_TYPE_PARAMETER_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-example-card.ui");
  gtk_widget_class_bind_template_child (widget_class, SpExampleCard, button);
  gtk_widget_class_bind_template_child (widget_class, SpExampleCard, picture);
  gtk_widget_class_bind_template_child (widget_class, SpExampleCard, title);
  gtk_widget_class_bind_template_child (widget_class, SpExampleCard, parameters);
  gtk_widget_class_bind_template_child (widget_class, SpExampleCard, fault);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
}

static void
sp_example_card_init (SpExampleCard *self)
{
  static const SpChoreType painting = { paint, on_painted, order_free,
                                        (GDestroyNotify) cairo_surface_destroy };

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->picture, draw, self, NULL);
  self->painter = sp_chore_new (&painting, self);
}

GtkWidget *
sp_example_card_new (const char *name, const SpDocument *document)
{
  SpExampleCard *self = g_object_new (SP_TYPE_EXAMPLE_CARD, NULL);

  self->name = g_strdup (name);
  self->document = sp_document_copy (document);
  self->generator =
      sp_generator_find (sp_format_find (document->kind->name, NULL)->generators, name, NULL);
  gtk_label_set_text (self->title, sp_document_get_name (document));
  gtk_widget_set_tooltip_text (self->button, document->description);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  sp_document_get_name (document),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, document->description, -1);

  gtk_widget_set_visible (GTK_WIDGET (self->parameters), self->generator != NULL);
  if (self->generator != NULL)
    sp_parameter_grid_fill (self->parameters, self->generator, 1);
  return GTK_WIDGET (self);
}
