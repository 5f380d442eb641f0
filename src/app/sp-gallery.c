#include "app/sp-gallery.h"

#include "app/sp-example-card.h"
#include "io/sp-examples.h"
#include "io/sp-format.h"
#include "io/sp-source.h"
#include "operator/sp-operator.h"

struct _SpGallery
{
  AdwWindow parent_instance;

  GtkFlowBox *talks;
  GtkFlowBox *mdps;
  GtkFlowBox *generators;
  GtkFlowBox *operators;
  GtkFlowBox *descents;
  GtkFlowBox *corrections;
  GtkFlowBox *sets;
  GtkWidget *blank;

  const char *action;
  GtkDirectionType heading;
};

G_DEFINE_FINAL_TYPE (SpGallery, sp_gallery, ADW_TYPE_WINDOW)

/* `source` is NULL for an action that takes none. */
static void
close_with (SpGallery *self, const char *action, const char *source)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));

  gtk_widget_hide (GTK_WIDGET (self));
  gtk_widget_activate_action (parent, action, source != NULL ? "s" : NULL, source);

  /* Not at once: the button that was clicked is still in use. */
  g_idle_add_once ((GSourceOnceFunc) gtk_window_destroy, self);
}

static void
on_chosen (SpGallery *self, const char *source)
{
  close_with (self, self->action, source);
}

static void
on_new_clicked (SpGallery *self)
{
  close_with (self, "win.new", NULL);
}

static void
on_formula_clicked (SpGallery *self)
{
  close_with (self, "win.new-formula", NULL);
}

/* GTK 4.8 tells "keynav-failed" that a move which failed upwards was downwards. */
static gboolean
on_move_cursor (SpGallery *self, GtkMovementStep step, int count)
{
  self->heading = count < 0 ? GTK_DIR_UP : GTK_DIR_DOWN;
  return GDK_EVENT_PROPAGATE;
}

/* An arrow key that leaves one section enters the next. */
static gboolean
on_keynav_failed (SpGallery *self, GtkDirectionType direction, GtkWidget *section)
{
  GtkWidget *(*next) (GtkWidget *) =
      self->heading == GTK_DIR_UP ? gtk_widget_get_prev_sibling : gtk_widget_get_next_sibling;

  while ((section = next (section)) != NULL)
    if (gtk_widget_child_focus (section, self->heading))
      return TRUE;
  return FALSE;
}

static GtkFlowBox *
choose_section (SpGallery *self, const char *name, const SpDocument *document)
{
  if (document->talk.scenes != NULL)
    return self->talks;
  if (document->kind == &sp_operator_kind)
    return self->operators;
  if (sp_generator_find (sp_format_find (document->kind->name, NULL)->generators, name, NULL)
      != NULL)
    return self->generators;
  if (document->draft != NULL)
    return self->mdps;
  if (g_str_has_prefix (name, "correction-") || g_str_has_prefix (name, "guard-"))
    return self->corrections;
  return g_str_has_prefix (name, "set-") ? self->sets : self->descents;
}

static void
add_example (SpGallery *self, const char *name)
{
  g_autofree char *source = g_strconcat (SP_EXAMPLE_PREFIX, name, NULL);
  g_autoptr (SpOpened) opened = sp_source_open (source, NULL, NULL);
  GtkWidget *card = sp_example_card_new (name, opened->document);

  gtk_flow_box_append (choose_section (self, name, opened->document), card);
  gtk_widget_set_focusable (gtk_widget_get_parent (card), FALSE);
  g_signal_connect_swapped (card, "chosen", G_CALLBACK (on_chosen), self);
}

static void
sp_gallery_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_GALLERY);
  G_OBJECT_CLASS (sp_gallery_parent_class)->dispose (object);
}

static void
sp_gallery_class_init (SpGalleryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_gallery_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-gallery.ui");
  gtk_widget_class_bind_template_child (widget_class, SpGallery, talks);
  gtk_widget_class_bind_template_child (widget_class, SpGallery, mdps);
  gtk_widget_class_bind_template_child (widget_class, SpGallery, generators);
  gtk_widget_class_bind_template_child (widget_class, SpGallery, operators);
  gtk_widget_class_bind_template_child (widget_class, SpGallery, descents);
  gtk_widget_class_bind_template_child (widget_class, SpGallery, corrections);
  gtk_widget_class_bind_template_child (widget_class, SpGallery, sets);
  gtk_widget_class_bind_template_child (widget_class, SpGallery, blank);
  gtk_widget_class_bind_template_callback (widget_class, on_new_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_formula_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_move_cursor);
  gtk_widget_class_bind_template_callback (widget_class, on_keynav_failed);
}

static void
sp_gallery_init (SpGallery *self)
{
  g_auto (GStrv) names = sp_examples_list ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; names[i] != NULL; i++)
    add_example (self, names[i]);
}

void
sp_gallery_present (GtkWindow *parent, gboolean adds_scenes)
{
  SpGallery *self = g_object_new (SP_TYPE_GALLERY, "transient-for", parent, NULL);

  self->action = adds_scenes ? "win.add-source" : "win.open-source";
  gtk_widget_set_visible (self->blank, !adds_scenes);
  gtk_window_present (GTK_WINDOW (self));
}
