/* Runs of fixed-width fields, which make up keys and ct signatures. Constant-time. */
#ifndef FALCON_CODEC_FIELDS_H
#define FALCON_CODEC_FIELDS_H

#include "base/ct.h"
#include "base/kernels.h"
#include "codec/bits.h"
#include "codec/sizes.h"

/* A field holds a value of min..max, modulo 2^bits. */
typedef struct {
    int16_t min, max;
    uint8_t bits; /* 5 to 14 */
    bool low_first;
} field_format;

/* Two's complement, without the most negative value. */
static inline field_format signed_fields(unsigned bits, bool low_first)
{
    int16_t max = (int16_t)((1 << (bits - 1)) - 1);
    return (field_format){(int16_t)-max, max, (uint8_t)bits, low_first};
}

/* Writes fields_size(count, bits) bytes. Requires: values within the format's range. */
static inline void fields_encode_portable(uint8_t *out, const int16_t *values, size_t count,
                                          field_format format)
{
    bit_writer writer = {out, 0, 0};
    uint32_t mask = (1U << format.bits) - 1;
    for (size_t i = 0; i < count; i++) {
        bits_put(&writer, (uint32_t)values[i] & mask, format.bits, format.low_first);
    }
    bits_flush(&writer, format.low_first);
}

/* Reads fields_size(count, bits) bytes. Returns the mask of "every value is in range, and no fill
 * bit is set". Values are in min..min + 2^bits - 1 either way. */
NO_INLINE uint32_t fields_decode_portable(int16_t *values, const uint8_t *in, size_t count,
                                          field_format format)
{
    size_t len = fields_size(count, format.bits);
    uint32_t mask = (1U << format.bits) - 1, excess = 0;
    for (size_t i = 0; i < count; i++) {
        bit_window window = bits_peek(in, len, i * format.bits, format.low_first);
        uint32_t field = window_field(window, format.bits, format.low_first);
        int32_t value = (int32_t)((field - (uint32_t)format.min) & mask) + format.min;
        values[i] = (int16_t)value;
        excess |= (uint32_t)(format.max - value);
    }
    return ~(ct_sign32(excess) |
             ct_nonzero32(bits_fill(in, count * format.bits, format.low_first)));
}

#include CODEC_FIELDS_KERNELS

#endif
