/* The window's commands for scenes. */

#pragma once

#include "app/sp-window.h"

void sp_talk_actions_install (SpWindow *window);
