#pragma once

#include <glib.h>

/* Of one metric over the runs. NaN stands for no value. */
typedef struct
{
  double mean;
  double deviation; /* With n − 1. */
  double p10;       /* Percentiles interpolate linearly. */
  double p50;
  double p90;
} SpStatistics;

/* Sums in the order given, and then reorders `values`. NaNs are left out; infinities count. */
SpStatistics sp_statistics_take (double *values, gsize count);
