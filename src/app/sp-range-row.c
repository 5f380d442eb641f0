#include "app/sp-range-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/sp-tuning-actions.h"
#include "app/sp-typing.h"
#include "core/sp-number.h"

#define NOTHING SP_N_SETTINGS
static constexpr int USUAL_COUNT = 17;
static constexpr int MOVIE_COUNT = 161;

struct _SpRangeRow
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkDropDown *list;
  GtkWidget *range;
  GtkEditable *from;
  GtkEditable *to;
  GtkEditable *count;
  GtkToggleButton *log;

  SpSession *session;
  SpRangeUse use;
  SpSetting offered[SP_N_SETTINGS + 1];
  guint n_offered;
  SpSetting setting;
  gboolean updating;
};

typedef struct
{
  double from;
  double to;
  gboolean is_log;
} Range;

G_DEFINE_FINAL_TYPE (SpRangeRow, sp_range_row, GTK_TYPE_BOX)

static Range
suggest_range (const SpExperiment *experiment, SpSetting setting)
{
  static const Range usual[SP_N_SETTINGS] = {
    [SP_SETTING_RUNS] = { 4, 256, TRUE },
    [SP_SETTING_SEED] = { 1, USUAL_COUNT },
    [SP_SETTING_GAIN_RATE] = { 0.01, 10, TRUE },
    [SP_SETTING_GAMMA] = { 0.5, 0.98 },
    [SP_SETTING_BETA] = { 0, 0.96 },
    [SP_SETTING_RHO] = { 0, 0.96 },
    [SP_SETTING_LEARNING_RATE] = { 0.001, 1, TRUE },
    [SP_SETTING_B] = { 0.2, 1 },
    [SP_SETTING_K0] = { 1, 1e4, TRUE },
    [SP_SETTING_ETA] = { -0.7, 0.9 },
    [SP_SETTING_NOISE_DECAY] = { 0, 2 },
    [SP_SETTING_RIDGE] = { 1e-4, 1, TRUE },
    [SP_SETTING_BATCH] = { 1, 256, TRUE },
  };
  double value = experiment->settings.value[setting];
  double noise = value > 0 ? 10 * value : experiment->model->noise_scale;

  switch (setting)
    {
    case SP_SETTING_STEPS:
      return (Range){ ceil (value / 100), fmax (value, 2), TRUE };
    case SP_SETTING_ALPHA:
      return (Range){ value / 30, 30 * value, TRUE };
    case SP_SETTING_SIGMA2:
      return (Range){ noise / 1000, noise, TRUE };
    case SP_SETTING_RADIUS:
      return (Range){ experiment->plan->radius_scale / 20, experiment->plan->radius_scale };
    default:
      return setting == SP_SETTING_B && value == 0 ? (Range){ 0, 0.8 } : usual[setting];
    }
}

static void
show_number (GtkEditable *entry, double value)
{
  g_autofree char *text = sp_typing_show (value, SP_ALL_DIGITS);

  gtk_editable_set_text (entry, text);
}

static void
show_range (SpRangeRow *self, Range range, guint count)
{
  show_number (self->from, range.from);
  show_number (self->to, range.to);
  show_number (self->count, count);
  gtk_toggle_button_set_active (self->log, range.is_log);
}

static guint
find_offered (SpRangeRow *self, SpSetting setting)
{
  for (guint i = 0; i < self->n_offered; i++)
    if (self->offered[i] == setting)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static void
choose (SpRangeRow *self, SpSetting setting)
{
  gboolean has_range;

  self->setting = find_offered (self, setting) != GTK_INVALID_LIST_POSITION ? setting : NOTHING;
  self->updating = TRUE;
  gtk_drop_down_set_selected (self->list, find_offered (self, self->setting));
  self->updating = FALSE;

  has_range = self->setting != NOTHING && !sp_range_row_is_choice (self);
  gtk_widget_set_visible (self->range, has_range);
  if (has_range)
    {
      Range range = suggest_range (sp_session_get_experiment (self->session), setting);

      show_range (self,
                  (Range){ sp_number_round (range.from, 1),
                           sp_number_round (range.to, range.is_log ? 1 : 2), range.is_log },
                  self->use == SP_RANGE_MOVIE ? MOVIE_COUNT : USUAL_COUNT);
    }
}

static void
on_selected (SpRangeRow *self)
{
  guint position = gtk_drop_down_get_selected (self->list);

  if (!self->updating && position < self->n_offered)
    choose (self, self->offered[position]);
}

static void
sp_range_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SP_TYPE_RANGE_ROW);
  G_OBJECT_CLASS (sp_range_row_parent_class)->dispose (object);
}

static void
sp_range_row_class_init (SpRangeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_range_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SP_RESOURCE_PATH "/sp-range-row.ui");
  gtk_widget_class_bind_template_child (widget_class, SpRangeRow, title);
  gtk_widget_class_bind_template_child (widget_class, SpRangeRow, list);
  gtk_widget_class_bind_template_child (widget_class, SpRangeRow, range);
  gtk_widget_class_bind_template_child (widget_class, SpRangeRow, from);
  gtk_widget_class_bind_template_child (widget_class, SpRangeRow, to);
  gtk_widget_class_bind_template_child (widget_class, SpRangeRow, count);
  gtk_widget_class_bind_template_child (widget_class, SpRangeRow, log);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
