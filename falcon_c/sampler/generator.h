/* The samplers' source of random bytes: ChaCha20, keyed as in the reference code.
 * Secret: the seed, the key, the counter and a script's bytes. */
#ifndef FALCON_SAMPLER_GENERATOR_H
#define FALCON_SAMPLER_GENERATOR_H

#include "hash/chacha.h"

#define STREAM_SEED_BYTES 56
#define GENERATOR_ROUNDS 20

typedef struct {
    uint32_t key[CHACHA_KEY_WORDS];
    uint64_t counter; /* of the first block, or in a byte_stream the next */

    /* Chosen bytes, which stand in for the first random ones. Only research/ sets them. */
    const uint8_t *script;
    size_t script_len;
} sampler_generator;

static inline void generator_seed(sampler_generator *self, const uint8_t seed[STREAM_SEED_BYTES])
{
    for (size_t i = 0; i < CHACHA_KEY_WORDS; i++) {
        self->key[i] = load_le32(seed + 4 * i);
    }
    self->counter = load_le64(seed + sizeof self->key);
    self->script = NULL;
    self->script_len = 0;
}

#endif
