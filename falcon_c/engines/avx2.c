/* The AVX2 engine: hardware doubles and vector kernels. */
#define ENGINE(name) falcon_avx2_##name
#define ENGINE_MANIFEST "manifests/avx2.h"
#include "dispatch/select.h"

#if FALCON_WITH_AVX2
#include <immintrin.h>

AVX2_BEGIN
#include "engines/exports.h"
AVX2_END
#endif
