/* The screen of sampler/screen.h, on eight trials at once.
 *
 * Signing waits on the chain from each centre to its sample, so this screen takes logarithms, which
 * move the exponential off that chain. A trial's probability exceeds (j + 1/2) / 256 just if
 *
 *     (z - fraction)^2 < 2 sigma^2 (limit(j) + ln(sigma_min / sigma)),
 *     limit(j) = y^2 / (2 sigma_max^2) - ln((j + 1/2) / 256).
 *
 * With test byte b, the trial is accepted if that holds for j = b + 1, and rejected unless it holds
 * for j = b - 1. Both limits depend on the random bytes alone, and are computed a buffer at a time.
 * They are infinite for j <= 0 and j >= 255, and fall strictly between, so two bytes are open.
 *
 * Error of the logarithm of the probability: below 2^-11 from each of the two polynomials, and
 * 2^-13 from rounding and the truncated fraction. Half a 256th allows 2^-9 or more. */
#ifndef FALCON_SAMPLER_SCREEN_AVX2_H
#define FALCON_SAMPLER_SCREEN_AVX2_H

#include "sampler/base_avx2.h"
#include "sampler/screen.h"
#include "tables/threshold_constants.h"

/* Stands for infinity, and stays finite when scaled by 2 sigma^2. */
#define SCREEN_HUGE 1e30F

/* A buffer's trials are queued in eights, and a window of eight may start just after them. */
#define SCREEN_MOST_TRIALS (CHACHA_OUTPUT_BYTES / TRIAL_BYTES)
#define SCREEN_QUEUE ((SCREEN_MOST_TRIALS + 7) / 8 * 8 + 8)

typedef struct {
    float log_scale;      /* ln(sigma_min / sigma) */
    float twice_variance; /* 2 sigma^2 */
} screen_width_avx2;

/* The whole trials left in the buffer, if each takes TRIAL_BYTES; then open ones. While the screen
 * runs, `next` stands in for the stream's position. */
typedef struct {
    float z[SCREEN_QUEUE];
    float accept_limit[SCREEN_QUEUE];
    float reject_limit[SCREEN_QUEUE];
    double exact_z[SCREEN_QUEUE];
    size_t start, next;
} screen_state_avx2;

/* ln x, for normal positive x. */
FORCE_INLINE __m256 screen_log(__m256 x)
{
    const __m256i one = _mm256_castps_si256(_mm256_set1_ps(1.0F));
    __m256i bits = _mm256_castps_si256(x);
    __m256i exponent = _mm256_srai_epi32(_mm256_sub_epi32(bits, one), 23);
    __m256 significand =
        _mm256_castsi256_ps(_mm256_sub_epi32(bits, _mm256_slli_epi32(exponent, 23)));
    __m256 excess = _mm256_sub_ps(significand, _mm256_set1_ps(1.0F));
    __m256 sum = _mm256_mul_ps(excess, _mm256_set1_ps(screen_log_coefficients[3]));
    UNROLL
    for (int k = 2; k >= 0; k--) {
        sum = _mm256_mul_ps(excess, _mm256_add_ps(sum, _mm256_set1_ps(screen_log_coefficients[k])));
    }
    __m256 octaves = _mm256_mul_ps(_mm256_cvtepi32_ps(exponent), _mm256_set1_ps((float)ln_2.value));
    return _mm256_add_ps(octaves, sum);
}

static inline screen_width_avx2 screen_prepare_avx2(real inverse_sigma, real sigma_min)
{
    __m256 scale = _mm256_set1_ps((float)(inverse_sigma.value * sigma_min.value));
    return (screen_width_avx2){_mm256_cvtss_f32(screen_log(scale)),
                               2 / (float)(inverse_sigma.value * inverse_sigma.value)};
}

/* limit(j), given j + 1/2 and base_term = y^2 / (2 sigma_max^2) + ln 256; or `end` where j is at an
 * end of its range. */
FORCE_INLINE __m256 screen_limit(__m256 base_term, __m256 level, __m256 is_at_end, float end)
{
    return _mm256_blendv_ps(_mm256_sub_ps(base_term, screen_log(level)), _mm256_set1_ps(end),
                            is_at_end);
}

FORCE_INLINE __m256i screen_widen(const int16_t *eight)
{
    return _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)eight));
}

/* Queues the eight trials from `at` on. */
FORCE_INLINE void screen_queue(screen_state_avx2 *state, size_t at, const trials_x16 *groups)
{
    const trials_x16 *group = &groups[at / BASE_LANES];
    size_t lane = at % BASE_LANES;
    __m256i y = screen_widen(group->y + lane), z = screen_widen(group->z + lane);
    __m256 base_term = _mm256_mul_ps(_mm256_cvtepi32_ps(_mm256_madd_epi16(y, y)),
                                     _mm256_set1_ps((float)base_half_inverse_variance.value));
    base_term = _mm256_add_ps(base_term, _mm256_set1_ps((float)(8 * ln_2.value)));
    __m256 byte = _mm256_cvtepi32_ps(screen_widen(group->test_byte + lane));
    __m256 above = _mm256_add_ps(byte, _mm256_set1_ps(1.5F));
    __m256 below = _mm256_sub_ps(byte, _mm256_set1_ps(0.5F));
    __m256 is_highest = _mm256_cmp_ps(above, _mm256_set1_ps(255), _CMP_GT_OQ);
    __m256 is_lowest = _mm256_cmp_ps(below, _mm256_set1_ps(1), _CMP_LT_OQ);
    _mm256_storeu_ps(state->z + at, _mm256_cvtepi32_ps(z));
    _mm256_storeu_ps(state->accept_limit + at,
                     screen_limit(base_term, above, is_highest, -SCREEN_HUGE));
    _mm256_storeu_ps(state->reject_limit + at,
                     screen_limit(base_term, below, is_lowest, SCREEN_HUGE));
    _mm256_storeu_pd(state->exact_z + at, _mm256_cvtepi32_pd(_mm256_castsi256_si128(z)));
    _mm256_storeu_pd(state->exact_z + at + 4, _mm256_cvtepi32_pd(_mm256_extracti128_si256(z, 1)));
}

