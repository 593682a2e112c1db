/* The native engine: hardware doubles and portable kernels. */
#include "dispatch/select.h"

#if FALCON_WITH_NATIVE
#define ENGINE(name) falcon_native_##name
#include "engines/exports.h"
#endif
