/* The host's test of falcon_sizes.h, on a core whose pointers and enumerations are smaller. */
#include "tests/check.h"

#define fprintf(...) print("a size differs\n") /* there are no streams here */
#include "../../tests/c/test_sizes.c"
