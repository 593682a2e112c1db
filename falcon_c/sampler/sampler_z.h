/* SamplerZ as the specification gives it, reading the reference code's bytes. Known answers and the
 * plain signer use it; `sign` uses sampler.h.
 *
 * Timing shows the number of trials and of bytes compared. Neither has a distribution that depends
 * on the centre, the width or the sample, but together they say a little: see docs/security.md.
 * Secret: those three, and the random bytes. */
#ifndef FALCON_SAMPLER_SAMPLER_Z_H
#define FALCON_SAMPLER_SAMPLER_Z_H

#include "sampler/base.h"
#include "sampler/sizes.h"
#include "sampler/stream.h"
#include "sampler/threshold.h"

_Static_assert(sizeof(byte_stream) <= SAMPLER_BYTES, "sampler/sizes.h is out of date");

/* BerExp: true with probability threshold / 2^64. It draws a uniform number a byte at a time, from
 * the top, and stops where that first differs from the threshold. */
static inline bool ber_exp(byte_stream *stream, uint64_t threshold)
{
    uint32_t difference = 0;
    for (int compared = 0; compared < 8; compared++, threshold <<= 8) {
        difference = stream_take_byte(stream) - (uint32_t)(threshold >> 56);
        /* Public: a uniform byte equals any given one with probability 1/256. */
        if (ct_declassify(ct_nonzero32(difference))) {
            break;
        }
    }
    /* Public: acceptance has the same rate at every centre and width. */
    return ct_declassify(difference >> 31);
}

/* SamplerZ: an integer from the discrete Gaussian with centre mu and width sigma.
 * Requires: |mu| <= 2^30, and sigma between the degree's sigma_min and sigma_max. */
NO_INLINE int32_t sampler_z(byte_stream *stream, real mu, real inverse_sigma, unsigned logn)
{
    int32_t whole = (int32_t)real_floor(mu, 0);
    real r = real_sub(mu, real_from_int(whole));
    for (;;) {
        const uint8_t *trial = stream_next_trial(stream);
        int32_t z0 = base_sample(trial), z = base_proposal(z0, trial[TRIAL_SIGN_OFFSET]);
        stream->position += TRIAL_UNIFORM_OFFSET;
        uint64_t threshold = acceptance_threshold(z0, z, r, inverse_sigma, sigma_min_by_logn[logn]);
        if (ber_exp(stream, threshold)) {
            return whole + z;
        }
    }
}

#endif
