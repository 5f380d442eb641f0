/* Any other table of numbers: a Markov chain if it is square, and otherwise data. */

#include <glib/gi18n.h>

#include "core/sp-error.h"
#include "io/sp-table-kinds.h"
#include "io/sp-text.h"
#include "io/sp-transition-columns.h"

/* A narrow table with a column of probabilities or counts is a list whose other headings are
 * unknown to us. */
static gboolean
check_not_a_list (const SpSpread *spread, GError **error)
{
  for (guint i = 2; spread->headings != NULL && *spread->headings[0] != '\0'
                    && i < spread->n_columns && spread->n_columns <= SP_N_COLUMNS;
       i++)
    {
      const char *heading = spread->headings[i];
      SpColumn column = sp_column_from_name (heading);

      if ((column == SP_COLUMN_PROBABILITY || column == SP_COLUMN_COUNT) && strlen (heading) > 1
          && g_ascii_strcasecmp (heading, "weight") != 0)
        return sp_fail_as (
                   error, SP_ERROR_NO_LABEL,
                   _ ("the column “%s” suggests a transition list, which needs columns named state "
                      "and next_state; if it is data, say which column is the label"),
                   heading)
               || sp_text_blame_line (spread->header_line, error);
    }
  return TRUE;
}

static gboolean
read_table (const char *text, const SpImportOptions *options, SpDocument *document,
            GPtrArray *notes, GError **error)
{
  g_autoptr (SpSpread) spread = sp_spread_new (text, notes, error);

  if (spread == NULL)
    return FALSE;
  if (options->label != NULL || sp_data_table_names_label (spread))
    return sp_data_table_read (spread, options, document, notes, error);
  return check_not_a_list (spread, error)
         && (sp_square_table_suits (spread) ? sp_square_table_read : sp_data_table_read) (
             spread, options, document, notes, error);
}

const SpImporter sp_table_importer = { sp_spread_recognizes, read_table };