NO_INLINE void screen_sync_avx2(screen_state_avx2 *state, const byte_stream *stream)
{
    /* A quotient by TRIAL_BYTES, without a division: exact up to 512. */
    size_t count = (CHACHA_OUTPUT_BYTES - stream->position) * 745 >> 13;
    state->start = stream->position;
    state->next = 0;
    /* Two loops, so that the CPU can overlap the logarithms of several groups. */
    trials_x16 groups[(SCREEN_MOST_TRIALS + BASE_LANES - 1) / BASE_LANES];
    for (size_t at = 0; at < count; at += BASE_LANES) {
        base_trials_avx2(&groups[at / BASE_LANES],
                         stream->buffer + state->start + TRIAL_BYTES * at);
    }
    for (size_t at = 0; at < count; at += 8) {
        screen_queue(state, at, groups);
    }
    _mm256_storeu_ps(state->z + count, _mm256_setzero_ps());
    _mm256_storeu_ps(state->accept_limit + count, _mm256_set1_ps(-SCREEN_HUGE));
    _mm256_storeu_ps(state->reject_limit + count, _mm256_set1_ps(SCREEN_HUGE));
}

/* One bit for each of the next eight trials. */
typedef struct {
    uint32_t accepted, not_rejected;
} screen_window;

FORCE_INLINE uint32_t screen_below(__m256 square, const float *limits, screen_width_avx2 width)
{
    __m256 limit = _mm256_add_ps(_mm256_loadu_ps(limits), _mm256_set1_ps(width.log_scale));
    limit = _mm256_mul_ps(limit, _mm256_set1_ps(width.twice_variance));
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(square, limit, _CMP_LT_OQ));
}

FORCE_INLINE screen_window screen_look(const screen_state_avx2 *state, __m256 fraction,
                                       screen_width_avx2 width)
{
    __m256 distance = _mm256_sub_ps(_mm256_loadu_ps(state->z + state->next), fraction);
    __m256 square = _mm256_mul_ps(distance, distance);
    return (screen_window){screen_below(square, state->accept_limit + state->next, width),
                           screen_below(square, state->reject_limit + state->next, width)};
}

static inline bool screen_next_avx2(screen_state_avx2 *state, byte_stream *stream,
                                    uint32_t fraction, screen_width_avx2 width, int32_t *z)
{
    __m256 fractions =
        _mm256_set1_ps((float)(int32_t)fraction * (1.0F / (1 << SCREEN_FRACTION_BITS)));
    for (;;) {
        screen_window window = screen_look(state, fractions, width);
        /* Public: the verdicts on the trials consumed, as in the portable screen, and no others. */
        uint32_t rejected = ct_declassify(_tzcnt_u32(window.not_rejected | 1U << 8));
        state->next += rejected;
        if (ct_declassify(window.accepted >> rejected & 1)) {
            *z = (int32_t)state->z[state->next++];
            return true;
        }
        if (rejected < 8) {
            stream->position = state->start + TRIAL_BYTES * state->next;
            if (stream->position <= STREAM_LAST_START) {
                return false;
            }
            stream_refill(stream);
            screen_sync_avx2(state, stream);
        }
    }
}

/* Tries both parts of the centre on the same window. The imaginary part takes the first trial that
 * suits it after the one that the real part took. */
FORCE_INLINE bool screen_pair_avx2(screen_state_avx2 *state, cplx *centre, screen_width_avx2 width,
                                   int32_t samples[2])
{
    __m128d mu = _mm_loadu_pd((const double *)centre), whole = _mm_floor_pd(mu);
    __m128 narrow = _mm_cvtpd_ps(_mm_sub_pd(mu, whole));
    __m256 fractions = _mm256_castpd_ps(_mm256_broadcastsd_pd(_mm_castps_pd(narrow)));
    screen_window re = screen_look(state, _mm256_moveldup_ps(fractions), width);
    screen_window im = screen_look(state, _mm256_movehdup_ps(fractions), width);
    uint32_t later = im.not_rejected & ~_blsmsk_u32(re.not_rejected);
    uint32_t taken = (_blsi_u32(re.not_rejected) & re.accepted) * (_blsi_u32(later) & im.accepted);

    /* Public: all three follow from the verdicts that screen_next would reveal one by one. */
    if (!LIKELY(ct_declassify((0U - taken) >> 31))) {
        return false;
    }
    size_t first = ct_declassify(_tzcnt_u32(re.not_rejected));
    size_t second = ct_declassify(_tzcnt_u32(later));
    const double *z = state->exact_z + state->next;
    __m128d sample = _mm_add_pd(whole, _mm_loadh_pd(_mm_load_sd(z + first), z + second));
    _mm_storeu_pd((double *)centre, _mm_sub_pd(mu, sample));
    _mm_storel_epi64((__m128i *)samples, _mm_cvttpd_epi32(sample));
    state->next += second + 1;
    return true;
}

#endif
