/* A draft as a JSON object. */
#pragma once

#include "io/sp-json-reader.h"
#include "io/sp-json-writer.h"
#include "mdp/sp-mdp-draft.h"

/* The key under which an unfinished model holds the last one that ran. */
#define SP_LAST_VALID_KEY "last_valid"

SpMdpDraft *sp_mdp_json_read (json_t *object, GError **error);
void sp_mdp_json_write (const SpMdpDraft *draft, SpJsonWriter *writer);

/* Prefixes the error with a transition's place in the file. Returns FALSE. */
gboolean sp_mdp_json_blame (gsize index, GError **error);
