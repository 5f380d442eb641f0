/* The commands that compare settings. */

#pragma once

#include "cli/sp-options.h"

gboolean sp_command_sweep (const SpOptions *options, GError **error);
gboolean sp_command_best (const SpOptions *options, GError **error);
gboolean sp_command_reproduce (const SpOptions *options, GError **error);
