#include "figures/sp-ghosts.h"

#include <glib/gi18n.h>

#include "core/sp-listing.h"
#include "core/sp-steering.h"
#include "figures/sp-series.h"

static constexpr int LONGEST_NAME = 32;

/* A log axis follows a pin up to this factor beyond the present run. */
static constexpr double REACH = 1e3;

/* Takes the part. */
static void
append_part (GString *text, char *part)
{
  sp_listing_add (text, "%s", part);
  g_free (part);
}

static gboolean
differs (const SpExperiment *self, const SpExperiment *const *others, SpSetting setting)
{
  for (; *others != NULL; others++)
    if (sp_settings_act (&(*others)->settings, setting)
        && (*others)->settings.value[setting] != self->settings.value[setting])
      return TRUE;
  return FALSE;
}

static void
append_steering (GString *text, const SpExperiment *self, const SpExperiment *const *others)
{
  const SpSettings *settings = &self->settings;

  while (*others != NULL && sp_steering_equal (settings, &(*others)->settings))
    others++;
  if (*others == NULL)
    return;
  if (settings->n_changes == 0)
    append_part (text, g_strdup (_ ("not steered")));
  for (guint i = 0; i < MIN (settings->n_changes, 2); i++)
    append_part (text, sp_change_show (&settings->changes[i]));
  if (settings->n_changes > 2)
    append_part (text, g_strdup ("…"));
}

/* A model goes by the number of the first pin that has it. */
static void
append_model (GString *text, const GArray *pins, const SpModel *model)
{
  guint first = 0;

  while (sp_pins_get (pins, first)->experiment == NULL
         || !sp_models_are_alike (sp_pins_get (pins, first)->experiment->model, model))
    first++;
  append_part (text, g_strdup_printf (_ ("earlier model %u"), first + 1));
}

char *
sp_ghosts_dup_label (const GArray *pins, const SpExperiment *present, guint index)
{
  const SpExperiment *self = index != SP_PRESENT ? sp_pins_get (pins, index)->experiment : present;
  const SpExperiment *others[SP_MAX_PINS + 2] = { present };
  guint count = present != NULL;
  GString *text;

  if (self == NULL)
    {
      const char *name = sp_pins_get (pins, index)->overlay->name;
      g_autofree char *head =
          g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), LONGEST_NAME));

      return g_strconcat (g_strdelimit (head, "\r\n", ' '),
                          strlen (head) < strlen (name) ? "…" : "", NULL);
    }

  for (guint i = 0; i < pins->len; i++)
    if (sp_pins_get (pins, i)->experiment != NULL && !sp_pins_get (pins, i)->is_hidden)
      others[count++] = sp_pins_get (pins, i)->experiment;

  text = g_string_new (NULL);
  if (present != NULL && !sp_models_are_alike (self->model, present->model))
    append_model (text, pins, self->model);
  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (sp_settings_act (&self->settings, setting) && differs (self, others, setting))
      append_part (text, sp_setting_show (setting, self->settings.value[setting]));
  append_steering (text, self, others);
  if (text->len == 0 && index != SP_PRESENT)
    g_string_assign (text, _ ("pinned"));
  return g_string_free (text, FALSE);
}

SpStyle
sp_ghosts_get_style (guint index)
{
  return (SpStyle){ SP_SHAPE_LINE, SP_COLOR_OTHER + index % SP_N_OTHER_COLORS, 1.5, 0.85,
                    .pattern = index < SP_N_OTHER_COLORS ? SP_PATTERN_PLAIN : SP_PATTERN_DOTS };
}

/* It grows with the playhead. One that is longer than the present run is whole at the end of that.
 */
static void
follow_playhead (SpLayer *layer, const SpMoment *moment)
{
  while (moment->now + 1 < moment->trace->capacity && layer->shown > 0
         && layer->x[layer->shown - 1] > (double) moment->trace->records[moment->now].step)
    layer->shown--;
}

static void
add_curve (SpPlot *plot, const SpMoment *moment, const SpStyle *style, const char *label,
           const SpOverlay *overlay, const double *y, const double *top)
{
  SpLayer *layer = sp_plot_add (plot, style, label, overlay->length);

  for (guint i = 0; i < overlay->length; i++)
    {
      layer->x[i] = overlay->steps[i];
      layer->y[i] = y[i];
      layer->top[i] = top[i];
    }
  follow_playhead (layer, moment);
}

