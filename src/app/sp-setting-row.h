/* One of the lesser settings, as a list or an entry. It hides while it has no effect. */
#pragma once

#include <adwaita.h>

#include "app/sp-session.h"

#define SP_TYPE_SETTING_ROW (sp_setting_row_get_type ())
G_DECLARE_FINAL_TYPE (SpSettingRow, sp_setting_row, SP, SETTING_ROW, AdwBin)

/* FALSE for a choice with only one answer. */
gboolean sp_setting_row_suits (SpSetting setting);
GtkWidget *sp_setting_row_new (SpSession *session, SpSetting setting);
