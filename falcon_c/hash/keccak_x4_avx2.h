/* Four Keccak-f[1600] permutations, one in each 64-bit lane of a vector. */
#ifndef FALCON_HASH_KECCAK_X4_AVX2_H
#define FALCON_HASH_KECCAK_X4_AVX2_H

#include <immintrin.h>

#include "hash/keccak_x4.h"

FORCE_INLINE __m256i keccak_x4_rotate(__m256i lanes, int count)
{
    if (count == 0) {
        return lanes;
    }
    if (count % 8 == 0) {
        long long low = (long long)keccak_rotate(0x0706050403020100, (unsigned)count);
        long long high = low + 0x0808080808080808;
        return _mm256_shuffle_epi8(lanes, _mm256_setr_epi64x(low, high, low, high));
    }
    return _mm256_or_si256(_mm256_slli_epi64(lanes, count), _mm256_srli_epi64(lanes, 64 - count));
}

/* keccak_round on vectors. */
FORCE_INLINE void keccak_x4_round(__m256i *out, const __m256i *in, __m256i *parity,
                                  uint64_t constant)
{
    __m256i theta[5], row[5];
    UNROLL
    for (unsigned x = 0; x < 5; x++) {
        theta[x] = _mm256_xor_si256(parity[keccak_column(x + 4)],
                                    keccak_x4_rotate(parity[keccak_column(x + 1)], 1));
    }
    UNROLL
    for (unsigned first = 0; first < KECCAK_LANES; first += 5) {
        UNROLL
        for (unsigned x = 0; x < 5; x++) {
            unsigned source = keccak_sources[first + x];
            __m256i lane =
                _mm256_xor_si256(_mm256_loadu_si256(in + source), theta[keccak_column(source)]);
            row[x] = keccak_x4_rotate(lane, keccak_rotations[first + x]);
        }
        UNROLL
        for (unsigned x = 0; x < 5; x++) {
            __m256i lane = _mm256_xor_si256(
                row[x], _mm256_andnot_si256(row[keccak_column(x + 1)], row[keccak_column(x + 2)]));
            if (first + x == 0) {
                lane = _mm256_xor_si256(lane, _mm256_set1_epi64x((long long)constant));
            }
            _mm256_storeu_si256(out + first + x, lane);
            parity[x] = first == 0 ? lane : _mm256_xor_si256(parity[x], lane);
        }
    }
}

NO_INLINE void keccak_permute_x4_avx2(uint64_t lanes[4 * KECCAK_LANES])
{
    __m256i *state = (__m256i *)lanes, between[KECCAK_LANES], parity[5];
    UNROLL
    for (unsigned i = 0; i < KECCAK_LANES; i++) {
        __m256i lane = _mm256_loadu_si256(state + i);
        parity[keccak_column(i)] = i < 5 ? lane : _mm256_xor_si256(parity[keccak_column(i)], lane);
    }
    for (unsigned round = 0; round < KECCAK_ROUNDS; round += 2) {
        keccak_x4_round(between, state, parity, keccak_round_constants[round]);
        keccak_x4_round(state, between, parity, keccak_round_constants[round + 1]);
    }
    wipe(between, sizeof between);
}

#endif