static void
add_overlay (SpPlot *plot, const SpMoment *moment, const SpStyle *style, const char *label,
             const SpOverlay *overlay, guint metric)
{
  double *const *curves = overlay->curves[metric];
  g_autofree char *whole =
      g_strconcat (label, overlay->has_diverged ? _ (" (diverges)") : "", NULL);

  if (curves[SP_CURVE_P10] != NULL && curves[SP_CURVE_P90] != NULL)
    add_curve (plot, moment, &(SpStyle){ SP_SHAPE_BAND, style->color, .opacity = 0.12 }, NULL,
               overlay, curves[SP_CURVE_P10], curves[SP_CURVE_P90]);
  if (curves[SP_CURVE_MEAN] != NULL)
    add_curve (plot, moment, style, whole, overlay, curves[SP_CURVE_MEAN], curves[SP_CURVE_MEAN]);
}

static void
add_trace (SpPlot *plot, const SpMoment *moment, const SpStyle *style, const char *label,
           const SpTrace *trace, guint metric)
{
  const SpRecord *last = &trace->records[trace->capacity - 1];
  g_autofree char *whole = g_strconcat (
      label,
      last->diverged == 0                                         ? ""
      : last->diverged == last->failure_counts[SP_FAILURE_DOMAIN] ? _ (" (domain error)")
                                                                  : _ (" (diverges)"),
      sp_series_get_oracle_suffix (sp_settings_get_oracle (&trace->experiment->settings)), NULL);
  SpLayer *line = sp_plot_add (plot, style, whole, trace->capacity);

  for (guint i = 0; i < trace->capacity; i++)
    {
      line->x[i] = (double) trace->records[i].step;
      line->y[i] = trace->records[i].statistics[metric].mean;
    }
  follow_playhead (line, moment);
}

/* For the layers from `first` on. A noise-free pin would otherwise flatten all the others. */
static void
make_room (SpPlot *plot, const SpMoment *moment, guint metric, guint first)
{
  guint end = plot->layers->len;
  double own[] = { INFINITY, 0 };

  for (guint i = 0; i < moment->length; i++)
    {
      double mean = moment->trace->records[i].statistics[metric].mean;

      own[0] = mean > 0 ? fmin (own[0], mean) : own[0];
      own[1] = isfinite (mean) ? fmax (own[1], mean) : own[1];
    }

  for (guint i = first; i < end; i++)
    {
      SpLayer *ghost = g_ptr_array_index (plot->layers, i);

      ghost->style.fitted = !plot->axes[SP_Y].log || own[1] == 0;
      if (!ghost->style.fitted && ghost->style.shape == SP_SHAPE_LINE)
        {
          SpLayer *room =
              sp_plot_add (plot, &(SpStyle){ SP_SHAPE_DOTS, .fitted = TRUE }, NULL, ghost->length);

          room->shown = 0;
          for (guint j = 0; j < ghost->length; j++)
            {
              room->x[j] = ghost->x[j];
              room->y[j] =
                  ghost->y[j] > 0 ? CLAMP (ghost->y[j], own[0] / REACH, own[1] * REACH) : NAN;
            }
        }
    }
}

char *
sp_ghosts_add (SpPlot *plot, const SpMoment *moment, guint metric, const char *label)
{
  const GArray *pins = moment->document != NULL ? moment->document->pins : NULL;
  guint first = plot->layers->len;
  g_autofree char *own = NULL;
  g_autofree char *own_markup = NULL;

  if (pins == NULL || pins->len == 0)
    return NULL;

  /* The legend lists the last layer first. */
  for (guint i = pins->len; i-- > 0;)
    {
      const SpPin *pin = sp_pins_get (pins, i);
      g_autofree char *text = sp_ghosts_dup_label (pins, moment->trace->experiment, i);
      g_autofree char *markup = g_markup_escape_text (text, -1);
      SpStyle style = sp_ghosts_get_style (i);

      if (!pin->is_hidden && pin->overlay != NULL)
        add_overlay (plot, moment, &style, markup, pin->overlay, metric);
      else if (!pin->is_hidden && moment->asides != NULL && moment->asides->pins[i] != NULL)
        add_trace (plot, moment, &style, markup, moment->asides->pins[i], metric);
    }

  make_room (plot, moment, metric, first);
  own = sp_ghosts_dup_label (pins, moment->trace->experiment, SP_PRESENT);
  own_markup = g_markup_escape_text (own, -1);
  return *own != '\0' ? g_strdup_printf ("%s, %s", label, own_markup) : NULL;
}
