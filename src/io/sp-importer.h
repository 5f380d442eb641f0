/* An importer turns one format's text into a document. sp-source.c lists them. */
#pragma once

#include "io/sp-document.h"

/* The user's answers to what a file leaves open. */
typedef struct
{
  char *encoding;  /* NULL: UTF-8. */
  char *start;     /* Where episodes restart: states with commas between them, or "uniform". */
  char *label;     /* The column of a data table's labels: its name, or its number from 1. */
  char *dead_ends; /* Where a state with no way out leads: "stay" or "restart". */
  char *absorbing; /* What follows an absorbing state: "stay", the default, or "restart". */
  char *missing;   /* "zero" reads a blank reward or count as 0. */
  int scene;       /* The number of the scene that will be used, or 0 for the selected one. */
  gboolean transpose;
  gboolean asks_absorbing; /* Fail with SP_ERROR_ABSORBING where `absorbing` would matter. */
  gboolean normalize;      /* Rescale rows of probabilities, whatever their sum. */
  gboolean
      keep_unfinished; /* An experiment's MDP that cannot run is left as a draft, to be edited. */
  gboolean model_only; /* Nothing will run, so spend no time on choosing settings. */
} SpImportOptions;

SpImportOptions sp_import_options_copy (const SpImportOptions *self);
void sp_import_options_clear (SpImportOptions *self);

typedef struct
{
  gboolean (*recognizes) (const char *text);

  /* Gives the document its model, and adds to `notes` a sentence for each thing that it supplied.
   */
  gboolean (*read) (const char *text, const SpImportOptions *options, SpDocument *document,
                    GPtrArray *notes, GError **error);
} SpImporter;

extern const SpImporter sp_experiment_importer;
extern const SpImporter sp_matrix_market_importer;
extern const SpImporter sp_cassandra_importer;
extern const SpImporter sp_libsvm_importer;
extern const SpImporter sp_transition_list_importer;
extern const SpImporter sp_table_importer;

/* Mends a draft as the options say, checks it, and makes it the document's model. `lines` has the
 * line of each transition. Counts are rescaled unasked. */
gboolean sp_importer_finish_mdp (SpMdpDraft *draft, const GArray *lines, gboolean has_counts,
                                 const SpImportOptions *options, SpDocument *document,
                                 GPtrArray *notes, GError **error);

/* For a blank cell under @heading: fails with SP_ERROR_MISSING unless the options make it 0. */
gboolean sp_importer_check_missing (const SpImportOptions *options, const char *heading,
                                    GError **error);

/* Like sp_importer_finish_mdp(), for logistic regression. */
gboolean sp_importer_finish_data (guint n_rows, guint n, const double *features,
                                  const double *labels, const SpImportOptions *options,
                                  SpDocument *document, GPtrArray *notes, GError **error);

/* Chooses a number of steps for the document's descent, and says what they achieve. */
void sp_importer_tune_descent (SpDocument *document, GPtrArray *notes);

/* Chooses settings under which the document's MDP converges, and says so. */
void sp_importer_tune_mdp (SpDocument *document, const SpImportOptions *options, GPtrArray *notes);

#define sp_note(notes, ...) g_ptr_array_add (notes, g_strdup_printf (__VA_ARGS__))
