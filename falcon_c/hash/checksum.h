/* A checksum that notices damage to a key in memory. It does not stop an attacker.
 *
 * With w[0..m-1] the little-endian 32-bit words of the data, it is the sum of w[i] and the sum of
 * (m - i) w[i]. Neither wraps, so it changes if any one or two words do: errors d at i and -d at j
 * leave the first sum alone, and move the second by d (j - i). */
#ifndef FALCON_HASH_CHECKSUM_H
#define FALCON_HASH_CHECKSUM_H

#include "base/bytes.h"
#include "base/kernels.h"

typedef struct {
    uint64_t sum, weighted;
} checksum;

/* The checksum of some data followed by these bytes, from the checksum of that data.
 * Requires: len is a multiple of 4, and the whole is at most 2^18 bytes.
 * Secret: the data and the result. */
static inline checksum checksum_extend_portable(checksum so_far, const uint8_t *data, size_t len)
{
    for (size_t at = 0; at < len; at += 4) {
        so_far.sum += load_le32(data + at);
        so_far.weighted += so_far.sum;
    }
    return so_far;
}

#include HASH_CHECKSUM_KERNELS

#endif
