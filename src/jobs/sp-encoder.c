#include "jobs/sp-encoder.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/sp-error.h"
#include "io/sp-file.h"
#include "plot/sp-surface.h"
#include "plot/sp-type.h"

/* Players need even sides, and the colours of HD video. */
#define FOR_PLAYERS                                                                                \
  "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709,format=yuv420p "          \
  "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"

typedef struct
{
  const char *ending;
  const char *arguments;   /* NULL for pictures. */
  const char *second_pass; /* May be NULL. It makes the movie from a draft. */
  gboolean is_h264;        /* `arguments` follow those of one of h264_encoders. */
} Format;

/* In order of preference. Builds of ffmpeg without GPL components lack the first. */
static const struct
{
  const char *name;
  const char *arguments;
} h264_encoders[] = {
  { " libx264 ", "-c:v libx264 -preset veryfast -crf 18 " },
  { " libopenh264 ", "-c:v libopenh264 -b:v 12M " },
};

/* A GIF stores only what changes if it has one palette. To find that in one pass, ffmpeg would hold
 * every frame in memory. */
static const Format formats[] = {
  { ".mp4", FOR_PLAYERS " -movflags +faststart -f mp4", .is_h264 = TRUE },
  { ".webm", FOR_PLAYERS
    " -c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 28 -b:v 0 -f webm" },
  { ".gif", "-c:v qtrle -f mov",
    "-i draft -i draft -lavfi "
    "[0]framestep=5,palettegen[p];[1][p]paletteuse=dither=none:diff_mode=rectangle -f gif" },
  { ".png" },
};

struct SpEncoder
{
  const Format *format;
  char *path;    /* Of the movie, or of the folder. */
  char *scratch; /* A folder. */
  const char *codec_arguments;
  GSubprocess *ffmpeg;
  guint n_frames;
};

static const Format *
find_format (const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (sp_file_has_ending (path, formats[i].ending))
      return &formats[i];
  return NULL;
}

static char *
name_result (const char *path, const Format *format)
{
  return g_strndup (path,
                    strlen (path) - (format->arguments == NULL ? strlen (format->ending) : 0));
}

gboolean
sp_encoder_check_format (const char *path, const SpTheme *theme, GError **error)
{
  const Format *format = find_format (path);
  g_autofree char *ffmpeg = g_find_program_in_path ("ffmpeg");

  if (format == NULL)
    return sp_fail (
        error,
        _ ("a movie’s name must end in .mp4, .webm or .gif, or in .png for numbered frames"));
  if (format->arguments != NULL && theme != NULL && theme->is_clear)
    return sp_fail (error, _ ("only numbered PNG frames can be transparent"));
  return format->arguments == NULL || ffmpeg != NULL
         || sp_fail (error, _ ("a movie needs the program ffmpeg, which is not installed; numbered "
                               "PNG frames do not"));
}

gboolean
sp_encoder_check (const char *path, GError **error)
{
  const Format *format = find_format (path);
  g_autofree char *result = format != NULL ? name_result (path, format) : NULL;

  if (!sp_encoder_check_format (path, NULL, error))
    return FALSE;
  g_assert (format != NULL);
  if (format->arguments == NULL && g_file_test (result, G_FILE_TEST_EXISTS))
    return sp_fail (error, _ ("the frames go into a new folder of this name without its ending, "
                              "but that exists already"));
  return sp_file_check_writable (result, error);
}

/* Returns the arguments that select an H.264 encoder which ffmpeg lists, or NULL. */
static const char *
choose_h264_encoder (const SpEncoder *self, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autoptr (GSubprocess) ffmpeg = NULL;
  g_autofree char *listing = NULL;

  g_subprocess_launcher_set_cwd (launcher, self->scratch);
  ffmpeg = g_subprocess_launcher_spawn (launcher, error, "ffmpeg", "-encoders", NULL);
  if (ffmpeg == NULL || !g_subprocess_communicate_utf8 (ffmpeg, NULL, NULL, &listing, NULL, error))
    return NULL;

  /* An ffmpeg that cannot list them will report its own error when it encodes. */
  for (gsize i = 0; i < G_N_ELEMENTS (h264_encoders); i++)
    if (!g_subprocess_get_successful (ffmpeg) || strstr (listing, h264_encoders[i].name) != NULL)
      return h264_encoders[i].arguments;
  g_set_error_literal (
      error, SP_ERROR, SP_ERROR_INVALID,
      _ ("this ffmpeg has neither libx264 nor libopenh264, so it cannot write MP4; "
         "export WebM (.webm) instead"));
  return NULL;
}

SpEncoder *
sp_encoder_new (const char *path, GError **error)
{
  g_autoptr (SpEncoder) self = g_new0 (SpEncoder, 1);
  g_autofree char *directory = NULL;
  g_autofree char *scratch = NULL;

  if (!sp_encoder_check (path, error))
    return NULL;
  self->format = find_format (path);
  self->path = name_result (path, self->format);
  directory = g_path_get_dirname (self->path);

  /* Frames are made beside their folder, so that one rename puts them all there. */
  scratch = self->format->arguments == NULL
                ? g_build_filename (directory, ".stillpoint-XXXXXX", NULL)
                : g_build_filename (g_get_tmp_dir (), "stillpoint-XXXXXX", NULL);
  if (g_mkdtemp_full (scratch, self->format->arguments == NULL ? 0777 : 0700) == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
      return NULL;
    }
  self->scratch = g_steal_pointer (&scratch);
  self->codec_arguments = self->format->is_h264 ? choose_h264_encoder (self, error) : "";
  return self->codec_arguments != NULL ? g_steal_pointer (&self) : NULL;
}

