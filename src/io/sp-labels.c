#include "io/sp-labels.h"

#include <math.h>
#include <string.h>

#include "core/sp-number.h"

typedef struct
{
  const char *text;
  double value;
  guint ticket;
} Label;

struct SpLabels
{
  GHashTable *tickets;
  GArray *labels;
  guint *indices;
};

SpLabels *
sp_labels_new (void)
{
  SpLabels *self = g_new0 (SpLabels, 1);

  self->tickets = g_hash_table_new (g_str_hash, g_str_equal);
  self->labels = g_array_new (FALSE, FALSE, sizeof (Label));
  return self;
}

void
sp_labels_free (SpLabels *self)
{
  g_hash_table_unref (self->tickets);
  g_array_unref (self->labels);
  g_free (self->indices);
  g_free (self);
}

guint
sp_labels_add (SpLabels *self, const char *label)
{
  Label added = { label, NAN, self->labels->len };
  gpointer ticket;

  if (g_hash_table_lookup_extended (self->tickets, label, NULL, &ticket))
    return GPOINTER_TO_UINT (ticket);

  g_hash_table_insert (self->tickets, (gpointer) label, GUINT_TO_POINTER (added.ticket));
  g_array_append_val (self->labels, added);
  return added.ticket;
}

static gboolean
read_whole_numbers (GArray *labels)
{
  for (guint i = 0; i < labels->len; i++)
    {
      Label *label = &g_array_index (labels, Label, i);

      if (strpbrk (label->text, "/%") != NULL || !sp_number_parse (label->text, '.', &label->value)
          || label->value != floor (label->value) || fabs (label->value) >= 0x1p53)
        return FALSE;
    }
  return TRUE;
}

/* NumPy writes the label 3 as 3.000e+00, and pandas sometimes as 3.0. But 03 is a label of its own,
 * as in the states 00, 01 and 1. */
static char *
spell_number (const Label *label)
{
  gboolean only_digits = label->text[strspn (label->text, "0123456789")] == '\0';

  return g_strdup (only_digits ? label->text : sp_number_format (label->value).text);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  double difference = ((const Label *) a)->value - ((const Label *) b)->value;
  g_autofree char *first = difference == 0 ? spell_number (a) : NULL;
  g_autofree char *second = difference == 0 ? spell_number (b) : NULL;

  return difference == 0 ? g_strcmp0 (first, second) : (difference > 0) - (difference < 0);
}

SpNames
sp_labels_finish (SpLabels *self)
{
  gboolean numeric = read_whole_numbers (self->labels);
  gboolean plain = numeric;
  SpNames names = { 0, g_new0 (char *, self->labels->len + 1) };

  if (numeric)
    g_array_sort (self->labels, compare_numbers);

  self->indices = g_new0 (guint, self->labels->len);
  for (guint i = 0; i < self->labels->len; i++)
    {
      const Label *label = &g_array_index (self->labels, Label, i);

      if (!numeric || i == 0 || compare_numbers (label - 1, label) != 0)
        {
          names.names[names.count] = numeric ? spell_number (label) : g_strdup (label->text);
          plain =
              plain && g_str_equal (names.names[names.count], sp_number_format (names.count).text);
          names.count++;
        }
      self->indices[label->ticket] = names.count - 1;
    }

  if (plain)
    g_clear_pointer (&names.names, g_strfreev);
  return names;
}

guint
sp_labels_get_index (const SpLabels *self, guint ticket)
{
  return self->indices[ticket];
}
