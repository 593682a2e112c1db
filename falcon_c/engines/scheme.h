/* The algorithms, compiled once per engine over that engine's number type and kernels. */
#include "engines/verify_table.h"

#include "engines/sign_table.h"

#include "engines/plain_table.h"

#include "engines/keygen_table.h"

#include "engines/probe_table.h"
