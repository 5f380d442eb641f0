#include "app/sp-mend-dialog.h"

#include <glib/gi18n.h>

#include "core/sp-error.h"

typedef struct
{
  SpError error;
  const char *label;
  gsize option;       /* Its place in SpImportOptions. */
  const char *value;  /* For an option that is text. */
  const char *prompt; /* For one that is typed. With neither, it is a flag. */
} Mend;

#define OPTION(name) offsetof (SpImportOptions, name)

static const Mend mends[] = {
  { SP_ERROR_UNNORMALIZED, N_ ("_Normalize Rows"), OPTION (normalize) },
  { SP_ERROR_TRANSPOSED, N_ ("_Normalize Rows"), OPTION (normalize) },
  { SP_ERROR_TRANSPOSED, N_ ("_Transpose"), OPTION (transpose) },
  { SP_ERROR_ENCODING, N_ ("Read as _UTF-16"), OPTION (encoding), "UTF-16" },
  { SP_ERROR_ENCODING, N_ ("Read as _Windows-1252"), OPTION (encoding), "WINDOWS-1252" },
  { SP_ERROR_DEAD_END, N_ ("_Stay There"), OPTION (dead_ends), "stay" },
  { SP_ERROR_DEAD_END, N_ ("_Restart"), OPTION (dead_ends), "restart" },
  { SP_ERROR_ABSORBING, N_ ("_Stay There"), OPTION (absorbing), "stay" },
  { SP_ERROR_ABSORBING, N_ ("_Restart"), OPTION (absorbing), "restart" },
  { SP_ERROR_MISSING, N_ ("Read Blanks as _Zero"), OPTION (missing), "zero" },
  { SP_ERROR_NO_START, N_ ("Start _Anywhere"), OPTION (start), "uniform" },
  { SP_ERROR_NO_START, N_ ("Start _There"), OPTION (start),
    .prompt = N_ ("Start states, with commas between them") },
  { SP_ERROR_NO_LABEL, N_ ("_Use That Column"), OPTION (label),
    .prompt = N_ ("Name or number of the label’s column") },
};

static void
add_entry (AdwMessageDialog *dialog, const Mend *mend)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ (mend->prompt),
                                   "activates-default", TRUE, "max-width-chars", 36, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (mend->prompt), -1);
  adw_message_dialog_set_extra_child (dialog, entry);
  gtk_widget_grab_focus (entry);
}

void
sp_mend_dialog_offer (AdwMessageDialog *dialog, const GError *error)
{
  for (const Mend *mend = mends; mend < mends + G_N_ELEMENTS (mends); mend++)
    if (g_error_matches (error, SP_ERROR, (int) mend->error))
      {
        /* A response is named after its index, since labels repeat. */
        g_autofree char *response = g_strdup_printf ("%td", mend - mends);

        adw_message_dialog_add_response (dialog, response, _ (mend->label));
        if (mend->prompt == NULL)
          continue;
        add_entry (dialog, mend);
        adw_message_dialog_set_default_response (dialog, response);
      }
}

void
sp_mend_dialog_apply (AdwMessageDialog *dialog, const char *response, SpImportOptions *options)
{
  const Mend *mend = &mends[g_ascii_strtoull (response, NULL, 10)];
  char **text;

  if (mend->value == NULL && mend->prompt == NULL)
    {
      G_STRUCT_MEMBER (gboolean, options, mend->option) = TRUE;
      return;
    }
  text = G_STRUCT_MEMBER_P (options, mend->option);
  g_free (*text);
  *text = g_strdup (mend->value != NULL ? mend->value
                                        : gtk_editable_get_text (GTK_EDITABLE (
                                              adw_message_dialog_get_extra_child (dialog))));
}
