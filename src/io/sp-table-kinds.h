/* The two things that a block of numbers can be. Private to this folder. */

#pragma once

#include "io/sp-importer.h"
#include "io/sp-spread.h"

/* A Markov chain: a row for each state, and a column for each next state. One with a row missing
 * still counts. */
gboolean sp_square_table_suits (const SpSpread *spread);
gboolean sp_square_table_read (const SpSpread *spread, const SpImportOptions *options,
                               SpDocument *document, GPtrArray *notes, GError **error);

/* Observations: a row for each, with features and a label. */
gboolean sp_data_table_names_label (const SpSpread *spread);
gboolean sp_data_table_read (const SpSpread *spread, const SpImportOptions *options,
                             SpDocument *document, GPtrArray *notes, GError **error);
