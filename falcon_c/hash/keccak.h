/* The Keccak-f[1600] permutation, on 25 plain lanes. Constant-time. */
#ifndef FALCON_HASH_KECCAK_H
#define FALCON_HASH_KECCAK_H

#include "base/ct.h"
#include "base/kernels.h"
#include "hash/keccak_in_place.h"

/* `parity` holds the column parities of the input on entry, and of the output on return. */
FORCE_INLINE void keccak_round(uint64_t *out, const uint64_t *in, uint64_t *parity,
                               uint64_t constant)
{
    uint64_t theta[5], row[5];
    keccak_theta(theta, parity);
    UNROLL
    for (unsigned first = 0; first < KECCAK_LANES; first += 5) {
        UNROLL
        for (unsigned x = 0; x < 5; x++) {
            unsigned source = keccak_sources[first + x];
            row[x] = keccak_rotate(in[source] ^ theta[keccak_column(source)],
                                   keccak_rotations[first + x]);
        }
        UNROLL
        for (unsigned x = 0; x < 5; x++) {
            uint64_t lane = keccak_chi(row, x) ^ (first + x == 0 ? constant : 0);
            out[first + x] = lane;
            parity[x] = first == 0 ? lane : parity[x] ^ lane;
        }
    }
}

/* Rounds go to and fro between two states. In the AVX2 engine, compilers use BMI for it. */
NO_INLINE void keccak_permute_portable(uint64_t lanes[KECCAK_LANES])
{
    uint64_t between[KECCAK_LANES], parity[5];
    keccak_parity(parity, lanes);
    for (unsigned round = 0; round < KECCAK_ROUNDS; round += 2) {
        keccak_round(between, lanes, parity, keccak_round_constants[round]);
        keccak_round(lanes, between, parity, keccak_round_constants[round + 1]);
    }
    wipe(between, sizeof between);
}

#include HASH_KECCAK_KERNELS

#endif
