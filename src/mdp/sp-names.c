#include "mdp/sp-names.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"

static constexpr int N_LETTERS = 26;

char *
sp_names_dup (const SpNames *self, guint index)
{
  return self->names != NULL ? g_strdup (self->names[index]) : g_strdup_printf ("%u", index);
}

static gboolean
read_number (const char *name, guint *number)
{
  guint64 value;

  if ((name[0] == '0' && name[1] != '\0')
      || !g_ascii_string_to_unsigned (name, 10, 0, G_MAXUINT, &value, NULL))
    return FALSE;
  *number = value;
  return TRUE;
}

gboolean
sp_names_find (const SpNames *self, const char *name, guint *index)
{
  if (self->names == NULL)
    return read_number (name, index) && *index < self->count;

  for (*index = 0; *index < self->count; ++*index)
    if (g_str_equal (self->names[*index], name))
      return TRUE;
  return FALSE;
}

char *
sp_names_suggest (const SpNames *self, char first_letter)
{
  guint taken;

  for (guint attempt = self->names != NULL ? 0 : N_LETTERS;; attempt++)
    {
      g_autofree char *name = attempt < N_LETTERS
                                  ? g_strdup_printf ("%c", first_letter + attempt)
                                  : g_strdup_printf ("%u", self->count + attempt - N_LETTERS);

      if (!sp_names_find (self, name, &taken))
        return g_steal_pointer (&name);
    }
}

void
sp_names_append (SpNames *self, const char *name)
{
  self->count++;
  if (self->names != NULL)
    {
      self->names = g_renew (char *, self->names, self->count + 1);
      self->names[self->count] = NULL;
    }
  sp_names_set (self, self->count - 1, name);
}

static void
spell_out (SpNames *self)
{
  if (self->names != NULL)
    return;
  self->names = g_new0 (char *, self->count + 1);
  for (guint i = 0; i < self->count; i++)
    self->names[i] = g_strdup_printf ("%u", i);
}

void
sp_names_set (SpNames *self, guint index, const char *name)
{
  guint number;

  if (self->names == NULL && read_number (name, &number) && number == index)
    return;
  spell_out (self);
  g_free (self->names[index]);
  self->names[index] = g_strdup (name);
}

gboolean
sp_names_check (const SpNames *self, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; self->names != NULL && i < self->count; i++)
    if (!g_hash_table_add (seen, self->names[i]))
      return sp_fail (error, _ ("the name “%s” is there twice"), self->names[i]);
  return TRUE;
}

void
sp_names_remove (SpNames *self, const gboolean *doomed)
{
  guint kept = 0;

  for (guint i = 1; i < self->count; i++)
    if (doomed[i - 1] && !doomed[i])
      spell_out (self);

  for (guint i = 0; i < self->count; i++)
    {
      if (self->names != NULL && doomed[i])
        g_free (self->names[i]);
      else if (self->names != NULL)
        self->names[kept] = self->names[i];
      kept += !doomed[i];
    }
  if (self->names != NULL)
    self->names[kept] = NULL;
  self->count = kept;
}
