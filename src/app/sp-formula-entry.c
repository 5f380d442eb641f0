#include "app/sp-formula-entry.h"

#include <glib/gi18n.h>

#include "app/sp-typing.h"
#include "descent/sp-formula-parser.h"

struct _SpFormulaEntry
{
  AdwBin parent_instance;
  GtkEntry *entry;
  GtkInscription *fault;

  SpDescentEditor *editor;
};

G_DEFINE_FINAL_TYPE (SpFormulaEntry, sp_formula_entry, ADW_TYPE_BIN)

static void
mark (PangoAttrList *marks, PangoAttribute *attribute, const char *text, const SpParsed *parsed)
{
  /* A fault at the end is marked on the last character. */
  guint first =
      parsed->first == parsed->end && parsed->first > 0 ? parsed->first - 1 : parsed->first;

  attribute->start_index = g_utf8_offset_to_pointer (text, first) - text;
  attribute->end_index = g_utf8_offset_to_pointer (text, parsed->end) - text;
  pango_attr_list_insert (marks, attribute);
}

/* Returns whether the text is a formula. */
static gboolean
check (SpFormulaEntry *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  g_autoptr (SpExpressions) expressions = sp_expressions_new ();
  g_autoptr (PangoAttrList) marks = pango_attr_list_new ();
  g_autoptr (GError) error = NULL;
  SpParsed parsed;
  gboolean is_formula = sp_formula_parse (text, expressions, &parsed, &error);

  if (error != NULL)
    {
      g_autofree char *message = sp_typing_capitalize (error->message);

      gtk_inscription_set_text (self->fault, message);
      mark (marks, pango_attr_underline_new (PANGO_UNDERLINE_ERROR), text, &parsed);
      mark (marks, pango_attr_background_new (0xe000, 0x1b00, 0x2400), text, &parsed);
      mark (marks, pango_attr_background_alpha_new (0x5000), text, &parsed);
    }
  gtk_entry_set_attributes (self->entry, marks);
  gtk_widget_set_visible (GTK_WIDGET (self->fault), !is_formula && *text != '\0');
  return is_formula;
}

static void
on_changed (SpFormulaEntry *self)
{
  check (self);
}

static void
commit (GtkEntry *entry, gpointer data)
{
  SpFormulaEntry *self = data;
  const SpProblem *problem = sp_descent_editor_get_problem (self->editor);
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));

  if (problem == NULL)
    return;
  if (*text == '\0' || g_strcmp0 (text, problem->objective->formula) == 0)
    sp_descent_editor_set_unfinished_formula (self->editor, NULL);
  else if (check (self))
    sp_descent_editor_set_formula (self->editor, text);
  else
    sp_descent_editor_set_unfinished_formula (self->editor, text);
}

/* Enter tries again a formula that the settings refused before. */
static void
retry (GtkEntry *entry, SpFormulaEntry *self)
{
  if (!sp_descent_editor_is_busy (self->editor))
    commit (entry, self);
}

static void
sp_formula_entry_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_FORMULA_ENTRY);
  G_OBJECT_CLASS (sp_formula_entry_parent_class)->dispose (object);
}

static void
sp_formula_entry_class_init (SpFormulaEntryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_formula_entry_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SP_RESOURCE_PATH "/sp-formula-entry.ui");
  gtk_widget_class_bind_template_child (widget_class, SpFormulaEntry, entry);
  gtk_widget_class_bind_template_child (widget_class, SpFormulaEntry, fault);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
sp_formula_entry_init (SpFormulaEntry *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_formula_entry_bind (SpFormulaEntry *self, SpDescentEditor *editor)
{
  self->editor = editor;
  sp_typing_watch (self->entry, commit, self);
  gtk_widget_set_name (GTK_WIDGET (self), _ ("Formula"));
  g_signal_connect (self->entry, "activate", G_CALLBACK (retry), self);
}

void
sp_formula_entry_show (SpFormulaEntry *self, const char *formula)
{
  sp_typing_set_text (self->entry, formula != NULL ? formula : "");
}
