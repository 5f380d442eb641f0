#pragma once

#include "cli/sp-options.h"

typedef struct
{
  const char *name;
  const char *summary; /* Not yet translated. */
  SpTakes takes;
  gboolean (*execute) (const SpOptions *options, GError **error);
} SpCommand;

/* Ends with an empty one. */
extern const SpCommand sp_commands[];
