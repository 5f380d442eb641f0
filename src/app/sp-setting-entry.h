/* An entry that shows one numeric setting of a session, and takes any value in its range. */
#pragma once

#include <gtk/gtk.h>

#include "app/sp-session.h"

#define SP_TYPE_SETTING_ENTRY (sp_setting_entry_get_type ())
G_DECLARE_FINAL_TYPE (SpSettingEntry, sp_setting_entry, SP, SETTING_ENTRY, GtkEntry)

void sp_setting_entry_bind (SpSettingEntry *self, SpSession *session, SpSetting setting);
