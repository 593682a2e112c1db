/* The native engine: hardware doubles and portable kernels. */
#define ENGINE(name) falcon_native_##name
#include "dispatch/select.h"

#if FALCON_WITH_NATIVE
#include "engines/exports.h"
#endif
