/* What the core uses of MSVC's <intrin.h>. */
#ifndef FALCON_CHECKS_MSVC_INTRIN_H
#define FALCON_CHECKS_MSVC_INTRIN_H

#include <cpuid.h>

#define _BitScanForward(index, word) (*(index) = (unsigned long)__builtin_ctz(word))
#define _BitScanReverse(index, word) (*(index) = 31 - (unsigned long)__builtin_clz(word))
#define _byteswap_uint64(word) __builtin_bswap64(word)
#define __fastfail(code) __builtin_trap()
#define _ReadWriteBarrier() __asm__ volatile("" : : : "memory")
#define __cpuidex(out, leaf, part) __cpuid_count(leaf, part, (out)[0], (out)[1], (out)[2], (out)[3])

#endif
