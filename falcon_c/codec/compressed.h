/* Compress and Decompress: the body of a compressed signature. Each coefficient is a sign bit, the
 * low seven bits of its magnitude, and the rest of the magnitude as that many zeros and a one. */
#ifndef FALCON_CODEC_COMPRESSED_H
#define FALCON_CODEC_COMPRESSED_H

#include "base/kernels.h"
#include "base/scheme.h"
#include "codec/bits.h"

#define COMPRESSED_MIN_BITS 9
#define COMPRESSED_MAX_ZEROS 15 /* so magnitudes end at 2047 */

/* The body's length in bits. Constant-time. */
static inline uint32_t compressed_bits(const int16_t *s2, unsigned logn)
{
    uint32_t bits = COMPRESSED_MIN_BITS << logn;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        uint16_t sign = (uint16_t)(s2[i] >> 15);
        bits += (uint16_t)((s2[i] ^ sign) - sign) >> 7;
    }
    return bits;
}

/* Compress, without the padding. Returns the length written, or 0 if that would exceed the
 * capacity. May scribble up to the capacity. Requires: magnitudes of at most 2047. */
static inline size_t compressed_encode_vartime_portable(uint8_t *out, size_t capacity,
                                                        const int16_t *s2, bool low_first,
                                                        unsigned logn)
{
    bit_writer writer = {out, 0, 0};
    size_t bits = 0;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        uint32_t sign = s2[i] < 0, magnitude = ((uint32_t)s2[i] ^ (0U - sign)) + sign;
        uint32_t low = magnitude & 127, zeros = magnitude >> 7;
        uint32_t code =
            low_first ? sign | low << 1 | 256U << zeros : (sign << 8 | low << 1) << zeros | 1;
        bits += COMPRESSED_MIN_BITS + zeros;
        if (bits > 8 * capacity) {
            return 0;
        }
        bits_put(&writer, code, COMPRESSED_MIN_BITS + zeros, low_first);
    }
    bits_flush(&writer, low_first);
    return (bits + 7) / 8;
}

/* The zeros that start a window, if they are few enough; otherwise any larger count. */
FORCE_INLINE unsigned compressed_count_zeros(bit_window window, bool low_first)
{
    uint32_t start = (uint32_t)(low_first ? window : window >> (WINDOW_BITS - 32));
    if (start == 0) {
        return 32;
    }
#if FALCON_GNU_C
    return (unsigned)(low_first ? __builtin_ctz(start) : __builtin_clz(start));
#else
    unsigned long index;
    (void)(low_first ? _BitScanForward(&index, start) : _BitScanReverse(&index, start));
    return low_first ? index : 31 - index;
#endif
}

/* Decompress, but for the padding. Returns the length of the body that starts the len bytes, or 0
 * if there is none: it runs out, or has a minus zero, a magnitude above 2047 or a set fill bit. */
NO_INLINE size_t compressed_decode_vartime_portable(int16_t *s2, const uint8_t *in, size_t len,
                                                    bool low_first, unsigned logn)
{
    const unsigned longest = COMPRESSED_MIN_BITS + COMPRESSED_MAX_ZEROS;
    const size_t n = DEGREE(logn);
    size_t position = 0;
    /*@ loop assigns i, position, s2[0 .. n - 1]; */
    for (size_t i = 0; i < n;) {
        bit_window window = bits_peek(in, len, position, low_first);
        unsigned used = 0;
        /*@ loop invariant i < n; loop assigns i, window, used, s2[0 .. n - 1]; */
        do { /* while the window is sure to hold another whole code */
            uint32_t sign = window_field(window, 1, low_first);
            uint32_t low = window_field(window_skip(window, 1, low_first), 7, low_first);
            uint32_t zeros = compressed_count_zeros(window_skip(window, 8, low_first), low_first);
            uint32_t magnitude = zeros << 7 | low;
            if (zeros > COMPRESSED_MAX_ZEROS || magnitude < sign) {
                return 0;
            }
            s2[i++] = (int16_t)((magnitude ^ (0U - sign)) + sign);
            window =
                window_skip(window_skip(window, COMPRESSED_MIN_BITS, low_first), zeros, low_first);
            used += COMPRESSED_MIN_BITS + zeros;
        } while (used + longest <= WINDOW_BITS - 7 && i < n);
        position += used;
    }
    /* The last code ended in a one, so it lay within the input. The test makes that evident. */
    size_t bytes = (position + 7) / 8;
    return bytes > len || bits_fill(in, position, low_first) ? 0 : bytes;
}

#include CODEC_COMPRESSED_KERNELS

#endif
