/* Included ahead of each source, this makes clang -fms-extensions take the branches meant for MSVC.
 * The system's headers come first, since they need to know the real compiler. */
#define _DEFAULT_SOURCE
#include <errno.h>
#include <fenv.h>
#include <immintrin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "intrin.h"
#include "isa_availability.h"

#undef __GNUC__
#undef __clang__
#undef __SIZEOF_INT128__
#undef __SSE2_MATH__
#undef __BYTE_ORDER__
#define _M_X64 100

#pragma GCC poison __attribute__ __asm__ __int128 __typeof__ __extension__ __m128i_u __m256i_u
