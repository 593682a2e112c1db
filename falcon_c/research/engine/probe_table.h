/* This engine's probe_ops: loops around the functions that signing and key generation call. */
#include "keygen/falcon_keys.h"
#include "real/environment.h"
#include "research/engine/probe_ops.h"
#include "sampler/sampler.h"

_Static_assert(FALCON_PROBE_SEED_BYTES == STREAM_SEED_BYTES &&
                   FALCON_PROBE_BASE_BYTES == TRIAL_SIGN_OFFSET &&
                   FALCON_PROBE_MAX_SCRIPT_BYTES == STREAM_LAST_START &&
                   FALCON_PROBE_PROPOSALS == 2 * (BASE_SAMPLE_MAX + 1) &&
                   FALCON_PROBE_KEY_RUN % THRESHOLD_RUN == 0,
               "research/probe.h is out of date");

/* Through its bits, so that the emulated engine stays free of floating point. */
static inline real probe_real(const double *value)
{
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    return real_from_bits(bits);
}

NO_INLINE void probe_draw(sampler *self, const falcon_probe_leaf *leaf, const sampler_width *width,
                          int32_t samples[2])
{
    cplx centre = {probe_real(&leaf->centres[0]), probe_real(&leaf->centres[1])};
    sampler_draw_pair(self, &centre, width, samples);
}

static inline void probe_draw_unscreened(sampler *self, const falcon_probe_leaf *leaf,
                                         int32_t samples[2], uint32_t trials[2])
{
    for (size_t part = 0; part < 2; part++) {
        real centre = probe_real(&leaf->centres[part]);
        int32_t whole = (int32_t)real_floor(centre, 0), z;
        real fraction = real_sub(centre, real_from_int(whole));
        trials[part] = 1;
        while (!sampler_exact_trial(self, fraction, probe_real(&leaf->inverse_width), &z)) {
            trials[part]++;
        }
        samples[part] = whole + z;
    }
}

static void probe_sample(unsigned logn, const uint8_t *seed, const falcon_probe_leaf *leaves,
                         size_t step, size_t count, int32_t *samples, uint32_t *trials)
{
    real_environment caller = real_environment_enter();
    sampler self;
    sampler_width width;
    sampler_seed(&self, seed, logn);
    for (size_t i = 0; i < count; i++) {
        const falcon_probe_leaf *leaf = &leaves[i * step];
        if (i == 0 || step != 0) {
            width = sampler_prepare_width(probe_real(&leaf->inverse_width), logn);
        }
        if (trials == NULL) {
            probe_draw(&self, leaf, &width, samples + 2 * i);
        } else {
            probe_draw_unscreened(&self, leaf, samples + 2 * i, trials + 2 * i);
        }
    }
    wipe(&self, sizeof self);
    real_environment_leave(caller);
}

static void probe_replay(unsigned logn, const falcon_probe_leaf *leaf, const uint8_t *scripts,
                         size_t script_len, size_t count, int32_t *samples)
{
    static const uint8_t any_seed[STREAM_SEED_BYTES] = {0};
    real_environment caller = real_environment_enter();
    sampler self;
    sampler_width width = sampler_prepare_width(probe_real(&leaf->inverse_width), logn);
    sampler_seed(&self, any_seed, logn);
    for (size_t i = 0; i < count; i++) {
        /* As late as a script fits, because a screen prepares all the trials that lie ahead. */
        self.stream.position = STREAM_LAST_START - script_len;
        memcpy(self.stream.buffer + self.stream.position, scripts + i * script_len, script_len);
        screen_sync(&self.screen, &self.stream);
        probe_draw(&self, leaf, &width, samples + 2 * i);
    }
    real_environment_leave(caller);
}

static void probe_base(const uint8_t *values, size_t count, int32_t *samples)
{
    uint8_t trial[TRIAL_BYTES] = {0};
    for (size_t i = 0; i < count; i++) {
        memcpy(trial, values + i * FALCON_PROBE_BASE_BYTES, FALCON_PROBE_BASE_BYTES);
        samples[i] = base_sample(trial);
    }
}

static void probe_exp(const double *x, const double *scales, size_t count, uint64_t *results)
{
    real_environment caller = real_environment_enter();
    for (size_t i = 0; i < count; i++) {
        results[i] = scaled_exp(probe_real(&x[i]), probe_real(&scales[i]));
    }
    real_environment_leave(caller);
}

static void probe_thresholds(unsigned logn, const double *centre, const double *inverse_width,
                             uint64_t *thresholds)
{
    real_environment caller = real_environment_enter();
    for (int32_t z = -BASE_SAMPLE_MAX; z <= BASE_SAMPLE_MAX + 1; z++) {
        *thresholds++ = acceptance_threshold(z > 0 ? z - 1 : -z, z, probe_real(centre),
                                             probe_real(inverse_width), sigma_min_by_logn[logn]);
    }
    real_environment_leave(caller);
}

static void probe_key_draws(unsigned logn, const uint8_t *words, size_t count, int8_t *draws)
{
    coefficient_law law = falcon_key_set(FALCON_SCHEME_FALCON, logn).law;
    coefficients_from_words(draws, words, count, law.thresholds, law.range);
}

static void probe_seeded_draws(const uint64_t *words, size_t count, int32_t *draws)
{
    for (size_t i = 0; i < count; i++) {
        draws[i] = reference_draw_from_words(words[2 * i], words[2 * i + 1]);
    }
}

const probe_ops ENGINE(probe_ops) = {
    .sample = probe_sample,
    .replay = probe_replay,
    .base = probe_base,
    .exp = probe_exp,
    .thresholds = probe_thresholds,
    .key_draws = probe_key_draws,
    .seeded_draws = probe_seeded_draws,
};
