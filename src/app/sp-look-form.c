#include "app/sp-look-form.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/sp-preferences.h"
#include "app/sp-typing.h"
#include "core/sp-error.h"
#include "core/sp-number.h"
#include "plot/sp-type.h"

static constexpr int N_WORDS = 3;

struct _SpLookForm
{
  GtkGrid parent_instance;

  GtkDropDown *size;
  GtkWidget *custom;
  GtkEditable *width;
  GtkEditable *height;
  GtkDropDown *unit;
  GtkEditable *dpi;
  GtkEditable *type_size;
  GtkDropDown *style;
  GtkDropDown *hints;
  GtkDropDown *caption;
  GtkEditable *title;
  GtkEditable *x_label;
  GtkEditable *y_label;

  char *own_words[N_WORDS]; /* While one is not edited, the plot keeps its markup. */
};

G_DEFINE_FINAL_TYPE (SpLookForm, sp_look_form, GTK_TYPE_GRID)

static const char *const sizes[] = { "screen", "slide", "single-column", "double-column", NULL };
static const char *const units[] = { "mm", "in", "px" };
static const char *const styles[] = { NULL, "light", "dark", "transparent", "grey" };

static guint changed_signal;

static void
on_changed (SpLookForm *self)
{
  gtk_widget_set_visible (self->custom, sizes[gtk_drop_down_get_selected (self->size)] == NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
clear (SpLookForm *self)
{
  for (guint i = 0; i < N_WORDS; i++)
    g_clear_pointer (&self->own_words[i], g_free);
}

static void
sp_look_form_dispose (GObject *object)
{
  clear (SP_LOOK_FORM (object));
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_LOOK_FORM);
  G_OBJECT_CLASS (sp_look_form_parent_class)->dispose (object);
}

static void
sp_look_form_class_init (SpLookFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_look_form_dispose;
  changed_signal = g_signal_new ("changed", SP_TYPE_LOOK_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-look-form.ui");
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, size);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, custom);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, width);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, height);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, unit);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, dpi);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, type_size);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, style);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, hints);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, caption);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, title);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, x_label);
  gtk_widget_class_bind_template_child (widget_class, SpLookForm, y_label);
}

static void
sp_look_form_init (SpLookForm *self)
{
  g_autoptr (GSettings) preferences = sp_preferences_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  {
    const struct
    {
      gpointer widget;
      const char *key;
    } controls[] = {
      { self->size, "export-size" },
      { self->width, "export-width" },
      { self->height, "export-height" },
      { self->unit, "export-unit" },
      { self->dpi, "export-dpi" },
      { self->type_size, "export-type-size" },
      { self->style, "export-style" },
      { self->hints, "export-hints" },
      { self->caption, "export-caption" },
      { self->title },
      { self->x_label },
      { self->y_label },
    };

    for (gsize i = 0; i < G_N_ELEMENTS (controls); i++)
      {
        gboolean is_typed = GTK_IS_EDITABLE (controls[i].widget);

        if (controls[i].key != NULL)
          g_settings_bind (preferences, controls[i].key, controls[i].widget,
                           is_typed ? "text" : "selected",
                           G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
        g_signal_connect_object (controls[i].widget, is_typed ? "changed" : "notify::selected",
                                 G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
      }
  }
  on_changed (self);
}

void
sp_look_form_show_words (SpLookForm *self, const SpSheet *sheet)
{
  const SpPlot *plot = sheet->plots->len == 1 ? g_ptr_array_index (sheet->plots, 0) : NULL;
  GtkEditable *entries[N_WORDS] = { self->title, self->x_label, self->y_label };
  gboolean has_axes = plot != NULL && !plot->is_bare;

  clear (self);
  self->own_words[0] = plot != NULL ? sp_type_strip (plot->title)
                                    : g_strdup (sheet->title != NULL ? sheet->title : "");
  for (guint axis = SP_X; axis <= SP_Y; axis++)
    {
      self->own_words[1 + axis] = sp_type_strip (has_axes ? plot->labels[axis] : "");
      gtk_widget_set_sensitive (GTK_WIDGET (entries[1 + axis]), has_axes);
      g_object_set (entries[1 + axis], "placeholder-text",
                    has_axes ? "" : _ ("For one plot with axes"), NULL);
    }
  for (guint i = 0; i < N_WORDS; i++)
    gtk_editable_set_text (entries[i], self->own_words[i]);
}

/* A blank is 0. */
static gboolean
read_number (GtkEditable *entry, double *value, GError **error)
{
  g_autofree char *text = sp_typing_respell (gtk_editable_get_text (entry));

  return *text == '\0' || (sp_number_parse (text, '.', value) && *value > 0)
         || sp_fail (error, _ ("“%s” must be a positive number"), text);
}

gboolean
sp_look_form_read (SpLookForm *self, SpLook *look, GError **error)
{
  GtkEditable *entries[N_WORDS] = { self->title, self->x_label, self->y_label };
  char **words[N_WORDS] = { &look->title, &look->labels[SP_X], &look->labels[SP_Y] };
  const char *size = sizes[gtk_drop_down_get_selected (self->size)];
  const char *style = styles[gtk_drop_down_get_selected (self->style)];

  *look = (SpLook){
    .size = size != NULL ? g_strdup (size)
                         : g_strconcat (gtk_editable_get_text (self->width), "x",
                                        gtk_editable_get_text (self->height),
                                        units[gtk_drop_down_get_selected (self->unit)], NULL),
    .style = g_strdup (
        style == NULL && adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "dark"
                                                                                       : style),
    .hints = gtk_drop_down_get_selected (self->hints),
    .caption = gtk_drop_down_get_selected (self->caption),
  };
  for (guint i = 0; i < N_WORDS; i++)
    if (gtk_widget_get_sensitive (GTK_WIDGET (entries[i]))
        && g_strcmp0 (gtk_editable_get_text (entries[i]), self->own_words[i]) != 0)
      *words[i] = g_strdup (gtk_editable_get_text (entries[i]));
  return read_number (self->dpi, &look->dpi, error)
         && read_number (self->type_size, &look->type_size, error);
}
