/* A matrix as NumPy, Python, MATLAB or R prints it. */

#pragma once

#include <glib.h>

/* The same cells between spaces, with a row to a line. NULL if the text is no such thing. */
char *sp_printout_to_table (const char *text);
