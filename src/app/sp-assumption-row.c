#include "app/sp-assumption-row.h"

#include <glib/gi18n.h>

struct _SpAssumptionRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *reason;
};

G_DEFINE_FINAL_TYPE (SpAssumptionRow, sp_assumption_row, GTK_TYPE_BOX)

static void
sp_assumption_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_ASSUMPTION_ROW);
  G_OBJECT_CLASS (sp_assumption_row_parent_class)->dispose (object);
}

static void
sp_assumption_row_class_init (SpAssumptionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_assumption_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-assumption-row.ui");
  gtk_widget_class_bind_template_child (widget_class, SpAssumptionRow, icon);
  gtk_widget_class_bind_template_child (widget_class, SpAssumptionRow, title);
  gtk_widget_class_bind_template_child (widget_class, SpAssumptionRow, reason);
}

static void
sp_assumption_row_init (SpAssumptionRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_assumption_row_show (SpAssumptionRow *self, const SpAssumption *assumption)
{
  static const struct
  {
    const char *word;
    const char *icon;
    const char *style;
  } looks[] = {
    [SP_HOLDS] = { N_ ("Holds"), "object-select-symbolic", "success" },
    [SP_UNCHECKED] = { N_ ("Cannot be checked"), "dialog-question-symbolic", "warning" },
    [SP_FAILS] = { N_ ("Fails"), "window-close-symbolic", "error" },
  };

  g_autofree char *title = g_ascii_isdigit (*assumption->number)
                               ? g_strdup_printf ("%s (%s)", assumption->name, assumption->number)
                               : g_strdup (assumption->name);
  g_autofree char *reason =
      g_strdup_printf (_ ("%s: %s."), _ (looks[assumption->standing].word), assumption->reason);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->reason, reason);
  gtk_image_set_from_icon_name (self->icon, looks[assumption->standing].icon);
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon),
                              (const char *[]){ looks[assumption->standing].style, NULL });
}
