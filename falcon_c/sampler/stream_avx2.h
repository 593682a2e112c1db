/* The generator of sampler/stream.h, run ahead of need. ChaCha's rounds and the walk over the tree
 * both wait on long chains, so a few rounds between leaves cost little time. */
#ifndef FALCON_SAMPLER_STREAM_AVX2_H
#define FALCON_SAMPLER_STREAM_AVX2_H

#include "hash/chacha_avx2.h"
#include "sampler/stream.h"

/* A walk of one strand calls three times or so for each buffer that it uses up. */
#define STREAM_ROUNDS_AT_ONCE 8

/* Runs up to `most` more rounds on the next buffer. */
FORCE_INLINE void stream_advance(byte_stream *stream, size_t most)
{
    size_t left = STREAM_ROUNDS - stream->rounds_ahead;
    size_t rounds = left < most ? left : most;
    if (stream->rounds_ahead == 0) {
        chacha_begin_avx2(stream->ahead, stream->key, stream->counter);
    }
    stream->rounds_ahead += rounds;
    for (; rounds > 0; rounds -= 2) {
        chacha_two_rounds_avx2(stream->ahead);
    }
}

NO_INLINE void stream_work_ahead_avx2(byte_stream *stream)
{
    stream_advance(stream, STREAM_ROUNDS_AT_ONCE);
}

static inline void stream_generate_avx2(byte_stream *stream)
{
    stream_advance(stream, STREAM_ROUNDS);
    chacha_end_avx2(stream->buffer, stream->ahead, stream->key, stream->counter);
}

#endif
