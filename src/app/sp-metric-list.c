#include "app/sp-metric-list.h"

#include "figures/sp-figure.h"

#define KIND_KEY "sp-kind"

void
sp_metric_list_show (GtkDropDown *list, const SpKind *kind, guint selected)
{
  if (g_object_get_data (G_OBJECT (list), KIND_KEY) != kind)
    {
      g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

      for (guint metric = 0; metric < kind->n_metrics; metric++)
        gtk_string_list_append (names, sp_figures_name_metric (kind, metric));
      g_object_set_data (G_OBJECT (list), KIND_KEY, (gpointer) kind);
      gtk_drop_down_set_model (list, G_LIST_MODEL (names));
    }
  gtk_drop_down_set_selected (list, selected);
}
