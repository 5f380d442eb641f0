#include "chain/sp-chain.h"

SpChain *
sp_chain_new (const SpOutcomes *outcomes)
{
  guint n = outcomes->n_states;
  SpChain *self = g_new (SpChain, 1);
  g_autofree int *entry_after = g_new0 (int, n); /* Just past each next state's latest entry. */
  int length = 0;

  self->n_states = n;
  self->first = g_new (int, n + 1);
  self->next = g_new (int, outcomes->first[n]);
  self->probability = g_new0 (double, outcomes->first[n]);
  self->reward = g_new0 (double, n);

  for (guint s = 0; s < n; s++)
    {
      self->first[s] = length;
      for (guint i = outcomes->first[s]; i < outcomes->first[s + 1]; i++)
        {
          const SpOutcome *outcome = &outcomes->outcomes[i];

          if (entry_after[outcome->next] <= self->first[s])
            {
              self->next[length] = (int) outcome->next;
              entry_after[outcome->next] = ++length;
            }
          self->probability[entry_after[outcome->next] - 1] += outcome->probability;
          self->reward[s] += outcome->probability * outcome->reward;
        }
    }
  self->first[n] = length;
  return self;
}

SpChain *
sp_chain_new_from_rows (const SpChain *source, const guint *rows, guint count)
{
  SpChain *self = g_new (SpChain, 1);

  *self = (SpChain){ .n_states = count,
                     .first = g_new0 (int, count + 1),
                     .reward = g_new (double, count) };
  for (guint s = 0; s < count; s++)
    self->first[s + 1] = self->first[s] + source->first[rows[s] + 1] - source->first[rows[s]];
  self->next = g_new (int, self->first[count]);
  self->probability = g_new (double, self->first[count]);

  for (guint s = 0; s < count; s++)
    {
      self->reward[s] = source->reward[rows[s]];
      for (int i = self->first[s], from = source->first[rows[s]]; i < self->first[s + 1];
           i++, from++)
        {
          self->next[i] = source->next[from];
          self->probability[i] = source->probability[from];
        }
    }
  return self;
}

void
sp_chain_free (SpChain *self)
{
  g_free (self->first);
  g_free (self->next);
  g_free (self->probability);
  g_free (self->reward);
  g_free (self);
}

void
sp_outcomes_clear (SpOutcomes *self)
{
  g_clear_pointer (&self->first, g_free);
  g_clear_pointer (&self->outcomes, g_free);
}
