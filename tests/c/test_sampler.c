/* Each screen against the exact thresholds, and the vector kernels against their portable twins. */
#include "base/cpu.h"
#include "check.h"
#include "sampler/screen.h"
#include "sampler/threshold.h"

#if FALCON_WITH_AVX2
#include <immintrin.h>
AVX2_BEGIN
#include "hash/chacha_avx2.h"
#include "sampler/screen_avx2.h"
#include "sampler/stream_avx2.h"
#endif

#define SIGMA_MAX 1.8205

typedef struct {
    real centre, inverse_sigma, sigma_min;
} setting;

/* The least value that gives the base sample y, and a zero byte. */
static void store_entry(uint8_t *trial, size_t y)
{
    store_le32(trial, (uint32_t)base_tail_low[y]);
    store_le32(trial + 3, (uint32_t)base_tail_middle[y]);
    store_le32(trial + 6, (uint32_t)base_tail_high[y]);
}

/* The verdict of a screen on the first trial of the stream, whose second is certain to be open. */
typedef screen_verdict judge(byte_stream *stream, setting at, int32_t *z);

static screen_verdict verdict_of(bool accepted, const byte_stream *stream)
{
    if (stream->position == STREAM_LAST_START - TRIAL_BYTES && !accepted) {
        return SCREEN_OPEN;
    }
    return accepted ? SCREEN_ACCEPTED : SCREEN_REJECTED;
}

static screen_verdict judge_portable(byte_stream *stream, setting at, int32_t *z)
{
    screen_width_portable width = screen_prepare_portable(at.inverse_sigma, at.sigma_min);
    uint32_t fraction = (uint32_t)real_floor(at.centre, SCREEN_FRACTION_BITS);
    return verdict_of(screen_next_portable(NULL, stream, fraction, width, z), stream);
}

#if FALCON_WITH_AVX2
static screen_verdict judge_avx2(byte_stream *stream, setting at, int32_t *z)
{
    screen_state_avx2 state;
    screen_width_avx2 width = screen_prepare_avx2(at.inverse_sigma, at.sigma_min);
    uint32_t fraction = (uint32_t)real_floor(at.centre, SCREEN_FRACTION_BITS);
    screen_sync_avx2(&state, stream);
    return verdict_of(screen_next_avx2(&state, stream, fraction, width, z), stream);
}

static void check_twins(void)
{
    uint32_t key[CHACHA_KEY_WORDS];
    uint8_t portable[CHACHA_OUTPUT_BYTES], vector[CHACHA_OUTPUT_BYTES];
    for (uint64_t i = 0; i < 64; i++) {
        /* Counters whose low word, or both words, wrap inside the eight blocks. */
        uint64_t counter = (i & 16 ? 0 : test_random() << 32) - (i & 15);
        test_random_bytes(key, sizeof key);
        chacha_blocks_portable(portable, key, counter, i & 32 ? 8 : 20);
        chacha_blocks_avx2(vector, key, counter, i & 32 ? 8 : 20);
        CHECK(memcmp(portable, vector, sizeof vector) == 0);

        byte_stream stream = {.counter = counter};
        memcpy(stream.key, key, sizeof key);
        for (uint64_t step = 0; step < i % 13; step++) {
            stream_work_ahead_avx2(&stream);
        }
        stream_generate_avx2(&stream);
        CHECK(i & 32 || memcmp(portable, stream.buffer, sizeof portable) == 0);
    }
    for (size_t round = 0; round < 50000; round++) {
        test_random_bytes(vector, BASE_LANES * TRIAL_BYTES);
        /* Each value shares its top bytes with an entry of the table, or with zero. */
        for (size_t lane = 0; lane < BASE_LANES; lane++) {
            uint8_t entry[TRIAL_BYTES];
            size_t shared = test_random() % 10;
            store_entry(entry, test_random() % (BASE_SAMPLE_MAX + 1));
            memcpy(vector + TRIAL_BYTES * lane + 9 - shared, entry + 9 - shared, shared);
        }
        trials_x16 trials;
        base_trials_avx2(&trials, vector);
        for (size_t lane = 0; lane < BASE_LANES; lane++) {
            const uint8_t *trial = vector + TRIAL_BYTES * lane;
            CHECK(trials.y[lane] == base_sample_portable(trial));
            CHECK(trials.z[lane] == base_proposal(trials.y[lane], trial[TRIAL_SIGN_OFFSET]));
            CHECK(trials.test_byte[lane] == trial[TRIAL_TEST_OFFSET]);
        }
    }
    for (size_t bytes = 0; bytes <= CHACHA_OUTPUT_BYTES; bytes++) {
        CHECK(bytes * 745 >> 13 == bytes / TRIAL_BYTES);
    }
}
AVX2_END
#endif

