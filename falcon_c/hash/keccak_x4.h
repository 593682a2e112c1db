/* Four Keccak-f[1600] permutations at once. Constant-time. */
#ifndef FALCON_HASH_KECCAK_X4_H
#define FALCON_HASH_KECCAK_X4_H

#include "base/kernels.h"
#include "hash/keccak.h"

/* Lane i of state k is lanes[4i + k]. */
static inline void keccak_permute_x4_portable(uint64_t lanes[4 * KECCAK_LANES])
{
    uint64_t state[KECCAK_LANES];
    for (size_t way = 0; way < 4; way++) {
        for (size_t i = 0; i < KECCAK_LANES; i++) {
            state[i] = lanes[4 * i + way];
        }
        keccak_permute(state);
        for (size_t i = 0; i < KECCAK_LANES; i++) {
            lanes[4 * i + way] = state[i];
        }
    }
    wipe(state, sizeof state);
}

#include HASH_KECCAK_X4_KERNELS

#endif
