#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/sp-commands.h"
#include "cli/sp-console.h"
#include "core/sp-program.h"

static constexpr int EXIT_USAGE = 2;

static void
print_usage (FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: stillpoint-cli COMMAND [SOURCE] [OPTION…]"));
  for (const SpCommand *command = sp_commands; command->name != NULL; command++)
    fprintf (stream, "  %-10s %s\n", command->name, _ (command->summary));
  fprintf (
      stream, "\n%s\n",
      _ ("A SOURCE is an experiment file, example:NAME, a table, or a Cassandra, Matrix\nMarket or "
         "LIBSVM file. For a command’s options, use: stillpoint-cli COMMAND --help"));
}

static int
execute (const SpCommand *command, char **arguments)
{
  g_autofree char *name = g_strconcat ("stillpoint-cli ", command->name, NULL);
  g_auto (SpOptions) options = {};
  g_autoptr (GError) error = NULL;

  g_set_prgname (name);
  if (!sp_options_parse (&options, arguments, command->takes, _ (command->summary), &error))
    {
      sp_say (_ ("%s. See: %s --help"), error->message, name);
      return EXIT_USAGE;
    }

  if (sp_options_check_writable (&options, command->takes, &error)
      && command->execute (&options, &error))
    return EXIT_SUCCESS;

  /* End silently, as any filter does when its reader has closed the pipe. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    {
      (void) signal (SIGPIPE, SIG_DFL);
      (void) raise (SIGPIPE);
    }
  sp_say ("%s", error->message);
  return EXIT_FAILURE;
}

int
main (int argc, char **argv)
{
  const char *first = argc > 1 ? argv[1] : "";

  sp_program_init ();

  for (const SpCommand *command = sp_commands; command->name != NULL; command++)
    if (g_str_equal (first, command->name))
      return execute (command, argv + 1);

  if (g_str_equal (first, "--version"))
    {
      printf ("stillpoint-cli %s\n", SP_VERSION);
      return EXIT_SUCCESS;
    }
  if (g_str_equal (first, "--help") || g_str_equal (first, "-h"))
    {
      print_usage (stdout);
      return EXIT_SUCCESS;
    }

  if (argc > 1)
    sp_say (_ ("“%s” is not a command"), first);
  print_usage (stderr);
  return EXIT_USAGE;
}
