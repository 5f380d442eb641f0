#pragma once

/* Sets up the process: call it first in main(). */
void sp_program_init (void);

/* Where a program's data are: in `built`, relative to the build folder, if it runs from there, and
 * otherwise in `installed`, relative to the prefix that it now lies under. */
char *sp_program_dup_folder (const char *built, const char *installed);
