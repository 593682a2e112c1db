/* The emulated engine: binary64 in integers, and portable or Cortex-M4 kernels. */
#define ENGINE(name) falcon_emulated_##name
#include "dispatch/select.h"

#if FALCON_WITH_EMULATED
#define REAL_IS_EMULATED
#if FALCON_WITH_M4_ASSEMBLY
#define ENGINE_MANIFEST "manifests/m4.h"
#endif

#include "engines/exports.h"
#endif
