/* The grammar of Cassandra's .pomdp and .mdp files (pomdp.org/code/pomdp-file-spec.html), with the
 * liberties that real files take. Private to this folder. */

#pragma once

#include "io/sp-cassandra-rules.h"
#include "mdp/sp-names.h"

typedef enum
{
  SP_SPACE_STATES,
  SP_SPACE_ACTIONS,
  SP_SPACE_OBSERVATIONS, /* An MDP has none. */
  SP_N_SPACES,
} SpSpace;

typedef struct
{
  SpNames spaces[SP_N_SPACES];
  double discount; /* NaN if it is not given. */
  gboolean has_costs;
  GArray *start; /* Of double. NULL in an MDP that gives none. */

  SpRules *transitions;  /* By action and state; a column for each next state. */
  SpRules *observations; /* By action and the state arrived in. */
  SpRules *rewards;      /* As the transitions; or, with observations, by next state too and with a
                            column for each of them. */
} SpCassandra;

gboolean sp_cassandra_recognizes (const char *text);

/* It must be zeroed before, and cleared after, even if this fails. */
gboolean sp_cassandra_parse (SpCassandra *self, const char *text, GError **error);
void sp_cassandra_clear (SpCassandra *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpCassandra, sp_cassandra_clear)
