/* Preloaded so that each query of the pointer reports no button, as the X server does when a
 * release is still unread in the event queue. */
#include <X11/extensions/XInput2.h>
#include <dlfcn.h>
#include <string.h>

Bool
XIQueryPointer (Display *display, int deviceid, Window win, Window *root, Window *child,
                double *root_x, double *root_y, double *win_x, double *win_y,
                XIButtonState *buttons, XIModifierState *mods, XIGroupState *group)
{
  auto query_pointer = (typeof (&XIQueryPointer)) dlsym (RTLD_NEXT, "XIQueryPointer");
  Bool is_on_screen = query_pointer (display, deviceid, win, root, child, root_x, root_y, win_x,
                                     win_y, buttons, mods, group);

  if (is_on_screen)
    memset (buttons->mask, 0, buttons->mask_len);
  return is_on_screen;
}
