#include "app/sp-change-row.h"

#include "core/sp-steering.h"

struct _SpChangeRow
{
  GtkBox parent_instance;

  GtkLabel *label;
  GtkActionable *remove;
};

G_DEFINE_FINAL_TYPE (SpChangeRow, sp_change_row, GTK_TYPE_BOX)

static void
sp_change_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_CHANGE_ROW);
  G_OBJECT_CLASS (sp_change_row_parent_class)->dispose (object);
}

static void
sp_change_row_class_init (SpChangeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_change_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-change-row.ui");
  gtk_widget_class_bind_template_child (widget_class, SpChangeRow, label);
  gtk_widget_class_bind_template_child (widget_class, SpChangeRow, remove);
}

static void
sp_change_row_init (SpChangeRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_change_row_show (SpChangeRow *self, const SpChange *change, guint index)
{
  g_autofree char *text = sp_change_show (change);

  gtk_label_set_label (self->label, text);
  gtk_actionable_set_action_target (self->remove, "i", (int) index);
}
