/* The sampler's random bytes: ChaCha20, read in the pattern of the reference code.
 * Secret: all but the position, which follows from the public number of bytes drawn. */
#ifndef FALCON_SAMPLER_STREAM_H
#define FALCON_SAMPLER_STREAM_H

#include "base/config.h"
#include "base/kernels.h"
#include "hash/chacha.h"

#define STREAM_SEED_BYTES 56

/* A trial is a 72-bit value, a byte for the sign, and one byte to compare with its threshold. One
 * time in 256 the comparison needs more. */
#define TRIAL_SIGN_OFFSET 9
#define TRIAL_TEST_OFFSET 10
#define TRIAL_BYTES 11

/* A trial that would start later than this starts in a fresh buffer. */
#define STREAM_LAST_START 502

#define STREAM_ROUNDS 20

typedef struct {
#if TRAIT_VECTOR_KERNELS
    /* Vector kernels read whole groups of trials, and ignore those past the end. */
    uint8_t buffer[CHACHA_OUTPUT_BYTES + 16 * TRIAL_BYTES];
    uint8_t ahead[CHACHA_OUTPUT_BYTES];
#else
    uint8_t buffer[CHACHA_OUTPUT_BYTES];
#endif
    uint32_t key[CHACHA_KEY_WORDS];
    uint64_t counter;
    size_t position;
    size_t rounds_ahead; /* how much of the next buffer a kernel has prepared */
} byte_stream;

/* Fills the buffer with the blocks at the counter. */
static inline void stream_generate_portable(byte_stream *stream)
{
    chacha_blocks(stream->buffer, stream->key, stream->counter, STREAM_ROUNDS);
}

/* A hint that the caller is about to wait: a kernel may do some of the next refill's work. */
FORCE_INLINE void stream_work_ahead_portable(const byte_stream *stream)
{
    (void)stream;
}

#include SAMPLER_STREAM_KERNELS

NO_INLINE void stream_refill(byte_stream *stream)
{
    stream_generate(stream);
    stream->counter += CHACHA_LANES;
    stream->position = 0;
    stream->rounds_ahead = 0;
}

static inline void stream_seed(byte_stream *stream, const uint8_t seed[STREAM_SEED_BYTES])
{
    memset(stream, 0, sizeof *stream);
    for (size_t i = 0; i < CHACHA_KEY_WORDS; i++) {
        stream->key[i] = load_le32(seed + 4 * i);
    }
    stream->counter = load_le64(seed + sizeof stream->key);
    stream_refill(stream);
}

/* The next trial, not yet consumed. Its value and sign are in the buffer; its test byte is too
 * unless the position is then STREAM_LAST_START. */
FORCE_INLINE const uint8_t *stream_next_trial(byte_stream *stream)
{
    if (stream->position > STREAM_LAST_START) {
        stream_refill(stream);
    }
    return stream->buffer + stream->position;
}

static inline uint32_t stream_take_byte(byte_stream *stream)
{
    if (stream->position == CHACHA_OUTPUT_BYTES) {
        stream_refill(stream);
    }
    return stream->buffer[stream->position++];
}

#endif
