/* The examples are experiment files under data/examples, compiled into the programs. */
#pragma once

#include <glib.h>

#define SP_EXAMPLE_PREFIX "example:"
#define SP_FIRST_EXAMPLE "gamble-ball"

/* Their names: the first example, and then the others in alphabetical order. */
GStrv sp_examples_list (void);

/* A generated example's name may be followed by parameters, as in "garnet,size=50,seed=2". */
GBytes *sp_examples_read (const char *request, GError **error);
