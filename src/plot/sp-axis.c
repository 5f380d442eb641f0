#include "plot/sp-axis.h"

#include "plot/sp-type.h"

static constexpr double LARGEST = 1e300;
static constexpr double LEAST_RELATIVE_LENGTH = 1e-11;

double
sp_axis_value_at (const SpAxis *self, double position)
{
  if (self->log)
    return exp (log (self->min) + position * (log (self->max) - log (self->min)));
  return self->min + position * (self->max - self->min);
}

static gboolean
is_resolved (double min, double max)
{
  return max - min > fmax (LEAST_RELATIVE_LENGTH * fmax (fabs (min), fabs (max)), 1 / LARGEST);
}

SpAxis
sp_axis_section (const SpAxis *self, double from, double to)
{
  SpAxis section = { self->log, sp_axis_value_at (self, from), sp_axis_value_at (self, to) };

  if (is_resolved (section.min, section.max) && section.max <= LARGEST
      && section.min >= (self->log ? 1 / LARGEST : -LARGEST))
    return section;
  return *self;
}

/* The least of 1, 2 and 5 times a power of ten that is at least `length`. */
static double
round_stride (double length)
{
  double decade = pow (10, floor (log10 (length)));

  return decade * (length <= decade ? 1 : length <= 2 * decade ? 2 : length <= 5 * decade ? 5 : 10);
}

SpAxis
sp_axis_around (gboolean logarithmic, double min, double max, double margin)
{
  double low = logarithmic ? log10 (fmax (min, 1 / LARGEST)) : fmax (min, -LARGEST);
  double high = logarithmic ? log10 (fmin (max, LARGEST)) : fmin (max, LARGEST);
  double grain;

  if (!(low <= high))
    return logarithmic ? (SpAxis){ TRUE, 0.1, 10 } : (SpAxis){ FALSE, 0, 1 };

  if (logarithmic ? high - low < 0.1 : !is_resolved (low, high))
    {
      double room = logarithmic ? 0.5 : fabs (high) > 1e-290 ? fabs (high) / 2 : 1;

      low -= room;
      high += room;
    }

  if (margin > 0)
    {
      grain = round_stride (margin * (high - low));
      low = grain * floor (low / grain - 0.4);
      high = grain * ceil (high / grain + 0.4);
    }
  return logarithmic ? (SpAxis){ TRUE, pow (10, fmax (low, -305)), pow (10, fmin (high, 305)) }
                     : (SpAxis){ FALSE, low, high };
}

static void
add_tick (const SpAxis *self, GArray *ticks, double value, char *label)
{
  SpTick tick = { value, label };
  double position = sp_axis_locate (self, value);

  if (position >= -1e-9 && position <= 1 + 1e-9)
    g_array_append_val (ticks, tick);
  else
    g_free (label);
}

static void
add_linear_ticks (const SpAxis *self, double most, GArray *ticks)
{
  double stride = round_stride ((self->max - self->min) / most);
  double largest = fmax (fabs (self->min), fabs (self->max));
  int digits = (int) CLAMP (floor (log10 (largest)) - floor (log10 (stride)) + 2, 1, 15);

  for (gint64 i = (gint64) floor (self->min / stride); i <= (gint64) ceil (self->max / stride); i++)
    add_tick (self, ticks, (double) i * stride,
              sp_type_format_number ((double) i * stride, digits));
}

static char *
label_decade (int exponent)
{
  if (exponent == 0 || exponent == 1)
    return g_strdup (exponent == 0 ? "1" : "10");
  return g_strdup_printf ("10<sup>%s%d</sup>", exponent < 0 ? "−" : "", ABS (exponent));
}

static void
add_log_ticks (const SpAxis *self, double most, GArray *ticks)
{
  double decades = log10 (self->max) - log10 (self->min);
  int stride = (int) round_stride (fmax (1, decades / most));
  gboolean has_room = decades < 2 && 3 * decades <= most + 1;

  for (int exponent = (int) floor (log10 (self->min)); exponent <= (int) ceil (log10 (self->max));
       exponent++)
    {
      double decade = pow (10, exponent);

      if (exponent % stride == 0)
        add_tick (self, ticks, decade,
                  has_room ? sp_type_format_number (decade, 1) : label_decade (exponent));
      else if (stride <= 5)
        add_tick (self, ticks, decade, NULL);

      for (int digit = 2; stride == 1 && digit <= 9; digit++)
        add_tick (self, ticks, digit * decade,
                  has_room && (digit == 2 || digit == 5) ? sp_type_format_number (digit * decade, 1)
                                                         : NULL);
    }
}

static void
clear_tick (gpointer tick)
{
  g_free (((SpTick *) tick)->label);
}

static GArray *
ticks_new (void)
{
  GArray *ticks = g_array_new (FALSE, FALSE, sizeof (SpTick));

  g_array_set_clear_func (ticks, clear_tick);
  return ticks;
}

GArray *
sp_axis_get_named_ticks (const SpAxis *self, char *const *names)
{
  GArray *ticks = ticks_new ();

  for (guint i = 0; names[i] != NULL; i++)
    add_tick (self, ticks, i, g_strdup (names[i]));
  return ticks;
}

GArray *
sp_axis_get_ticks (const SpAxis *self, double most)
{
  GArray *ticks = ticks_new ();
  if (self->log && self->max >= 8 * self->min)
    add_log_ticks (self, fmax (most, 3), ticks);
  else
    add_linear_ticks (self, fmax (most, 3), ticks);
  return ticks;
}
