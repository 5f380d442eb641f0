#include "io/sp-cassandra-rules.h"

static constexpr int N_PATTERNS = 16;

typedef struct
{
  SpRule rule;
  guint order;
} Ranked;

struct SpRules
{
  guint depth;
  guint width;
  GHashTable *latest;  /* From a place, wildcards and all, to its Ranked. */
  GHashTable *columns; /* From a row's place to the columns that single rules name in it. */
  guint patterns;      /* A bit for each set of wildcards that some rule has. */
  guint n_rules;
  gboolean heeds_columns;
  guint64 work;
};

static guint
hash_place (gconstpointer data)
{
  const guint *at = ((const SpPlace *) data)->at;

  return ((at[0] * 0x9e3779b1U + at[1]) * 0x85ebca6bU + at[2]) * 0xc2b2ae35U + at[3];
}

static gboolean
are_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (SpPlace)) == 0;
}

static void
ranked_free (gpointer data)
{
  g_clear_pointer (&((Ranked *) data)->rule.numbers, g_array_unref);
  g_free (data);
}

SpRules *
sp_rules_new (guint depth, guint width)
{
  SpRules *self = g_new0 (SpRules, 1);

  *self = (SpRules){ depth, width, g_hash_table_new_full (hash_place, are_equal, NULL, ranked_free),
                     g_hash_table_new_full (hash_place, are_equal, g_free,
                                            (GDestroyNotify) g_array_unref) };
  return self;
}

void
sp_rules_free (SpRules *self)
{
  g_hash_table_unref (self->latest);
  g_hash_table_unref (self->columns);
  g_free (self);
}

void
sp_rules_add (SpRules *self, const SpRule *rule)
{
  Ranked *ranked = g_memdup2 (&(Ranked){ *rule, ++self->n_rules }, sizeof (Ranked));
  SpPlace row = rule->place;
  guint pattern = 0;

  for (guint i = 0; i <= SP_COLUMN; i++)
    pattern |= (row.at[i] == SP_ANY) << i;
  self->patterns |= 1U << pattern;
  self->heeds_columns |= rule->numbers != NULL || row.at[SP_COLUMN] != SP_ANY;
  if (!g_hash_table_replace (self->latest, &ranked->rule.place, ranked)
      || row.at[SP_COLUMN] == SP_ANY)
    return;

  row.at[SP_COLUMN] = SP_ANY;
  if (!g_hash_table_contains (self->columns, &row))
    g_hash_table_insert (self->columns, g_memdup2 (&row, sizeof row),
                         g_array_new (FALSE, FALSE, sizeof (guint)));
  g_array_append_val (g_hash_table_lookup (self->columns, &row), rule->place.at[SP_COLUMN]);
}

static SpPlace
blur (SpPlace place, guint pattern)
{
  for (guint i = 0; i <= SP_COLUMN; i++)
    place.at[i] = pattern >> i & 1 ? SP_ANY : place.at[i];
  return place;
}

/* With SP_ANY for a column, that is the latest rule for the whole row. */
static const SpRule *
find (SpRules *self, SpPlace place)
{
  const Ranked *latest = NULL;

  self->work++;
  for (guint pattern = 0; pattern < N_PATTERNS; pattern++)
    {
      SpPlace blurred = blur (place, pattern);
      const Ranked *found =
          self->patterns >> pattern & 1 ? g_hash_table_lookup (self->latest, &blurred) : NULL;

      latest = found != NULL && (latest == NULL || found->order > latest->order) ? found : latest;
    }
  return latest != NULL ? &latest->rule : NULL;
}

static double
apply (const SpRules *self, const SpRule *rule, SpPlace place)
{
  gsize row = place.at[self->depth - 1];

  if (rule->numbers != NULL)
    return g_array_index (rule->numbers, double,
                          (rule->numbers->len > self->width ? row * self->width : 0)
                              + place.at[SP_COLUMN]);
  return rule->is_identity ? row == place.at[SP_COLUMN] : rule->constant;
}

double
sp_rules_get (SpRules *self, SpPlace place)
{
  const SpRule *rule = find (self, place);

  return rule != NULL ? apply (self, rule, place) : 0;
}

/* Adds the cells that the rule for the whole row fills, if there is one, and those that single
 * rules name. */
static void
add_candidates (SpRules *self, const SpRule *whole, SpPlace place, GArray *cells)
{
  if (whole != NULL && whole->is_identity)
    g_array_append_vals (cells, &(SpCell){ place.at[self->depth - 1] }, 1);
  else if (whole != NULL && (whole->numbers != NULL || whole->constant != 0))
    for (place.at[SP_COLUMN] = 0; place.at[SP_COLUMN] < self->width; place.at[SP_COLUMN]++)
      if (apply (self, whole, place) != 0)
        g_array_append_vals (cells, &(SpCell){ place.at[SP_COLUMN] }, 1);
  self->work += whole != NULL && whole->numbers != NULL ? self->width / 16 : 0;

  for (guint pattern = 0; pattern < 1U << self->depth; pattern++)
    {
      SpPlace row = blur (place, pattern | 1U << SP_COLUMN);
      const GArray *columns = g_hash_table_lookup (self->columns, &row);

      for (guint i = 0; columns != NULL && i < columns->len; i++)
        g_array_append_vals (cells, &(SpCell){ g_array_index (columns, guint, i) }, 1);
    }
}

static int
compare_columns (gconstpointer a, gconstpointer b)
{
  return (int) ((const SpCell *) a)->column - (int) ((const SpCell *) b)->column;
}

guint
sp_rules_get_row (SpRules *self, SpPlace place, GArray *cells)
{
  const SpRule *whole = find (self, place = blur (place, 1U << SP_COLUMN));
  guint line = whole != NULL ? whole->line : 0;
  guint kept = 0;

  add_candidates (self, whole, place, g_array_set_size (cells, 0));
  g_array_sort (cells, compare_columns);
  for (guint i = 0; i < cells->len; i++)
    {
      SpCell cell = g_array_index (cells, SpCell, i);
      const SpRule *rule;

      if (cell.column == place.at[SP_COLUMN])
        continue;
      place.at[SP_COLUMN] = cell.column;
      rule = find (self, place);
      g_assert (rule != NULL);
      cell.value = apply (self, rule, place);
      line = MAX (line, rule->line);
      if (cell.value != 0)
        g_array_index (cells, SpCell, kept++) = cell;
    }
  g_array_set_size (cells, kept);
  return line;
}

gboolean
sp_rules_heed_columns (const SpRules *self)
{
  return self->heeds_columns;
}

guint64
sp_rules_get_work (const SpRules *self)
{
  return self->work;
}
