/* All that an engine exports: the algorithms, compiled over its number type and its kernels. */
#include "engines/verify_table.h"

#include "engines/sign_table.h"

#include "engines/plain_table.h"

#include "engines/keygen_table.h"

#include "research/engine/ntru_table.h"
#include "research/engine/probe_table.h"
