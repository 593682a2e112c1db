/* What the two decoders of decode_m4.S share. */
#ifndef FALCON_CODEC_DECODE_M4_H
#define FALCON_CODEC_DECODE_M4_H

#include "base/compiler.h"

/* The loops need a last word. An input shorter than that is extended with zeros. */
typedef struct {
    const uint8_t *last_word;
    size_t bits_before;
    uint8_t extended[4];
} decoder_input;

NO_INLINE void decoder_input_set(decoder_input *input, const uint8_t *in, size_t len)
{
    if (len >= sizeof input->extended) {
        input->last_word = in + len - sizeof input->extended;
        input->bits_before = 8 * (len - sizeof input->extended);
    } else {
        *input = (decoder_input){.last_word = input->extended};
        memcpy(input->extended, in, len);
    }
}

/* The bits between `position` and the next byte boundary. */
FORCE_INLINE uint32_t decoder_fill(const uint8_t *in, size_t position, bool low_first)
{
    if (position % 8 == 0) {
        return 0;
    }
    uint32_t byte = in[position / 8];
    return low_first ? byte >> position % 8 : byte << position % 8 & 0xFF;
}

#endif
