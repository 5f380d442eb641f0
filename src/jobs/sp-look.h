/* The user's choices for a figure, and how they make a sheet of its plots. A zeroed struct has the
 * defaults. */

#pragma once

#include "plot/sp-sheet.h"

typedef enum
{
  SP_AS_USUAL,
  SP_YES,
  SP_NO,
} SpAnswer;

typedef struct
{
  char *size; /* A preset's name, or like 1600x900, 85x60mm or 3.5x2.5in. */
  double dpi;
  double type_size; /* In points. */
  char *style;      /* light, dark, transparent or grey. */
  char *title;      /* Plain text, like the labels, which only one plot alone takes. */
  char *labels[2];
  SpAnswer hints;   /* Usually only on a figure that is sized in pixels. */
  SpAnswer caption; /* Usually only on such a dashboard. */
  gboolean keeps_text;
} SpLook;

SpLook sp_look_copy (const SpLook *self);
void sp_look_clear (SpLook *self);

/* Whether it can be applied to a sheet of so many plots. */
gboolean sp_look_check (const SpLook *self, guint n_plots, GError **error);

/* For a sheet that has its plots, its usual title and its caption. */
gboolean sp_look_apply (const SpLook *self, SpSheet *sheet, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpLook, sp_look_clear)
