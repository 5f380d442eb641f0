/* The document's pins, and the ways to make more. */

#pragma once

#include <gtk/gtk.h>

#include "app/sp-session.h"

#define SP_TYPE_PIN_LIST (sp_pin_list_get_type ())
G_DECLARE_FINAL_TYPE (SpPinList, sp_pin_list, SP, PIN_LIST, GtkBox)

/* The session must outlive the list. */
void sp_pin_list_bind (SpPinList *self, SpSession *session);
