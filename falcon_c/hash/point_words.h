/* From 16-bit words of a stream to coefficients of a point: those below 5q are kept, mod q. */
#ifndef FALCON_HASH_POINT_WORDS_H
#define FALCON_HASH_POINT_WORDS_H

#include "base/kernels.h"
#include "base/scheme.h"
#include "hash/shake.h"

#define POINT_WORD_LIMIT (5 * FALCON_Q)

/* With this value just below 2^29/q, (word + 1) * it / 2^29 is the quotient of any word by q. */
#define POINT_RECIPROCAL ((1 << 29) / FALCON_Q)

FORCE_INLINE uint32_t point_word_mod_q(uint32_t word)
{
    return word - FALCON_Q * ((word + 1) * POINT_RECIPROCAL >> 29);
}

/* Appends the coefficients that one block gives to point[0..filled), stopping at n, and returns
 * the new count. Lane i of the block is lanes[i * stride]. May scribble up to point[n - 1].
 * Requires: filled < n. */
static inline size_t point_extend_vartime_portable(int16_t *point, size_t filled, size_t n,
                                                   const uint64_t *lanes, size_t stride,
                                                   bool little_endian)
{
    /*@ loop invariant filled < n; */
    for (size_t half = 0; half < 2 * (size_t)SHAKE_RATE_LANES; half++) {
        uint64_t lane = lanes[half / 2 * stride];
        uint32_t pair = (uint32_t)(half % 2 ? lane >> 32 : lane);
        if (!little_endian) {
            pair = (pair >> 8 & 0x00FF00FF) | (pair & 0x00FF00FF) << 8;
        }
        UNROLL
        /*@ loop invariant filled < n; */
        for (unsigned shift = 0; shift < 32; shift += 16) {
            uint32_t word = pair >> shift & 0xFFFF;
            point[filled] = (int16_t)point_word_mod_q(word);
            filled += word < POINT_WORD_LIMIT;
            if (filled == n) {
                return n;
            }
        }
    }
    return filled;
}

#include HASH_POINT_WORDS_KERNELS

#endif
