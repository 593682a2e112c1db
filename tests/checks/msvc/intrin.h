/* What the core uses of MSVC's <intrin.h>. */
#ifndef FALCON_CHECKS_MSVC_INTRIN_H
#define FALCON_CHECKS_MSVC_INTRIN_H

#define _BitScanForward(index, word) (*(index) = (unsigned long)__builtin_ctz(word))
#define _BitScanReverse(index, word) (*(index) = 31 - (unsigned long)__builtin_clz(word))
#define _byteswap_uint64(word) __builtin_bswap64(word)
#define __fastfail(code) __builtin_trap()
#define _ReadWriteBarrier() __asm__ volatile("" : : : "memory")

#endif
