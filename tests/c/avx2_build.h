/* For a test that holds kernels to their portable twins. Include this first, and avx2_main.h last.
 * Where the build has AVX2, all between is compiled as in that engine. */
#include "check.h"

#include "base/cpu.h"

#if FALCON_WITH_AVX2
#define ENGINE_MANIFEST "manifests/avx2.h"
#include <immintrin.h>
AVX2_BEGIN
#endif
