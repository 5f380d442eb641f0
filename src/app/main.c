#include "app/sp-application.h"
#include "core/sp-program.h"

int
main (int argc, char **argv)
{
  g_autoptr (SpApplication) application = NULL;

  sp_program_init ();
  gtk_disable_setlocale ();
  application = sp_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
