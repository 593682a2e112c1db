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
    size_t position;
    size_t script_step; /* how much of the generator's script a refill takes */
} byte_stream;

NO_INLINE void stream_refill(byte_stream *stream)
{
    sampler_generator *generator = &stream->generator;
    if (generator->script_len > 0) {
        stream->position = CHACHA_OUTPUT_BYTES - stream->script_step;
        memcpy(stream->buffer + stream->position, generator->script, stream->script_step);
        generator->script += stream->script_step;
        generator->script_len -= stream->script_step;
        return;
    }
    chacha_blocks(stream->buffer, generator->key, generator->counter, GENERATOR_ROUNDS);
    generator->counter += CHACHA_LANES;
    stream->position = 0;
}

static inline void stream_seed(byte_stream *stream, const uint8_t seed[STREAM_SEED_BYTES])
{
    generator_seed(&stream->generator, seed);
    stream->script_step = 0;
    stream->position = CHACHA_OUTPUT_BYTES;
}

/* Puts a script before the random bytes, as the last `step` bytes of one buffer after another. With
 * a step of TRIAL_BYTES it is a list of whole trials: whatever BerExp leaves of one lies past
 * STREAM_LAST_START, and is dropped.
 * Requires: the stream has just been seeded; `step` divides `len`, and fits the buffer. */
static inline void stream_set_script(byte_stream *stream, const uint8_t *script, size_t len,
                                     size_t step)
{
    stream->generator.script = script;
    stream->generator.script_len = len;
    stream->script_step = step;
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
