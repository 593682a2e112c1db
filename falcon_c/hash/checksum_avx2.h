/* The checksum with AVX2, a row of eight words at a time. */
#ifndef FALCON_HASH_CHECKSUM_AVX2_H
#define FALCON_HASH_CHECKSUM_AVX2_H

#include <immintrin.h>

#include "hash/checksum.h"

/* A lane adds up pairs of words, modulo 2^64, and their high words apart. It also adds up its own
 * running sums, which weighs each row by its distance from the end. */
static inline checksum checksum_extend_avx2(checksum so_far, const uint8_t *data, size_t len)
{
    const size_t in_rows = len & ~(size_t)31;
    __m256i pairs = _mm256_setzero_si256(), highs = pairs, pairs_by_row = pairs,
            highs_by_row = pairs;
    for (size_t at = 0; at < in_rows; at += 32) {
        __m256i row = _mm256_loadu_si256((const __m256i *)(data + at));
        pairs = _mm256_add_epi64(pairs, row);
        highs = _mm256_add_epi64(highs, _mm256_srli_epi64(row, 32));
        pairs_by_row = _mm256_add_epi64(pairs_by_row, pairs);
        highs_by_row = _mm256_add_epi64(highs_by_row, highs);
    }

    uint64_t pair[4], high[4], pair_by_row[4], high_by_row[4];
    _mm256_storeu_si256((__m256i *)pair, pairs);
    _mm256_storeu_si256((__m256i *)high, highs);
    _mm256_storeu_si256((__m256i *)pair_by_row, pairs_by_row);
    _mm256_storeu_si256((__m256i *)high_by_row, highs_by_row);
    so_far.weighted += so_far.sum * (in_rows / 4);
    for (size_t lane = 0; lane < 4; lane++) {
        uint64_t both = pair[lane] - (high[lane] << 32) + high[lane];
        uint64_t both_by_row = pair_by_row[lane] - (high_by_row[lane] << 32) + high_by_row[lane];
        so_far.sum += both;
        so_far.weighted += 8 * both_by_row - 2 * lane * both - high[lane];
    }
    return checksum_extend_portable(so_far, data + in_rows, len - in_rows);
}

#endif
