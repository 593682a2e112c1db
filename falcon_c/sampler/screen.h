/* The screen: a kernel that settles most trials without computing their threshold.
 *
 * A trial is accepted if its test byte is below the threshold's top byte, and rejected if above.
 * A screen estimates 256 times the probability of acceptance to within 1/2. With k the nearest
 * integer, the top byte is k - 1 or k, so every test byte but those two settles the trial.
 *
 * Contract:
 * - A screen never contradicts sampler/threshold.h, so the samples are the same with any screen.
 * - Whatever the proposal, centre and width, exactly two of the 256 test bytes leave a trial open.
 *   The test byte is uniform, so whether that happens is independent of every secret.
 *
 *   screen_width, screen_prepare   8 bytes that depend on the width alone
 *   screen_state, screen_sync      what it knows of the bytes ahead; sync after any other reader
 *   screen_next                    consumes trials up to the first that it cannot reject. If that
 *                                  is accepted, gives its proposal and true. If it is open, leaves
 *                                  the stream at its start and gives false.
 *   screen_pair                    may, as a shortcut, sample both parts of a complex centre and
 *                                  subtract the samples from it; or do nothing and give false. */
#ifndef FALCON_SAMPLER_SCREEN_H
#define FALCON_SAMPLER_SCREEN_H

#include "base/kernels.h"
#include "real/complex.h"
#include "sampler/base.h"
#include "sampler/stream.h"
#include "tables/screen_constants.h"

typedef enum {
    SCREEN_REJECTED = 0,
    SCREEN_ACCEPTED = 1,
    SCREEN_OPEN = 2
} screen_verdict;

/* The portable screen works in fixed point. */
#define SCREEN_FRACTION_BITS 16

typedef struct {
    uint32_t slope; /* 2^32 / (2 sigma^2 ln 2) */
    uint32_t scale; /* 2^15 sigma_min / sigma */
} screen_width_portable;

typedef struct {
    uint8_t unused;
} screen_state_portable;

static inline screen_width_portable screen_prepare_portable(real inverse_sigma, real sigma_min)
{
    uint64_t inverse = (uint32_t)real_floor(inverse_sigma, 32);
    uint64_t narrowest = (uint32_t)real_floor(sigma_min, 31);
    return (screen_width_portable){(uint32_t)((inverse * inverse >> 32) * SCREEN_LOG2_E >> 32),
                                   (uint32_t)(inverse * narrowest >> 48)};
}

/* The verdict on a whole trial, and its proposal. `fraction` is 2^16 times that of the centre.
 * Error, in 256ths: 0.07 from the truncated fraction (the exponent's slope is below 23), 0.03 from
 * the polynomial and 0.04 from the other truncations. */
FORCE_INLINE screen_verdict screen_trial_portable(const uint8_t *trial, uint32_t fraction,
                                                  screen_width_portable width, int32_t *z)
{
    int32_t y = base_sample(trial);
    *z = base_proposal(y, trial[TRIAL_SIGN_OFFSET]);

    /* The probability is scale * 2^-exponent, with 0 <= exponent < 2^8 in 16 fractional bits. */
    int32_t distance = *z * (1 << SCREEN_FRACTION_BITS) - (int32_t)fraction;
    uint64_t square = (uint32_t)((int64_t)distance * distance >> SCREEN_FRACTION_BITS);
    uint32_t exponent = (uint32_t)(square * width.slope >> 32);
    exponent -= (uint32_t)(y * y) * SCREEN_BASE_SLOPE >> 8;
    exponent &= ~ct_sign32(exponent);

    /* One halving more, so that the shift is never by zero: see ct_shift_right_nonzero. */
    uint32_t rest = exponent & 0xFFFF, halvings = (exponent >> 16) + 1;
    uint32_t power = screen_power_coefficients[3];
    power = screen_power_coefficients[2] - (power * rest >> 16);
    power = screen_power_coefficients[1] - (power * rest >> 16);
    power = screen_power_coefficients[0] - (power * rest >> 16);
    halvings = (halvings | ct_sign32(31 - halvings)) & 31;
    uint32_t nearest = ((power * width.scale >> halvings) + (1U << 21)) >> 22;

    /* Modulo 256, so that two bytes are open at the ends of the range too. */
    uint32_t margin = nearest - trial[TRIAL_TEST_OFFSET];
    uint32_t open = ct_sign32((margin & 0xFE) - 1);
    return (screen_verdict)ct_select32(open, SCREEN_OPEN, ~margin >> 31);
}

FORCE_INLINE void screen_sync_portable(screen_state_portable *state, const byte_stream *stream)
{
    (void)state;
    (void)stream;
}

FORCE_INLINE bool screen_next_portable(screen_state_portable *state, byte_stream *stream,
                                       uint32_t fraction, screen_width_portable width, int32_t *z)
{
    (void)state;
    for (;;) {
        const uint8_t *trial = stream_next_trial(stream);
        if (stream->position == STREAM_LAST_START) {
            return false;
        }
        /* Public: acceptance has the same rate at every centre and width, as has an open trial. */
        uint32_t verdict = ct_declassify(screen_trial(trial, fraction, width, z));
        if (verdict == SCREEN_OPEN) {
            return false;
        }
        stream->position += TRIAL_BYTES;
        if (verdict == SCREEN_ACCEPTED) {
            return true;
        }
    }
}

/* One trial at a time, there is no shortcut. */
FORCE_INLINE bool screen_pair_portable(screen_state_portable *state, const cplx *centre,
                                       screen_width_portable width, const int32_t samples[2])
{
    (void)state;
    (void)centre;
    (void)width;
    (void)samples;
    return false;
}

#include SAMPLER_SCREEN_KERNELS

#endif
