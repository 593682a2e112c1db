/* The ChaCha block function, for one block or for eight. */
#ifndef FALCON_HASH_CHACHA_H
#define FALCON_HASH_CHACHA_H

#include "base/bytes.h"
#include "base/ct.h"
#include "base/kernels.h"

#define CHACHA_KEY_WORDS 12
#define CHACHA_BLOCK_BYTES 64
#define CHACHA_LANES 8
#define CHACHA_OUTPUT_BYTES 512

/* Word `index` of the input of block `counter`: four constants, then the key, whose last two words
 * take the counter by exclusive or. */
FORCE_INLINE uint32_t chacha_input(const uint32_t *key, uint64_t counter, size_t index)
{
    if (index < 4) {
        return load_le32((const uint8_t *)"expand 32-byte k" + 4 * index);
    }
    return key[index - 4] ^ (uint32_t)(index == 15 ? counter >> 32 : index == 14 ? counter : 0);
}

/* Which word is in this row of quarter round `step` (0 to 3: columns; 4 to 7: diagonals). */
FORCE_INLINE size_t chacha_word(size_t step, size_t row)
{
    return 4 * row + ((step + (step >> 2) * row) & 3);
}

FORCE_INLINE void chacha_mix(uint32_t *sum, uint32_t addend, uint32_t *rotated, unsigned bits)
{
    *sum += addend;
    uint32_t mixed = *rotated ^ *sum;
    *rotated = mixed << bits | mixed >> (32 - bits);
}

FORCE_INLINE void chacha_quarter_round(uint32_t *a, uint32_t *b, uint32_t *c, uint32_t *d)
{
    chacha_mix(a, *b, d, 16);
    chacha_mix(c, *d, b, 12);
    chacha_mix(a, *b, d, 8);
    chacha_mix(c, *d, b, 7);
}

/* How many blocks the portable kernel works on together: enough for 128-bit vectors on the CPUs
 * that always have them, and no more than fits the registers elsewhere. */
#if defined(__SSE2__) || defined(__ARM_NEON) || defined(_M_X64) || defined(_M_ARM64)
#define CHACHA_PORTABLE_LANES 4
#else
#define CHACHA_PORTABLE_LANES 1
#endif

/* Writes word j of block counter + i as word blocks * j + i, for each i below `blocks`. It works on
 * `lanes` of them together, in the sixteen rows of `lanes` words at x. */
FORCE_INLINE void chacha_interleaved(uint8_t *out, const uint32_t *key, uint64_t counter,
                                     unsigned rounds, size_t blocks, uint32_t *x, size_t lanes)
{
    for (size_t first = 0; first < blocks; first += lanes) {
        UNROLL
        for (size_t word = 0; word < 16; word++) {
            for (size_t lane = 0; lane < lanes; lane++) {
                x[lanes * word + lane] =
                    chacha_input(key, counter + ct_opaque64(first + lane), word);
            }
        }
        for (unsigned round = 0; round < rounds; round += 2) {
            for (size_t lane = 0; lane < lanes; lane++) {
                UNROLL
                for (size_t step = 0; step < 8; step++) {
                    chacha_quarter_round(&x[lanes * chacha_word(step, 0) + lane],
                                         &x[lanes * chacha_word(step, 1) + lane],
                                         &x[lanes * chacha_word(step, 2) + lane],
                                         &x[lanes * chacha_word(step, 3) + lane]);
                }
            }
        }
        UNROLL
        for (size_t word = 0; word < 16; word++) {
            for (size_t lane = 0; lane < lanes; lane++) {
                uint32_t input = chacha_input(key, counter + ct_opaque64(first + lane), word);
                store_le32(out + 4 * (blocks * word + first + lane),
                           x[lanes * word + lane] + input);
            }
        }
    }
}

/* Writes word j of block counter + i at offset 32j + 4i, little-endian, for i < 8.
 * Requires: an even number of rounds. Secret: key, counter and output. */
static inline void chacha_blocks_portable(uint8_t out[CHACHA_OUTPUT_BYTES],
                                          const uint32_t key[CHACHA_KEY_WORDS], uint64_t counter,
                                          unsigned rounds)
{
    uint32_t x[16 * CHACHA_PORTABLE_LANES];
    chacha_interleaved(out, key, counter, rounds, CHACHA_LANES, x, CHACHA_PORTABLE_LANES);
    wipe(x, sizeof x);
}

/* The same for one block, with word j at offset 4j. */
NO_INLINE void chacha_block_portable(uint8_t out[CHACHA_BLOCK_BYTES],
                                     const uint32_t key[CHACHA_KEY_WORDS], uint64_t counter,
                                     unsigned rounds)
{
    uint32_t x[16];
    chacha_interleaved(out, key, counter, rounds, 1, x, 1);
    wipe(x, sizeof x);
}

#include HASH_CHACHA_KERNELS

#endif
