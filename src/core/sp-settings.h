/* The one table of settings. It drives the file format, --set, validation and the controls. */
#pragma once

#include <glib.h>

typedef enum
{
  SP_SETTING_STEPS,
  SP_SETTING_RUNS,
  SP_SETTING_SEED,
  SP_SETTING_ALGORITHM,
  SP_SETTING_GAIN_RATE,
  SP_SETTING_GAMMA,
  SP_SETTING_SAMPLING,
  SP_SETTING_CLOCK,
  SP_SETTING_METHOD,
  SP_SETTING_CORRECTION,
  SP_SETTING_GUARD,
  SP_SETTING_BETA,
  SP_SETTING_RHO,
  SP_SETTING_LEARNING_RATE,
  SP_SETTING_SCHEDULE,
  SP_SETTING_ALPHA,
  SP_SETTING_B,
  SP_SETTING_K0,
  SP_SETTING_ETA,
  SP_SETTING_SIGMA2,
  SP_SETTING_NOISE_DECAY,
  SP_SETTING_CONSTRAINT,
  SP_SETTING_RADIUS,
  SP_SETTING_GEOMETRY,
  SP_SETTING_RIDGE,
  SP_SETTING_BATCH,
  SP_SETTING_PLANE,
  SP_SETTING_PLANE_X,
  SP_SETTING_PLANE_Y,
  SP_N_SETTINGS,
} SpSetting;

typedef enum
{
  SP_SCHEDULE_POWER,
  SP_SCHEDULE_HORIZON,
  SP_SCHEDULE_CURVATURE,
  SP_SCHEDULE_CURVATURE_PRINTED,
} SpSchedule;

typedef enum
{
  SP_ALGORITHM_TD,
  SP_ALGORITHM_DIFFERENTIAL,
  SP_ALGORITHM_DISCOUNTED,
} SpAlgorithm;

typedef enum
{
  SP_SAMPLING_MARKOV,
  SP_SAMPLING_IID,
  SP_SAMPLING_EXPECTED,
  SP_N_SAMPLINGS,
} SpSampling;

typedef enum
{
  SP_CLOCK_GLOBAL,
  SP_CLOCK_VISITS,
} SpClock;

typedef enum
{
  SP_METHOD_AUGMENTED,
  SP_METHOD_SGD,
  SP_METHOD_GD,
  SP_METHOD_HEAVY_BALL,
} SpMethod;

typedef enum
{
  SP_CORRECTION_OPPOSING,
  SP_CORRECTION_ROTATING,
  SP_CORRECTION_LINEAR,
  SP_CORRECTION_FILTER,        /* This and the rest pass through the guard. */
  SP_CORRECTION_ONLINE_LINEAR, /* This and the rest are fitted as the run goes. */
  SP_CORRECTION_NEURAL,
  SP_CORRECTION_PRECONDITIONER,
  SP_N_CORRECTIONS,
} SpCorrectionKind;

typedef enum
{
  SP_GUARD_OFF,
  SP_GUARD_NORM,
  SP_GUARD_ALIGNED,
} SpGuard;

/* Every set: its constant, its name in files, and its label. The descent defines sp_set_NAME. */
#define SP_CONSTRAINTS(X)                                                                          \
  X (BALL, ball, N_ ("Ball"))                                                                      \
  X (BOX, box, N_ ("Box"))                                                                         \
  X (L1, l1, N_ ("ℓ₁ ball"))                                                                       \
  X (SIMPLEX, simplex, N_ ("Simplex"))                                                             \
  X (PROBABILITY, probability, N_ ("Probability"))

#define SP_NAME_CONSTRAINT(constant, name, label) SP_CONSTRAINT_##constant,

typedef enum
{
  SP_CONSTRAINTS (SP_NAME_CONSTRAINT) SP_N_CONSTRAINTS
} SpConstraint;

typedef enum
{
  SP_GEOMETRY_EUCLIDEAN,
  SP_GEOMETRY_ENTROPIC,
} SpGeometry;

/* What the model has that decides which settings apply. */
typedef enum
{
  SP_TRAIT_SETS = 1 << 0, /* Other sets than the ball. */
  SP_TRAIT_DATA = 1 << 1,
  SP_TRAIT_BIAS = 1 << 2,
  SP_TRAIT_STATIONARY_ORIGIN = 1 << 3, /* Q(0) = 0, so that Ax is the gradient. */
} SpTrait;

