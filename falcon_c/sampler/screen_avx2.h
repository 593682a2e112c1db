/* The screen of sampler/screen.h, on a window of eight trials from the queue of queue_avx2.h.
 *
 * It works in single precision. The logarithm of its estimate is off by less than 2^-14, and by
 * less than 2^-20 where p is near 1. */
#ifndef FALCON_SAMPLER_SCREEN_AVX2_H
#define FALCON_SAMPLER_SCREEN_AVX2_H

#include "sampler/queue_avx2.h"

/* A walk of one strand offers to work ahead four or five times for each batch that it uses up. */
#define SCREEN_ROUNDS_AT_ONCE 8

FORCE_INLINE void screen_start_avx2(screen_state_avx2 *queue)
{
    queue->rounds = queue->end = 0;
}

FORCE_INLINE void screen_work_ahead_avx2(screen_state_avx2 *queue, const trial_source *source)
{
    if (queue->rounds < GENERATOR_ROUNDS) {
        queue_run_rounds(queue, &source->generator, SCREEN_ROUNDS_AT_ONCE);
    } else if (queue->end - source->next <= BATCH_TRIALS) {
        queue_add_batch(queue);
    }
}

/* The part of a window's comparisons that does not wait for the centre. */
typedef struct {
    __m256 slope, twice_z, accept_limit, reject_limit;
} screen_window;

FORCE_INLINE screen_window screen_window_at(const screen_state_avx2 *queue, size_t at,
                                            screen_width width)
{
    __m256 slope = _mm256_cvtepi32_ps(_mm256_set1_epi32(width.slope));
    __m256 known = _mm256_add_ps(_mm256_mul_ps(slope, _mm256_loadu_ps(queue->z_squared + at)),
                                 _mm256_cvtepi32_ps(_mm256_set1_epi32(width.offset)));
    return (screen_window){slope, _mm256_loadu_ps(queue->twice_z + at),
                           _mm256_sub_ps(_mm256_loadu_ps(queue->accept_limit + at), known),
                           _mm256_sub_ps(_mm256_loadu_ps(queue->reject_limit + at), known)};
}

/* One bit for each trial of a window. */
typedef struct {
    uint32_t accepted, not_rejected;
} screen_verdicts;

/* (z - r)^2 is z^2 + r (r - 2z), which is one step shorter from r. */
FORCE_INLINE screen_verdicts screen_judge(const screen_window *window, __m256 r)
{
    __m256 rest = _mm256_mul_ps(_mm256_mul_ps(r, window->slope), _mm256_sub_ps(r, window->twice_z));
    return (screen_verdicts){
        (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(rest, window->accept_limit, _CMP_LT_OQ)),
        (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(rest, window->reject_limit, _CMP_LT_OQ))};
}

/* The fractions of two centres, in alternate lanes. */
FORCE_INLINE __m256 screen_fractions(__m128d mu, __m128d whole)
{
    __m128 narrow = _mm_cvtpd_ps(_mm_sub_pd(mu, whole));
    return _mm256_castpd_ps(_mm256_broadcastsd_pd(_mm_castps_pd(narrow)));
}

static inline bool screen_next_avx2(screen_state_avx2 *queue, trial_source *source, real centre,
                                    screen_width width, int32_t *sample)
{
    __m128d mu = _mm_set1_pd(centre.value), whole = _mm_floor_pd(mu);
    __m256 r = screen_fractions(mu, whole);
    for (;;) {
        if (queue->end - source->next < QUEUE_WINDOW) {
            if (queue->rounds < GENERATOR_ROUNDS) {
                queue_run_rounds(queue, &source->generator, GENERATOR_ROUNDS);
            }
            queue_add_batch(queue);
        }
        size_t at = source->next % QUEUE_TRIALS;
        screen_window window = screen_window_at(queue, at, width);
        screen_verdicts verdicts = screen_judge(&window, r);
        /* Public: the verdicts on the trials consumed, as in the portable screen, and no others. */
        uint32_t rejected = ct_declassify(_tzcnt_u32(verdicts.not_rejected | 1U << QUEUE_WINDOW));
        source->next += rejected;
        if (rejected < QUEUE_WINDOW) {
            source->next++;
            *sample = _mm_cvttsd_si32(_mm_add_sd(whole, _mm_load_sd(queue->z + at + rejected)));
            return ct_declassify(verdicts.accepted >> rejected & 1);
        }
    }
}

/* Tries both parts of the centre on the same window. The imaginary part takes the first trial that
 * suits it after the one that the real part took. */
FORCE_INLINE bool screen_pair_avx2(const screen_state_avx2 *queue, trial_source *source,
                                   cplx *centre, screen_width width, int32_t samples[2])
{
    size_t next = source->next, at = next % QUEUE_TRIALS;
    if (!LIKELY(queue->end - next >= QUEUE_WINDOW)) {
        return false;
    }
    screen_window window = screen_window_at(queue, at, width);
    __m128d mu = _mm_loadu_pd((const double *)centre), whole = _mm_floor_pd(mu);
    __m256 fractions = screen_fractions(mu, whole);
    screen_verdicts re = screen_judge(&window, _mm256_moveldup_ps(fractions));
    screen_verdicts im = screen_judge(&window, _mm256_movehdup_ps(fractions));
    uint32_t later = im.not_rejected & ~_blsmsk_u32(re.not_rejected);
    uint32_t taken = (_blsi_u32(re.not_rejected) & re.accepted) * (_blsi_u32(later) & im.accepted);

    /* Public: all three follow from the verdicts that screen_next would reveal one by one. */
    if (!LIKELY(ct_declassify((0U - taken) >> 31))) {
        return false;
    }
    size_t first = ct_declassify(_tzcnt_u32(re.not_rejected));
    size_t second = ct_declassify(_tzcnt_u32(later));
    const double *z = queue->z + at;
    __m128d sample = _mm_add_pd(whole, _mm_loadh_pd(_mm_load_sd(z + first), z + second));
    _mm_storeu_pd((double *)centre, _mm_sub_pd(mu, sample));
    _mm_storel_epi64((__m128i *)samples, _mm_cvttpd_epi32(sample));
    source->next = next + second + 1;
    return true;
}

#endif