sp_range_row_init (SpRangeRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sp_range_row_bind (SpRangeRow *self, SpSession *session, SpRangeUse use)
{
  gboolean is_second = use == SP_RANGE_SECOND;

  self->session = session;
  self->use = use;
  self->setting = NOTHING;
  gtk_label_set_text (self->title, is_second ? _ ("and") : _ ("Vary"));

  /* Like the export dialog's other rows. */
  if (use == SP_RANGE_MOVIE)
    {
      gtk_label_set_width_chars (self->title, 8);
      gtk_entry_set_activates_default (GTK_ENTRY (self->from), TRUE);
      gtk_entry_set_activates_default (GTK_ENTRY (self->to), TRUE);
      gtk_entry_set_activates_default (GTK_ENTRY (self->count), TRUE);
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  is_second ? _ ("Second Setting to Vary") : _ ("Setting to Vary"),
                                  -1);
}

/* A constant step has its scale tuned, and a shrinking one its exponent. */
static SpSetting
get_usual (SpRangeRow *self)
{
  const SpSettings *settings = sp_session_get_settings (self->session);

  if (self->use != SP_RANGE_FIRST)
    return NOTHING;
  if (sp_settings_in_effect (settings, SP_SETTING_B) > 0)
    return SP_SETTING_B;
  return sp_settings_why_idle (settings, SP_SETTING_ALPHA) == NULL ? SP_SETTING_ALPHA
                                                                   : SP_SETTING_STEPS;
}

void
sp_range_row_update (SpRangeRow *self)
{
  g_autoptr (GtkStringList) names = NULL;
  SpSetting offered[SP_N_SETTINGS + 1] = { NOTHING };
  guint count = self->use != SP_RANGE_FIRST;

  for (SpSetting setting = 0; setting < SP_N_SETTINGS; setting++)
    if (sp_tuning_setting_matters (self->session, setting))
      offered[count++] = setting;
  if (count == self->n_offered && memcmp (offered, self->offered, sizeof offered) == 0)
    return;

  memcpy (self->offered, offered, sizeof offered);
  self->n_offered = count;
  names = gtk_string_list_new (NULL);
  for (guint i = 0; i < count; i++)
    gtk_string_list_append (names, offered[i] != NOTHING ? _ (sp_setting_info (offered[i])->label)
                                   : self->use == SP_RANGE_MOVIE ? _ ("the step, as in playback")
                                                                 : _ ("nothing else"));

  self->updating = TRUE;
  gtk_drop_down_set_model (self->list, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->list, find_offered (self, self->setting));
  self->updating = FALSE;
  if (self->setting == NOTHING || find_offered (self, self->setting) == GTK_INVALID_LIST_POSITION)
    choose (self, get_usual (self));
}

void
sp_range_row_show (SpRangeRow *self, const SpVariation *variation)
{
  sp_range_row_update (self);
  choose (self, variation != NULL ? variation->setting : get_usual (self));
  if (variation != NULL && variation->spacing != SP_SPACING_LISTED)
    show_range (self,
                (Range){ sp_variation_get (variation, 0),
                         sp_variation_get (variation, variation->values->len - 1),
                         variation->spacing == SP_SPACING_LOG },
                variation->values->len);
}

/* Only those that can run. */
static void
append_choices (SpRangeRow *self, GString *text)
{
  const SpExperiment *present = sp_session_get_experiment (self->session);
  const SpChoice *choices = sp_setting_info (self->setting)->choices;
  SpSettings given = present->given;
  char separator = '=';

  for (guint i = 0; choices[i].name != NULL; i++)
    {
      g_autoptr (SpExperiment) experiment = NULL;

      given.value[self->setting] = i;
      experiment = sp_experiment_new (present->model, &given, NULL);
      if (experiment == NULL)
        continue;
      g_string_append_printf (text, "%c%s", separator, choices[i].name);
      separator = ',';
    }
}

char *
sp_range_row_dup_text (SpRangeRow *self)
{
  GtkEditable *entries[] = { self->from, self->to, self->count };
  GString *text;

  if (self->setting == NOTHING)
    return NULL;
  text = g_string_new (sp_setting_info (self->setting)->key);
  if (sp_range_row_is_choice (self))
    {
      append_choices (self, text);
      return g_string_free (text, FALSE);
    }

  /* A stray comma or colon must be refused as a bad number, and not split the range. */
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      g_autofree char *number = sp_typing_respell (gtk_editable_get_text (entries[i]));

      g_string_append_printf (text, "%c%s", i == 0 ? '=' : ':', g_strdelimit (number, ",:", ' '));
    }
  return g_string_free (
      g_string_append (text, gtk_toggle_button_get_active (self->log) ? ":log" : ""), FALSE);
}

gboolean
sp_range_row_is_choice (SpRangeRow *self)
{
  return self->setting != NOTHING && sp_setting_info (self->setting)->type == SP_VALUE_CHOICE;
}