/* What a plot may ask to have worked out beside the runs. It changes none of them, and is not
 * saved. */
typedef enum
{
  SP_EXTRA_PROOF = 1 << 0,     /* The first run's Poisson decomposition. */
  SP_EXTRA_SAMPLINGS = 1 << 1, /* The same runs under each other sampling. */
} SpExtra;

typedef enum
{
  SP_PLANE_PATH,
  SP_PLANE_COORDINATES,
  SP_PLANE_EIGENVECTORS,
} SpPlane;

constexpr int SP_MAX_CHANGES = 32;

/* Steering: the updates after `step` have this value. */
typedef struct
{
  guint64 step;
  SpSetting setting;
  double value;
} SpChange;

/* A plain value. A choice is held as its index, "none" as infinity, and a setting that was not
 * given as NaN. */
typedef struct
{
  double value[SP_N_SETTINGS];
  guint traits; /* In complete settings. */
  guint extras;
  guint extensions; /* How often the run was made ten times longer. It only decides which steps are
                       recorded. */
  guint n_changes;
  SpChange changes[SP_MAX_CHANGES]; /* By step, and then by setting. */
} SpSettings;

typedef enum
{
  SP_VALUE_REAL,
  SP_VALUE_REAL_OR_NONE,
  SP_VALUE_WHOLE,
  SP_VALUE_CHOICE,
} SpValueType;

typedef struct
{
  const char *name;
  const char *label; /* Not yet translated. */
} SpChoice;

typedef struct
{
  const char *key;
  const char *label; /* Not yet translated, like `help`. */
  const char *help;
  SpValueType type;
  double fallback;
  double minimum;
  double maximum;
  const SpChoice *choices; /* Ends with an empty one. */
  const char *kind;        /* The one kind that has this setting, or NULL if all do. */
  const char *(*why_idle) (const SpSettings *settings);
  const char *symbol;  /* May be NULL. */
  gboolean is_of_view; /* It changes how the runs are drawn, and not the runs. */
} SpSettingInfo;

const SpSettingInfo *sp_setting_info (SpSetting setting);
gboolean sp_setting_belongs_to (SpSetting setting, const char *kind);
gboolean sp_setting_has_slider (SpSetting setting);
gboolean sp_setting_find (const char *key, const char *kind, SpSetting *setting, GError **error);

/* Reads a value as files and --set spell it, and checks its range. */
gboolean sp_setting_parse (SpSetting setting, const char *text, double *value, GError **error);
char *sp_setting_format (SpSetting setting, double value);

/* For people: "η = 0.3", or a choice's label. */
char *sp_setting_show (SpSetting setting, double value);

/* Settings of which none is given. */
SpSettings sp_settings_empty (void);

gboolean sp_settings_equal (const SpSettings *self, const SpSettings *other);

/* Applies KEY=VALUE, or the change KEY@STEP=VALUE. */
gboolean sp_settings_assign (SpSettings *self, const char *kind, const char *assignment,
                             GError **error);

/* Gives `setting` this value unless it has one. */
void sp_settings_default_to (SpSettings *self, SpSetting setting, double value);

/* For complete settings: a sentence on why `setting` has no effect, or NULL if it has one. */
const char *sp_settings_why_idle (const SpSettings *self, SpSetting setting);

/* For complete settings: whether it has an effect on the runs. */
gboolean sp_settings_act (const SpSettings *self, SpSetting setting);

/* For complete settings: the value, or 0 while the setting has no effect. */
double sp_settings_in_effect (const SpSettings *self, SpSetting setting);

/* What a correction reads that no practical method has. Figures and comparisons must state it. */
typedef enum
{
  SP_ORACLE_NONE,
  SP_ORACLE_GRADIENT, /* Without its noise. */
  SP_ORACLE_MINIMIZER,
} SpOracle;

/* For complete settings. */
SpOracle sp_settings_get_oracle (const SpSettings *self);

/* Returns: (nullable): a sentence, which is valid as plain text and as markup */
const char *sp_oracle_describe (SpOracle oracle);

/* For complete settings. Returns: (nullable): a sentence, if the guard reduces the correction to 0
 */
const char *sp_settings_describe_removed_correction (const SpSettings *self);
