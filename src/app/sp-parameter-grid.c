#include "app/sp-parameter-grid.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-typing.h"
#include "core/sp-number.h"

struct _SpParameterGrid
{
  GtkGrid parent_instance;

  const SpParameter *parameters;
  GtkWidget *entries[SP_MAX_PARAMETERS];
};

G_DEFINE_FINAL_TYPE (SpParameterGrid, sp_parameter_grid, GTK_TYPE_GRID)

static guint submitted_signal;

static void
submit (SpParameterGrid *self)
{
  g_signal_emit (self, submitted_signal, 0);
}

static void
sp_parameter_grid_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_PARAMETER_GRID);
  G_OBJECT_CLASS (sp_parameter_grid_parent_class)->dispose (object);
}

static void
sp_parameter_grid_class_init (SpParameterGridClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_parameter_grid_dispose;
  submitted_signal = g_signal_new ("submitted", SP_TYPE_PARAMETER_GRID, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-parameter-grid.ui");
}

static void
sp_parameter_grid_init (SpParameterGrid *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_parameter_grid_fill (SpParameterGrid *self, const SpGenerator *generator, int columns)
{
  self->parameters = generator->parameters;
  for (int i = 0; i < SP_MAX_PARAMETERS && self->parameters[i].key != NULL; i++)
    {
      const char *label = _ (self->parameters[i].label);
      g_autofree char *text = sp_typing_show (self->parameters[i].fallback, SP_ALL_DIGITS);

      self->entries[i] = g_object_new (GTK_TYPE_ENTRY, "text", text, "width-chars", 6,
                                       "max-width-chars", 6, "xalign", 1.0, NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->entries[i]),
                                      GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
      g_signal_connect_swapped (self->entries[i], "activate", G_CALLBACK (submit), self);
      gtk_grid_attach (
          GTK_GRID (self),
          g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "hexpand", TRUE, NULL),
          2 * (i % columns), i / columns, 1, 1);
      gtk_grid_attach (GTK_GRID (self), self->entries[i], 2 * (i % columns) + 1, i / columns, 1, 1);
    }
}

gboolean
sp_parameter_grid_read (SpParameterGrid *self, double values[SP_MAX_PARAMETERS], GError **error)
{
  for (gsize i = 0; i < SP_MAX_PARAMETERS && self->entries[i] != NULL; i++)
    {
      g_autofree char *text =
          sp_typing_respell (gtk_editable_get_text (GTK_EDITABLE (self->entries[i])));

      if (!sp_number_parse (text, '.', &values[i]))
        values[i] = NAN;
      if (!sp_parameter_check (&self->parameters[i], values[i], error))
        {
          gtk_widget_grab_focus (self->entries[i]);
          return FALSE;
        }
    }
  return TRUE;
}
