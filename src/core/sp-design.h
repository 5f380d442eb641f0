/* The design of a sweep: one model under every combination of some settings' values. It is
 * immutable. */

#pragma once

#include "core/sp-model.h"
#include "core/sp-variation.h"

typedef struct
{
  SpModel *model;
  SpSettings given;
  GStrv texts;        /* Of the variations, as they were given. */
  GArray *variations; /* Of SpVariation. The last changes fastest. */
  guint n_points;
  gboolean is_steady; /* Each run's mean over its tail is wanted, beside its last value. */
} SpDesign;

/* `texts` are as sp_variation_parse() reads them. */
SpDesign *sp_design_new (const SpModel *model, const SpSettings *given, const char *const *texts,
                         gboolean is_steady, GError **error);
SpDesign *sp_design_ref (const SpDesign *self);
void sp_design_unref (SpDesign *self);

/* Fails, naming the point, unless all can run. */
gboolean sp_design_check (const SpDesign *self, GError **error);

/* A sentence on a varied setting that has no effect at any point, or NULL. */
char *sp_design_find_idle (const SpDesign *self);

SpSettings sp_design_get_settings (const SpDesign *self, guint point);

/* How far apart two points are that are neighbours in one variation. */
guint sp_design_get_stride (const SpDesign *self, guint variation);

/* Which of a variation's values a point has. */
guint sp_design_get_index (const SpDesign *self, guint point, guint variation);

/* For people: the point's values of the varied settings. */
char *sp_design_show_values (const SpDesign *self, const SpSettings *settings);

static inline const SpVariation *
sp_design_get_variation (const SpDesign *self, guint index)
{
  return &g_array_index (self->variations, SpVariation, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpDesign, sp_design_unref)
