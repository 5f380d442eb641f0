/* What is remembered from one start to the next. */

#pragma once

#include <gio/gio.h>

GSettings *sp_preferences_new (void);
