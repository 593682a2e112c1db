/* The Cortex-M4 kernel of codec/compressed.h, in decode_m4.S. */
#ifndef FALCON_CODEC_COMPRESSED_M4_H
#define FALCON_CODEC_COMPRESSED_M4_H

#include "codec/compressed.h"
#include "codec/decode_m4.h"

typedef uint64_t compressed_loop(int16_t *s2, const uint8_t *last_word, int32_t position,
                                 const int16_t *s2_end);
compressed_loop falcon_m4_compressed_high_first, falcon_m4_compressed_low_first;

static inline size_t compressed_decode_vartime_m4(int16_t *s2, const uint8_t *in, size_t len,
                                                  bool low_first, unsigned logn)
{
    const size_t longest = DEGREE(logn) * (COMPRESSED_MIN_BITS + COMPRESSED_MAX_ZEROS) / 8;
    decoder_input input;
    decoder_input_set(&input, in, len < longest ? len : longest);
    uint64_t result =
        (low_first ? falcon_m4_compressed_low_first : falcon_m4_compressed_high_first)(
            s2, input.last_word, -(int32_t)input.bits_before, s2 + DEGREE(logn));
    size_t position = input.bits_before + (uint32_t)result;
    return result >> 32 || decoder_fill(in, position, low_first) ? 0 : (position + 7) / 8;
}

#endif
