#include "app/sp-toaster.h"

static constexpr int TOAST_MS = 6000;
static constexpr int OUTDATED_TOAST_MS = 800;

struct _SpToaster
{
  GObject parent_instance;

  AdwToastOverlay *toasts; /* Borrowed, like the session. */
  SpSession *session;
  AdwToast *toast; /* Weak. */
  guint revision;
  guint timer;
  char *rejection; /* The text of `toast`, if that reports a rejected change. */
};

G_DEFINE_FINAL_TYPE (SpToaster, sp_toaster, G_TYPE_OBJECT)

static void
dismiss_toast (gpointer data)
{
  SpToaster *self = data;

  self->timer = 0;
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
}

/* Never at once: libadwaita 1.2 crashes if a toast is dismissed while it slides in. */
static void
dismiss_toast_after (SpToaster *self, guint milliseconds)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (milliseconds, dismiss_toast, self);
}

static void
dismiss_outdated_toast (SpToaster *self)
{
  if (self->toast == NULL || self->revision == G_MAXUINT
      || self->revision == sp_session_get_revision (self->session).last[SP_EDIT_NAVIGATION])
    return;

  self->revision = G_MAXUINT;
  dismiss_toast_after (self, OUTDATED_TOAST_MS);
}

static void
forget_toast (SpToaster *self, AdwToast *toast)
{
  if (self->toast == toast)
    g_clear_weak_pointer (&self->toast);
}

void
sp_toaster_show (SpToaster *self, const char *message)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);

  g_clear_pointer (&self->rejection, g_free);
  self->revision = sp_session_get_revision (self->session).last[SP_EDIT_NAVIGATION];
  dismiss_toast_after (self, TOAST_MS);
  if (self->toast != NULL)
    {
      adw_toast_set_title (self->toast, markup);
      return;
    }

  g_set_weak_pointer (&self->toast, adw_toast_new (markup));
  adw_toast_set_timeout (self->toast, 0);
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (forget_toast), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

void
sp_toaster_append (SpToaster *self, const char *message)
{
  gboolean is_current =
      self->toast != NULL && self->rejection != NULL && self->revision != G_MAXUINT;
  g_autofree char *text =
      is_current ? g_strdup_printf ("%s  ·  %s", self->rejection, message) : g_strdup (message);

  sp_toaster_show (self, text);
}

static void
show_rejection (SpToaster *self, const char *message)
{
  sp_toaster_show (self, message);
  self->rejection = g_strdup (message);
}

static void
sp_toaster_finalize (GObject *object)
{
  g_free (SP_TOASTER (object)->rejection);
  g_clear_weak_pointer (&SP_TOASTER (object)->toast);
  g_clear_handle_id (&SP_TOASTER (object)->timer, g_source_remove);
  G_OBJECT_CLASS (sp_toaster_parent_class)->finalize (object);
}

static void
sp_toaster_class_init (SpToasterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_toaster_finalize;
}

static void
sp_toaster_init (SpToaster *self)
{
}

SpToaster *
sp_toaster_new (AdwToastOverlay *toasts, SpSession *session)
{
  SpToaster *self = g_object_new (SP_TYPE_TOASTER, NULL);

  self->toasts = toasts;
  self->session = session;
  g_signal_connect_object (session, "edited", G_CALLBACK (dismiss_outdated_toast), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "refused", G_CALLBACK (show_rejection), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "told", G_CALLBACK (sp_toaster_show), self, G_CONNECT_SWAPPED);
  return self;
}
