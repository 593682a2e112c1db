/* The random bytes of sampler_z.h, in the order in which the reference code reads them.
 * Secret: all but the position, which follows from the public number of bytes drawn. */
#ifndef FALCON_SAMPLER_STREAM_H
#define FALCON_SAMPLER_STREAM_H

#include "sampler/generator.h"

/* A trial that would start later than this starts in a fresh buffer. */
#define STREAM_LAST_START 502

typedef struct {
    uint8_t buffer[CHACHA_OUTPUT_BYTES];
    sampler_generator generator;
    size_t refills, position;
} byte_stream;

/* A script stands in for the buffers, one after another. */
NO_INLINE void stream_refill(byte_stream *stream)
{
    const sampler_generator *generator = &stream->generator;
    size_t start = CHACHA_OUTPUT_BYTES * stream->refills;
    chacha_blocks(stream->buffer, generator->key,
                  generator->counter + (uint64_t)CHACHA_LANES * stream->refills, GENERATOR_ROUNDS);
    if (start < generator->script_len) {
        size_t left = generator->script_len - start;
        memcpy(stream->buffer, generator->script + start,
               left < CHACHA_OUTPUT_BYTES ? left : CHACHA_OUTPUT_BYTES);
    }
    stream->refills++;
    stream->position = 0;
}

static inline void stream_seed(byte_stream *stream, const uint8_t seed[STREAM_SEED_BYTES])
{
    generator_seed(&stream->generator, seed);
    stream->refills = 0;
    stream->position = CHACHA_OUTPUT_BYTES;
}

/* The next trial, not yet consumed. Its value and sign are in the buffer. */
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
