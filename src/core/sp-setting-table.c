/* The one table of settings, and the reasons why each may have no effect. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/sp-number.h"
#include "core/sp-settings.h"

static const char *
needs_power_schedule (const SpSettings *settings)
{
  if (settings->value[SP_SETTING_SCHEDULE] == SP_SCHEDULE_POWER)
    return NULL;
  return _ ("Only the power schedule uses this.");
}

static const char *
needs_free_scale (const SpSettings *settings)
{
  if (settings->value[SP_SETTING_SCHEDULE] < SP_SCHEDULE_CURVATURE)
    return NULL;
  return _ ("This schedule takes its scale from the curvature.");
}

static const char *
needs_differential_td (const SpSettings *settings)
{
  if (settings->value[SP_SETTING_ALGORITHM] == SP_ALGORITHM_DIFFERENTIAL)
    return NULL;
  return _ ("Only differential TD uses this.");
}

static const char *
needs_discounted_td (const SpSettings *settings)
{
  if (settings->value[SP_SETTING_ALGORITHM] == SP_ALGORITHM_DISCOUNTED)
    return NULL;
  return _ ("Only discounted TD uses this.");
}

static const char *
needs_correction (const SpSettings *settings)
{
  if (settings->value[SP_SETTING_METHOD] == SP_METHOD_AUGMENTED)
    return NULL;
  return _ ("Only the augmented method is steered by η.");
}

static gboolean
has_correction_from (const SpSettings *settings, SpCorrectionKind first)
{
  return needs_correction (settings) == NULL && settings->value[SP_SETTING_CORRECTION] >= first;
}

static const char *
needs_use_for_eta (const SpSettings *settings)
{
  const double *value = settings->value;

  if (needs_correction (settings) != NULL || value[SP_SETTING_SCHEDULE] >= SP_SCHEDULE_CURVATURE)
    return needs_correction (settings);
  if (has_correction_from (settings, SP_CORRECTION_FILTER)
      && value[SP_SETTING_GUARD] == SP_GUARD_OFF)
    return _ ("This correction feels η only through a guard.");
  if (value[SP_SETTING_CORRECTION] == SP_CORRECTION_LINEAR && (settings->traits & SP_TRAIT_BIAS))
    return _ ("The model’s own bias matrix takes the place of η.");
  return NULL;
}

static const char *
needs_guarded_correction (const SpSettings *settings)
{
  return has_correction_from (settings, SP_CORRECTION_FILTER)
             ? NULL
             : _ ("Only the filter and the fitted corrections are guarded.");
}

static const char *
needs_fitted_correction (const SpSettings *settings)
{
  return has_correction_from (settings, SP_CORRECTION_ONLINE_LINEAR)
             ? NULL
             : _ ("Only a fitted correction learns.");
}

static const char *
needs_filter (const SpSettings *settings)
{
  if (needs_correction (settings) == NULL
      && settings->value[SP_SETTING_CORRECTION] == SP_CORRECTION_FILTER)
    return NULL;
  return _ ("Only the filter uses this.");
}

static const char *
needs_use_for_beta (const SpSettings *settings)
{
  double correction = settings->value[SP_SETTING_CORRECTION];

  if (settings->value[SP_SETTING_METHOD] == SP_METHOD_HEAVY_BALL
      || (has_correction_from (settings, SP_CORRECTION_ROTATING)
          && correction != SP_CORRECTION_LINEAR && correction != SP_CORRECTION_PRECONDITIONER))
    return NULL;
  return _ ("Neither this method nor its correction uses β.");
}

static const char *
needs_sets (const SpSettings *settings)
{
  return settings->traits & SP_TRAIT_SETS ? NULL : _ ("This kind has the ball only.");
}

static const char *
needs_chain (const SpSettings *settings)
{
  return settings->traits & SP_TRAIT_SETS ? _ ("A descent has no chain to sample.") : NULL;
}

static const char *
needs_probability_set (const SpSettings *settings)
{
  if (settings->value[SP_SETTING_CONSTRAINT] == SP_CONSTRAINT_PROBABILITY)
    return NULL;
  return _ ("Only the probability simplex has another geometry.");
}

static const char *
needs_data (const SpSettings *settings)
{
  return settings->traits & SP_TRAIT_DATA ? NULL : _ ("Only logistic regression uses this.");
}

static const char *
needs_noise (const SpSettings *settings)
{
  if (settings->value[SP_SETTING_METHOD] != SP_METHOD_GD)
    return NULL;
  return _ ("Gradient descent has no noise.");
}

static const char *
needs_noisy_data (const SpSettings *settings)
{
  return needs_data (settings) != NULL ? needs_data (settings) : needs_noise (settings);
}

static const char *
needs_numbered_axes (const SpSettings *settings)
{
  if (settings->value[SP_SETTING_PLANE] != SP_PLANE_PATH)
    return NULL;
  return _ ("This plane chooses its own axes.");
}

#define AS_CHOICE(constant, name, label) { #name, label },
#define CHOICES(...)                                                                               \
  SP_VALUE_CHOICE, .choices = (const SpChoice[])                                                   \
  {                                                                                                \
    __VA_ARGS__, { NULL }                                                                          \
  }

/* clang-format off */
static const SpSettingInfo table[SP_N_SETTINGS] = {
  [SP_SETTING_STEPS] = {
    "steps", N_("Steps"), N_("The number of updates in each run"),
    SP_VALUE_WHOLE, 1e5, 1, 1e12 },
  [SP_SETTING_RUNS] = {
    "runs", N_("Runs"), N_("The number of independent runs"),
    SP_VALUE_WHOLE, 64, 1, 65536 },
  [SP_SETTING_SEED] = {
    "seed", N_("Seed"), N_("The same seed gives the same random numbers"),
    SP_VALUE_WHOLE, 1, 0, 0x1p53 - 1 },
  [SP_SETTING_ALGORITHM] = {
    "algorithm", N_("Algorithm"), N_("How the values are learned"),
    CHOICES ({ "td", N_("Average-reward TD") }, { "differential-td", N_("Differential TD") },
             { "discounted-td", N_("Discounted TD") }), .kind = "mdp" },
  [SP_SETTING_GAIN_RATE] = {
    "gain-rate", N_("Gain rate"), N_("The gain’s step, as a multiple of the value’s"),
    SP_VALUE_REAL, 1, 0, 1e12, .kind = "mdp", .why_idle = needs_differential_td },
  [SP_SETTING_GAMMA] = {
    "gamma", N_("Discount γ"), N_("What a reward is worth one step later"),
    SP_VALUE_REAL, 0.9, 0, 0.999999999, .kind = "mdp", .why_idle = needs_discounted_td, .symbol = "γ" },
  [SP_SETTING_SAMPLING] = {
    "sampling", N_("Sampling"), N_("How each step’s state or map is drawn"),
    CHOICES ({ "markov", N_("Along the chain") }, { "iid", N_("Independent") },
             { "expected", N_("Expected update") }),
    .why_idle = needs_chain },
  [SP_SETTING_CLOCK] = {
    "clock", N_("Clock"), N_("Whether the step size counts all steps, or a state’s own visits"),
    CHOICES ({ "global", N_("Global") }, { "visits", N_("By visits") }), .kind = "mdp" },
  [SP_SETTING_METHOD] = {
    "method", N_("Method"), N_("Whether the gradient gets noise and a correction"),
    CHOICES ({ "augmented", N_("Augmented") }, { "sgd", N_("Stochastic") },
             { "gd", N_("Noise-free") }, { "heavy-ball", N_("Heavy ball") }), .kind = "descent" },
  [SP_SETTING_CORRECTION] = {
    "correction", N_("Correction"), N_("What the augmented method adds to the gradient"),
    CHOICES ({ "opposing", N_("Opposing") }, { "rotating", N_("Rotating") },
             { "linear", N_("Linear") }, { "filter", N_("Filter") },
             { "online-linear", N_("Online linear") }, { "neural", N_("Neural") },
             { "preconditioner", N_("Preconditioner") }),
    .kind = "descent", .why_idle = needs_correction },
  [SP_SETTING_GUARD] = {
    "guard", N_("Guard"), N_("How η limits the correction"),
    CHOICES ({ "off", N_("Off") }, { "norm", N_("By its norm") },
             { "aligned", N_("Aligned (oracle)") }),
    .kind = "descent", .why_idle = needs_guarded_correction },
  [SP_SETTING_BETA] = {
    "beta", N_("Weight β"), N_("The momentum, or the weight of the correction"),
    SP_VALUE_REAL, 0.5, -1000, 1000, .kind = "descent", .why_idle = needs_use_for_beta, .symbol = "β" },
  [SP_SETTING_RHO] = {
    "rho", N_("Memory ρ"), N_("The share of the filter that each step keeps"),
    SP_VALUE_REAL, 0.9, 0, 1, .kind = "descent", .why_idle = needs_filter, .symbol = "ρ" },
  [SP_SETTING_LEARNING_RATE] = {
    "learning-rate", N_("Learning rate"), N_("How fast the correction is fitted; 0 leaves it untrained"),
    SP_VALUE_REAL, 0.1, 0, 1, .kind = "descent", .why_idle = needs_fitted_correction },
  [SP_SETTING_SCHEDULE] = {
    "schedule", N_("Schedule"), N_("How the step size changes over a run"),
    CHOICES ({ "power", N_("Power") }, { "horizon", N_("Horizon") },
             { "curvature", N_("Curvature") },
             { "curvature-printed", N_("Curvature, as printed") }) },
  [SP_SETTING_ALPHA] = {
    "alpha", N_("Step scale α"), N_("The numerator of the step size"),
    SP_VALUE_REAL, 1, 1 / SP_MAX_MAGNITUDE, SP_MAX_MAGNITUDE, .why_idle = needs_free_scale, .symbol = "α" },
  [SP_SETTING_B] = {
    "b", N_("Step exponent b"), N_("Step k has size α / (k + k₀)ᵇ"),
    SP_VALUE_REAL, 0.9, 0, 10, .why_idle = needs_power_schedule },
  [SP_SETTING_K0] = {
    "k0", N_("Step delay k₀"), N_("Starts the schedule this many steps in"),
    SP_VALUE_REAL, 1, 0, 1e12, .why_idle = needs_power_schedule, .symbol = "k₀" },
  [SP_SETTING_ETA] = {
    "eta", N_("Alignment η"), N_("1 cancels the update; below 0 strengthens it"),
    SP_VALUE_REAL, 0, -1000, 1000, .why_idle = needs_use_for_eta, .symbol = "η" },
  [SP_SETTING_SIGMA2] = {
    "sigma2", N_("Noise σ²"), N_("Gaussian variance on each coordinate"),
    SP_VALUE_REAL, 0, 0, SP_MAX_MAGNITUDE, .why_idle = needs_noise, .symbol = "σ²" },
  [SP_SETTING_NOISE_DECAY] = {
    "noise-decay", N_("Noise decay"), N_("At step k the variance is σ² over k to this power"),
    SP_VALUE_REAL, 0, 0, 10, .why_idle = needs_noise },
  [SP_SETTING_CONSTRAINT] = {
    "constraint", N_("Constraint"), N_("The shape of the set that holds the iterates"),
    SP_VALUE_CHOICE, .choices = (const SpChoice[]){ SP_CONSTRAINTS (AS_CHOICE) { NULL } },
    .why_idle = needs_sets },
  [SP_SETTING_RADIUS] = {
    "radius", N_("Radius R"), N_("Each step is projected onto a set of this size"),
    SP_VALUE_REAL_OR_NONE, INFINITY, 1 / SP_MAX_MAGNITUDE, SP_MAX_MAGNITUDE, .symbol = "R" },
  [SP_SETTING_GEOMETRY] = {
    "geometry", N_("Geometry"), N_("Whether a step adds and projects, or multiplies and rescales"),
    CHOICES ({ "euclidean", N_("Euclidean") }, { "entropic", N_("Entropic") }),
    .kind = "descent", .why_idle = needs_probability_set },
  [SP_SETTING_RIDGE] = {
    "ridge", N_("Ridge"), N_("Adds half of this times ‖x‖² to the loss"),
    SP_VALUE_REAL, 0.01, 0, SP_MAX_MAGNITUDE, .kind = "descent", .why_idle = needs_data },
  [SP_SETTING_BATCH] = {
    "batch", N_("Batch"), N_("Rows drawn for each step; 0 takes them all"),
    SP_VALUE_WHOLE, 0, 0, 1e6, .kind = "descent", .why_idle = needs_noisy_data },
  [SP_SETTING_PLANE] = {
    "plane", N_("Plane"), N_("The plane in which the iterates are drawn"),
    CHOICES ({ "path", N_("Start to minimizer") }, { "coordinates", N_("Coordinates") },
             { "eigenvectors", N_("Eigenvectors") }), .kind = "descent", .is_of_view = TRUE },
  [SP_SETTING_PLANE_X] = {
    "plane-x", N_("Horizontal axis"), N_("A coordinate, or an eigenvector from the flattest"),
    SP_VALUE_WHOLE, 1, 1, 1e6, .kind = "descent", .why_idle = needs_numbered_axes, .is_of_view = TRUE },
  [SP_SETTING_PLANE_Y] = {
    "plane-y", N_("Vertical axis"), N_("A coordinate, or an eigenvector from the flattest"),
    SP_VALUE_WHOLE, 2, 1, 1e6, .kind = "descent", .why_idle = needs_numbered_axes, .is_of_view = TRUE },
};

/* clang-format on */

const SpSettingInfo *
sp_setting_info (SpSetting setting)
{
  g_assert (setting < SP_N_SETTINGS);
  return &table[setting];
}