static char *
name_part (const SpEncoder *self, guint frame)
{
  return self->format->arguments != NULL
             ? g_build_filename (self->scratch, frame == 0 ? "movie" : "draft", NULL)
             : g_strdup_printf ("%s/%05u.png", self->scratch, frame + 1);
}

/* No shell is involved, and none of the user's text is among the arguments. */
static gboolean
start_ffmpeg (SpEncoder *self, const char *work, const char *output, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE
                                 | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *line =
      g_strdup_printf ("ffmpeg -loglevel error -xerror %s -bitexact %s", work, output);
  g_auto (GStrv) arguments = g_strsplit (line, " ", -1);

  g_subprocess_launcher_set_cwd (launcher, self->scratch);
  g_clear_object (&self->ffmpeg);
  self->ffmpeg = g_subprocess_launcher_spawnv (launcher, (const char *const *) arguments, error);
  return self->ffmpeg != NULL;
}

static gboolean
start_first_pass (SpEncoder *self, const SpSheet *sheet, GError **error)
{
  g_autofree char *work = g_strdup_printf (
      "-f rawvideo -pixel_format %s -video_size %dx%d -framerate %d -i pipe:0 %s%s",
      G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb", sheet->width, sheet->height,
      SP_FRAMES_A_SECOND, self->codec_arguments, self->format->arguments);

  return sp_encoder_check_format (self->path, sheet->theme, error)
         && start_ffmpeg (self, work, self->format->second_pass != NULL ? "draft" : "movie", error);
}

static gboolean
await_ffmpeg (SpEncoder *self, gboolean took_all, GCancellable *cancellable, GError **error)
{
  char complaint[400] = "";
  g_autofree char *valid = NULL;

  g_output_stream_close (g_subprocess_get_stdin_pipe (self->ffmpeg), NULL, NULL);
  g_input_stream_read_all (g_subprocess_get_stderr_pipe (self->ffmpeg), complaint,
                           sizeof complaint - 1, NULL, cancellable, NULL);
  g_input_stream_close (g_subprocess_get_stderr_pipe (self->ffmpeg), NULL, NULL);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (g_subprocess_wait_check (self->ffmpeg, NULL, NULL) && took_all)
    return TRUE;
  valid = g_utf8_make_valid (complaint, -1);
  return sp_fail (error, _ ("ffmpeg failed: %s"), g_strstrip (valid));
}

static gboolean
add_pictures (SpEncoder *self, const SpSheet *sheet, guint n_frames, GError **error)
{
  g_autoptr (GBytes) png = sp_sheet_to_png (sheet, error);

  for (guint i = 0; png != NULL && i < n_frames; i++)
    {
      g_autofree char *name = name_part (self, self->n_frames++);

      if (!sp_file_write (name, png, error))
        return FALSE;
    }
  return png != NULL;
}

gboolean
sp_encoder_add (SpEncoder *self, const SpSheet *sheet, guint n_frames, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (cairo_surface_t) image = NULL;

  if (self->format->arguments == NULL)
    return add_pictures (self, sheet, n_frames, error);
  if (self->ffmpeg == NULL && !start_first_pass (self, sheet, error))
    return FALSE;

  image = sp_sheet_render (sheet, 1);
  if (cairo_surface_status (image) != CAIRO_STATUS_SUCCESS)
    return sp_fail (error, "%s", cairo_status_to_string (cairo_surface_status (image)));
  for (guint i = 0; i < n_frames; i++)
    if (!g_output_stream_write_all (g_subprocess_get_stdin_pipe (self->ffmpeg),
                                    cairo_image_surface_get_data (image),
                                    (gsize) 4 * sheet->width * sheet->height, NULL, NULL, NULL))
      return await_ffmpeg (self, FALSE, cancellable, error);
  return TRUE;
}

gboolean
sp_encoder_finish (SpEncoder *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = name_part (self, 0);
  g_autoptr (GBytes) movie = NULL;

  if (self->format->arguments == NULL)
    return g_rename (self->scratch, self->path) == 0 || sp_fail (error, "%s", g_strerror (errno));
  if (self->format->second_pass != NULL
      && !(await_ffmpeg (self, TRUE, cancellable, error)
           && start_ffmpeg (self, self->format->second_pass, "movie", error)))
    return FALSE;
  movie = await_ffmpeg (self, TRUE, cancellable, error) ? sp_file_read (name, error) : NULL;
  return movie != NULL && sp_file_write (self->path, movie, error);
}

void
sp_encoder_free (SpEncoder *self)
{
  if (self->ffmpeg != NULL)
    {
      g_subprocess_force_exit (self->ffmpeg);
      g_subprocess_wait (self->ffmpeg, NULL, NULL);
      g_object_unref (self->ffmpeg);
    }
  for (guint frame = 0; self->scratch != NULL && frame <= MAX (self->n_frames, 1); frame++)
    {
      g_autofree char *name = name_part (self, frame);

      g_remove (name);
    }
  if (self->scratch != NULL)
    g_rmdir (self->scratch);
  g_free (self->scratch);
  g_free (self->path);
  g_free (self);
}
