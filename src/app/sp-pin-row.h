/* One pin: its colour and label, and the ways to hide, restore and remove it. */

#pragma once

#include <gtk/gtk.h>

#include "app/sp-session.h"

#define SP_TYPE_PIN_ROW (sp_pin_row_get_type ())
G_DECLARE_FINAL_TYPE (SpPinRow, sp_pin_row, SP, PIN_ROW, GtkBox)

/* The session must outlive the row. */
void sp_pin_row_show (SpPinRow *self, SpSession *session, guint index);
