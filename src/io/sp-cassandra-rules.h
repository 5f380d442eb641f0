/* A table of numbers that is given by rules with wildcards, of which the latest wins, cell by cell.
 * It is never written out, so a wildcard over a large model costs nothing. Private to this folder.
 */

#pragma once

#include <glib.h>

constexpr guint SP_ANY = G_MAXUINT;

/* A cell's place: up to three numbers for its row, with SP_ANY after the last, and its column. */
typedef struct
{
  guint at[4];
} SpPlace;

constexpr int SP_COLUMN = 3;

typedef struct
{
  SpPlace place;
  guint line;
  double constant; /* Unless one of the next two holds. */
  gboolean is_identity;
  GArray *numbers; /* A row, or a matrix with a row for each value of the row's last number. */
} SpRule;

typedef struct
{
  guint column;
  double value;
} SpCell;

typedef struct SpRules SpRules;

SpRules *sp_rules_new (guint depth, guint width);
void sp_rules_free (SpRules *self);

/* Takes the rule's numbers. */
void sp_rules_add (SpRules *self, const SpRule *rule);

double sp_rules_get (SpRules *self, SpPlace place);

/* Replaces `cells` by those of a row that are not zero. Returns the line of a rule that bears on
 * it, or 0. */
guint sp_rules_get_row (SpRules *self, SpPlace place, GArray *cells);

/* Whether a cell's column can matter. */
gboolean sp_rules_heed_columns (const SpRules *self);

/* How many cells have been looked up. */
guint64 sp_rules_get_work (const SpRules *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpRules, sp_rules_free)
