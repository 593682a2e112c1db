/* Bit strings in either order. High first: fields are written from their top bit, and bytes fill
 * from theirs. Low first: both from the bottom. Time and addresses depend on positions alone. */
#ifndef FALCON_CODEC_BITS_H
#define FALCON_CODEC_BITS_H

#include "base/bytes.h"

#if !FALCON_GNU_C
#include <stdlib.h>
#endif

FORCE_INLINE uint32_t bits_swap_bytes(uint32_t word)
{
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

/* A machine word of a bit string: its first bit is at the bottom (low first) or at the top. */
#if SIZE_MAX > UINT32_MAX
typedef uint64_t bit_window;
#define WINDOW_BITS 64U
#else
typedef uint32_t bit_window;
#define WINDOW_BITS 32U
#endif

FORCE_INLINE bit_window window_swap_bytes(bit_window window)
{
#if FALCON_GNU_C
    return (bit_window)(__builtin_bswap64(window) >> (64 - WINDOW_BITS));
#else
    return (bit_window)(_byteswap_uint64(window) >> (64 - WINDOW_BITS));
#endif
}

FORCE_INLINE bit_window window_skip(bit_window window, unsigned count, bool low_first)
{
    return low_first ? window >> count : window << count;
}

/* The field at the start of a window. Requires: 1 <= width < 32. */
FORCE_INLINE uint32_t window_field(bit_window window, unsigned width, bool low_first)
{
    return (uint32_t)(low_first ? window & ((1U << width) - 1) : window >> (WINDOW_BITS - width));
}

/* The window from bit `position` on, of which at least WINDOW_BITS - 7 bits are the string's and
 * the rest zeros. Bits beyond the len bytes read as zero. */
FORCE_INLINE bit_window bits_peek(const uint8_t *in, size_t len, size_t position, bool low_first)
{
    size_t first = position / 8;
    bit_window word = 0;
    if (LIKELY(first + sizeof word <= len)) {
        word = (bit_window)(WINDOW_BITS == 64 ? load_le64(in + first) : load_le32(in + first));
    } else {
        /*@ loop invariant i <= len; loop assigns i, word; */
        for (size_t i = len; i > first; i--) {
            word = word << 8 | in[i - 1];
        }
    }
    return window_skip(low_first ? word : window_swap_bytes(word), position % 8, low_first);
}

/* The bits between `position` and the next byte boundary, as a field of eight. */
FORCE_INLINE uint32_t bits_fill(const uint8_t *in, size_t position, bool low_first)
{
    return window_field(bits_peek(in, (position + 7) / 8, position, low_first), 8, low_first);
}

typedef struct {
    uint8_t *next;
    uint64_t pending; /* its low `count` bits are not yet written */
    unsigned count;   /* below 32 */
} bit_writer;

/* Requires: field < 2^width, width <= 32, and room for all the bits put. */
FORCE_INLINE void bits_put(bit_writer *writer, uint32_t field, unsigned width, bool low_first)
{
    writer->pending = low_first ? writer->pending | (uint64_t)field << writer->count
                                : writer->pending << width | field;
    writer->count += width;
    if (writer->count >= 32) {
        writer->count -= 32;
        if (low_first) {
            store_le32(writer->next, (uint32_t)writer->pending);
            writer->pending >>= 32;
        } else {
            store_le32(writer->next, bits_swap_bytes((uint32_t)(writer->pending >> writer->count)));
        }
        writer->next += 4;
    }
}

/* Writes what is pending, filling the last byte with zeros. */
FORCE_INLINE void bits_flush(bit_writer *writer, bool low_first)
{
    uint32_t word = (uint32_t)writer->pending;
    if (!low_first) {
        word = bits_swap_bytes(word << 1 << (31 - writer->count));
    }
    for (unsigned done = 0; done < writer->count; done += 8) {
        *writer->next++ = (uint8_t)(word >> done);
    }
}

#endif
