/* The body of a compressed signature, four coefficients to a machine word. These kernels take on
 * the bodies that signers produce. Anything else, be it malformed or only improbable, they pass to
 * the portable kernels, which alone decide to refuse. */
#ifndef FALCON_CODEC_COMPRESSED_AVX2_H
#define FALCON_CODEC_COMPRESSED_AVX2_H

#include <immintrin.h>

#include "base/ct.h"
#include "codec/compressed.h"

#define COMPRESSED_ROOM 1440 /* above the longest valid body */
#define COMPRESSED_MIN_LOGN 5

/* Looks the low (shift 0) or high (shift 4) nibble of each byte up in a table. */
FORCE_INLINE __m256i nibble_lookup(__m128i table, __m256i bytes, int shift)
{
    __m256i nibbles = _mm256_and_si256(_mm256_srli_epi16(bytes, shift), _mm256_set1_epi8(15));
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), nibbles);
}

/* Reverses the bits of each byte, which turns a high-first string into a low-first one. */
FORCE_INLINE __m256i mirror_bytes(__m256i bytes)
{
    const __m128i mirrored = _mm_setr_epi8(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
    return _mm256_or_si256(nibble_lookup(_mm_slli_epi16(mirrored, 4), bytes, 0),
                           nibble_lookup(mirrored, bytes, 4));
}

/* Copies bytes, and mirrors them unless they are low first. Requires: len >= 32. */
FORCE_INLINE void compressed_copy(uint8_t *out, const uint8_t *in, size_t len, bool low_first)
{
    for (size_t next = 0; next < len; next += 32) {
        size_t at = next < len - 32 ? next : len - 32;
        __m256i bytes = _mm256_loadu_si256((const __m256i *)(in + at));
        _mm256_storeu_si256((__m256i *)(out + at), low_first ? bytes : mirror_bytes(bytes));
    }
}

/* ---- Decoding ---- */

/* Finds where each coefficient lies in a low-first body that has a byte before it and 16 zero bytes
 * after it. Its window is 16 bits: one to ignore, the sign and low bits, and seven of the unary
 * part. Returns the bits used, or 0.
 *
 * One coefficient leads to the next by a count of zeros and a shift. The next word is loaded from
 * where four coefficients without zeros would end, so the load waits for none of these. Shifts
 * bring in zeros only: if a word runs dry, or the body ends, a window lacks its closing one, and
 * the windows after it do not matter. */
FORCE_INLINE size_t compressed_find_windows(volatile int16_t *windows, const uint8_t *body,
                                            size_t len, size_t n)
{
    const size_t start = 7; /* bit positions are those of ignored bits, counted from body[-1] */
    size_t position = start;
    uint64_t word = load_le64(body - 1) >> start, unary = word >> COMPRESSED_MIN_BITS;
    for (size_t i = 0; i < n; i += 4) {
        if (position > start + 8 * len) {
            return 0;
        }
        position += 4 * (size_t)COMPRESSED_MIN_BITS;
        size_t loaded = position & ~(size_t)7;
        uint64_t next = load_le64(body - 1 + position / 8);
        UNROLL
        for (size_t k = 0; k < 4; k++) {
            windows[i + k] = (int16_t)word;
            uint64_t zeros = _tzcnt_u64(unary);
            if (k == 3) {
                unary = next >> ((position - loaded) & 63);
            }
            word = unary >> (zeros & 63);
            unary = ct_opaque64(unary >> COMPRESSED_MIN_BITS) >> (zeros & 63);
            position += zeros;
        }
    }
    return position - start <= 8 * len ? position - start : 0;
}

/* Turns windows into coefficients. False if one lacks its closing one, or is a minus zero. */
FORCE_INLINE bool compressed_read_windows(int16_t *s2, size_t n, bool low_first)
{
    const __m128i low_zeros = _mm_setr_epi8(8, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0);
    const __m128i high_zeros = _mm_setr_epi8(8, 4, 5, 4, 6, 4, 5, 4, 7, 4, 5, 4, 6, 4, 5, 4);
    const __m256i low_bits = _mm256_set1_epi16(127);
    __m256i largest = _mm256_setzero_si256();
    for (size_t i = 0; i < n; i += 16) {
        __m256i window = _mm256_loadu_si256((const __m256i *)(s2 + i));
        __m256i code = _mm256_srli_epi16(window, 1);
        __m256i negative = _mm256_srai_epi16(_mm256_slli_epi16(code, 15), 15);
        __m256i low = low_first ? _mm256_srli_epi16(code, 1) : mirror_bytes(code);
        __m256i zeros =
            _mm256_min_epu8(nibble_lookup(low_zeros, code, 0), nibble_lookup(high_zeros, code, 4));
        __m256i magnitude = _mm256_or_si256(_mm256_slli_epi16(_mm256_srli_epi16(zeros, 8), 7),
                                            _mm256_and_si256(low, low_bits));
        __m256i lessened = _mm256_add_epi16(magnitude, negative); /* wraps for minus zero */
        largest = _mm256_max_epu16(largest, lessened);
        _mm256_storeu_si256((__m256i *)(s2 + i), _mm256_xor_si256(lessened, negative));
    }
    /* Seven zeros at most give 895; a missing one counts as eight. */
    __m256i excess = _mm256_subs_epu16(largest, _mm256_set1_epi16(895));
    return _mm256_testz_si256(excess, excess);
}

NO_INLINE size_t compressed_decode_vartime_avx2(int16_t *s2, const uint8_t *in, size_t len,
                                                bool low_first, unsigned logn)
{
    if (logn >= COMPRESSED_MIN_LOGN && len >= 32 && len <= COMPRESSED_ROOM) {
        uint8_t copy[1 + COMPRESSED_ROOM + 16], *body = copy + 1;
        copy[0] = 0;
        compressed_copy(body, in, len, low_first);
        memset(body + len, 0, 16);
        size_t bits = compressed_find_windows(s2, body, len, DEGREE(logn));
        if (bits > 0 && !bits_fill(body, bits, true) &&
            compressed_read_windows(s2, DEGREE(logn), low_first)) {
            return (bits + 7) / 8;
        }
    }
    return compressed_decode_vartime_portable(s2, in, len, low_first, logn);
}

/* ---- Encoding ---- */

/* The low-first codes of sixteen coefficients, joined in fours, and their lengths. False if a
 * magnitude exceeds 767: up to there a code has at most 14 bits, and four have at most 56. */
FORCE_INLINE bool compressed_make_codes(uint64_t *codes, uint64_t *lengths, const int16_t *s2,
                                        bool low_first)
{
    const __m256i zero = _mm256_setzero_si256();
    const __m128i powers = _mm_setr_epi8(1, 2, 4, 8, 16, 32, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    __m256i value = _mm256_loadu_si256((const __m256i *)s2), magnitude = _mm256_abs_epi16(value);
    __m256i low = _mm256_and_si256(magnitude, _mm256_set1_epi16(127));
    __m256i zeros = _mm256_srli_epi16(magnitude, 7);
    __m256i closing = _mm256_slli_epi16(nibble_lookup(powers, zeros, 0), 8);
    __m256i code = _mm256_or_si256(_mm256_or_si256(closing, _mm256_srli_epi16(value, 15)),
                                   low_first ? _mm256_add_epi16(low, low) : mirror_bytes(low));
    __m256i length = _mm256_add_epi16(zeros, _mm256_set1_epi16(COMPRESSED_MIN_BITS));

    code = _mm256_or_si256(
        _mm256_blend_epi16(code, zero, 0xAA),
        _mm256_sllv_epi32(_mm256_srli_epi32(code, 16), _mm256_blend_epi16(length, zero, 0xAA)));
    __m256i pair_length = _mm256_madd_epi16(length, _mm256_set1_epi16(1));
    code = _mm256_or_si256(_mm256_blend_epi32(code, zero, 0xAA),
                           _mm256_sllv_epi64(_mm256_srli_epi64(code, 32),
                                             _mm256_blend_epi32(pair_length, zero, 0xAA)));
    _mm256_storeu_si256((__m256i *)codes, code);
    _mm256_storeu_si256((__m256i *)lengths, _mm256_sad_epu8(length, zero));
    return _mm256_movemask_epi8(_mm256_cmpeq_epi16(closing, zero)) == 0;
}

/* Bounds: fewer than 8 bits are pending, so 56 more fit the word; 16 codes take at most 28 bytes,
 * and the last store reaches 8 beyond. */
NO_INLINE size_t compressed_encode_vartime_avx2(uint8_t *out, size_t capacity, const int16_t *s2,
                                                bool low_first, unsigned logn)
{
    uint8_t body[COMPRESSED_ROOM + 28 + 8];
    uint64_t pending = 0, codes[4], lengths[4];
    size_t bits = 0;
    bool usual = logn >= COMPRESSED_MIN_LOGN;
    for (size_t i = 0; usual && i < DEGREE(logn); i += 16) {
        usual =
            compressed_make_codes(codes, lengths, s2 + i, low_first) && bits / 8 <= COMPRESSED_ROOM;
        UNROLL
        for (size_t k = 0; k < 4 * (size_t)usual; k++) {
            pending |= codes[k] << bits % 8;
            store_le64(body + bits / 8, pending);
            pending >>= (bits % 8 + lengths[k]) & 56;
            bits += lengths[k];
        }
    }
    size_t len = (bits + 7) / 8;
    if (usual && len <= capacity) {
        compressed_copy(out, body, len, low_first);
        return len;
    }
    return compressed_encode_vartime_portable(out, capacity, s2, low_first, logn);
}

#endif
