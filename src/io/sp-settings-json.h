/* The "settings" of an experiment file, and of its pins and sweep. */

#pragma once

#include "core/sp-settings.h"
#include "io/sp-json-reader.h"
#include "io/sp-json-writer.h"

/* Reads that member of `parent`, if it has one. */
gboolean sp_settings_json_read (json_t *parent, const char *kind, SpSettings *settings,
                                GError **error);
void sp_settings_json_write (const SpSettings *settings, SpJsonWriter *writer);
