#include "app/sp-index-list.h"

struct _SpIndexList
{
  GObject parent_instance;
  guint length;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return SP_INDEX_LIST (model)->length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (SpIndexList, sp_index_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
sp_index_list_class_init (SpIndexListClass *klass)
{
}

static void
sp_index_list_init (SpIndexList *self)
{
}

void
sp_index_list_set_length (SpIndexList *self, guint length)
{
  guint before = self->length;
  guint kept = MIN (before, length);

  if (length == before)
    return;

  self->length = length;
  g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, length - kept);
}