/* All 256 test bytes of one proposal. */
static void check_proposal(judge *screen, setting at, int32_t y, uint8_t sign)
{
    static byte_stream stream;
    uint8_t *trial = stream.buffer + STREAM_LAST_START - TRIAL_BYTES;
    store_entry(trial, (size_t)y);
    trial[TRIAL_SIGN_OFFSET] = sign;
    CHECK(base_sample_portable(trial) == y);

    int32_t proposal = sign ? 1 + y : -y, z = 0;
    uint64_t threshold =
        acceptance_threshold(y, proposal, at.centre, at.inverse_sigma, at.sigma_min);
    int open = 0;
    for (unsigned byte = 0; byte < 256; byte++) {
        trial[TRIAL_TEST_OFFSET] = (uint8_t)byte;
        stream.position = STREAM_LAST_START - TRIAL_BYTES;
        screen_verdict verdict = screen(&stream, at, &z);
        open += verdict == SCREEN_OPEN;
        CHECK(verdict != SCREEN_ACCEPTED || (byte < threshold >> 56 && z == proposal));
        CHECK(verdict != SCREEN_REJECTED || byte > threshold >> 56);
    }
    CHECK(open == 2);
}

static double random_unit(size_t edge)
{
    const double edges[] = {0, 1 - 0x1p-53, 0x1p-40};
    return edge < 3 ? edges[edge] : (double)(test_random() >> 11) * 0x1p-53;
}

static void check_screen(judge *screen)
{
    for (size_t i = 0; i < 350; i++) {
        real narrowest = sigma_min_by_logn[1 + test_random() % 10];
        double sigma = narrowest.value + (SIGMA_MAX - narrowest.value) * random_unit(i % 5);
        setting at = {{random_unit(i % 7)}, {1 / sigma}, narrowest};
        for (int32_t y = 0; y <= BASE_SAMPLE_MAX; y++) {
            check_proposal(screen, at, y, 0);
            check_proposal(screen, at, y, 1);
        }
    }
}

/* Where the textbook formulas overflow or go negative, the probability is 1. */
static void check_ends_of_range(void)
{
    const real zero = {0}, one = {1}, just_wider = {1 / SIGMA_MAX * (1 - 0x1p-50)};
    const uint64_t nearly_certain = UINT64_MAX - ((uint64_t)1 << 20);
    CHECK(acceptance_threshold(0, 0, zero, (real){0.5}, (real){2}) > nearly_certain);
    for (int32_t y = 0; y <= BASE_SAMPLE_MAX; y++) {
        CHECK(acceptance_threshold(y, -y, zero, just_wider, (real){SIGMA_MAX}) > nearly_certain);
        CHECK(acceptance_threshold(y, 1 + y, one, just_wider, (real){SIGMA_MAX}) > nearly_certain);
    }
}

int main(void)
{
    check_ends_of_range();
    check_screen(judge_portable);
#if FALCON_WITH_AVX2
    if (cpu_has_avx2()) {
        check_screen(judge_avx2);
        check_twins();
    }
#endif
    return 0;
}
