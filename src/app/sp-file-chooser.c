#include "app/sp-file-chooser.h"

#include <glib/gi18n.h>

#include "app/sp-window.h"
#include "io/sp-document-json.h"
#include "io/sp-file.h"

typedef struct
{
  const char *title;
  const char *accept;

  const char *endings[5];
} Purpose;

static const Purpose purposes[] = {
  [SP_CHOOSE_SOURCE] = { N_ ("Open"), N_ ("_Open") },
  [SP_CHOOSE_OVERLAY] = { N_ ("Overlay Results"), N_ ("_Open") },
  [SP_CHOOSE_EXPERIMENT] = { N_ ("Save Experiment"), N_ ("_Save"), { SP_FILE_SUFFIX } },
  [SP_CHOOSE_LIST] = { N_ ("Export Transition List"), N_ ("_Export"), { ".csv" } },
  [SP_CHOOSE_FIGURE] = { N_ ("Export Figure"), N_ ("_Export"), { ".png", ".svg", ".pdf", ".csv" } },
  [SP_CHOOSE_MOVIE] = { N_ ("Export Movie"), N_ ("_Export"), { ".mp4", ".webm", ".gif", ".png" } },
};

typedef struct
{
  const Purpose *purpose;
  SpFileChosen done;
  gpointer data;
  const char *ending; /* NULL for a file to read. */
  char *path;
} Request;

static void
request_free (gpointer data, GClosure *closure)
{
  Request *self = data;

  g_free (self->path);
  g_free (self);
}

static const char *
find_ending (const Purpose *purpose, const char *name)
{
  for (const char *const *ending = purpose->endings; name != NULL && *ending != NULL; ending++)
    if (sp_file_has_ending (name, *ending))
      return *ending;
  return NULL;
}

static void
on_replace (GtkWindow *dialog, const char *response, const Request *request)
{
  request->done (gtk_window_get_transient_for (dialog), request->path, request->data);
}

/* Takes the request. The chooser itself has asked only about the name as it was typed. */
static void
ask_to_replace (GtkWindow *window, Request *request)
{
  g_autofree char *name = g_filename_display_basename (request->path);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, _ ("Replace File?"), NULL));

  adw_message_dialog_format_body (dialog, _ ("“%s” exists already."), name);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "replace", _ ("_Replace"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_data (dialog, "response::replace", G_CALLBACK (on_replace), request,
                         request_free, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_response (GtkNativeDialog *dialog, int response, Request *request)
{
  GtkWindow *window = gtk_native_dialog_get_transient_for (dialog);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT && window != NULL
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                               : NULL;
  const char *typed = file != NULL ? g_file_peek_path (file) : NULL;

  if (typed != NULL)
    {
      request->path = g_strconcat (
          typed, find_ending (request->purpose, typed) == NULL ? request->ending : NULL, NULL);
      if (!g_str_equal (request->path, typed) && g_file_test (request->path, G_FILE_TEST_EXISTS))
        ask_to_replace (window, g_steal_pointer (&request));
      else
        request->done (window, request->path, request->data);
    }
  else if (file != NULL)
    sp_window_report (window, _ ("Cannot Use That File"), _ ("Choose a file on this computer."));

  if (request != NULL)
    request_free (request, NULL);
  g_object_unref (dialog);
}

void
sp_file_choose (GtkWindow *window, SpFilePurpose purpose, const char *name, SpFileChosen done,
                gpointer data)
{
  const Purpose *about = &purposes[purpose];
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _ (about->title), window,
      name == NULL ? GTK_FILE_CHOOSER_ACTION_OPEN : GTK_FILE_CHOOSER_ACTION_SAVE, _ (about->accept),
      NULL);
  Request request = { about, done, data, find_ending (about, name) };

  if (name != NULL)
    {
      g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
      g_autofree char *pattern = g_strconcat ("*", request.ending, NULL);

      /* The file chooser portal requires a name. */
      gtk_file_filter_set_name (filter, pattern);
      gtk_file_filter_add_suffix (filter, request.ending + 1);
      gtk_file_chooser_set_filter (GTK_FILE_CHOOSER (chooser), filter);
      gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
    }

  g_signal_connect (chooser, "response", G_CALLBACK (on_response),
                    g_memdup2 (&request, sizeof request));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

char *
sp_file_suggest_name (const SpDocument *document, const char *ending)
{
  const char *title = sp_document_get_name (document);
  g_autofree char *stem = g_strdelimit (
      g_strdup (title != NULL && *title != '\0' ? title : _ ("Untitled")), "/.\n", '-');

  return g_strconcat (stem, ending, NULL);
}
