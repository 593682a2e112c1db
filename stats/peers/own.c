/* Our own SamplerZ, for docs/examples/sampler_driver.c, so that faults planted in the core can be
 * sought from outside. Its stream is replaced by the driver's bytes. */
#include "real/native.h"

#include "sampler/base.h"
#include "sampler/stream.h"

static unsigned (*source)(void);

static const uint8_t *next_trial(byte_stream *stream)
{
    for (size_t i = 0; i < TRIAL_UNIFORM_OFFSET; i++) {
        stream->buffer[i] = (uint8_t)source();
    }
    return stream->buffer;
}

#define stream_next_trial next_trial
#define stream_take_byte(stream) source()
#define sampler_z core_sampler_z
#include "sampler/sampler_z.h"
#undef sampler_z

int sampler_z(double mu, double sigma, unsigned (*next_byte)(void))
{
    byte_stream stream = {0};
    source = next_byte;
    return core_sampler_z(&stream, (real){mu}, (real){1 / sigma}, 9);
}
