/* The kernels of modq/ against their portable twins. */
#include "tests/check.h"

#include "modq/modq.h"

#define GUARDED (1024 + 2)

static int16_t a[GUARDED], b[GUARDED], ours[GUARDED], twin[GUARDED];

/* Uniform values of magnitude at most `limit`, or the extremes alone, or one extreme throughout. */
static void fill(int16_t *values, int32_t limit)
{
    uint32_t kind = random_below(4);
    for (size_t i = 0; i < GUARDED; i++) {
        int32_t extreme = kind == 2 && (test_random() & 1) ? -limit : limit;
        values[i] = (int16_t)(kind < 2 ? (int32_t)random_below(2 * limit + 1) - limit : extreme);
    }
}

static void start(void)
{
    fill(ours, FALCON_Q - 1);
    memcpy(twin, ours, sizeof ours);
}

/* NTT values may be any representatives below their bound. */
static void check_congruent(int32_t prime, int32_t bound)
{
    for (size_t i = 0; i < GUARDED; i++) {
        CHECK((ours[i] - twin[i]) % prime == 0 && abs(ours[i]) < bound);
    }
}

static void check_degree(unsigned logn)
{
    start();
    ntt_forward(ours + 1, logn);
    ntt_forward_portable(twin + 1, logn);
    check_congruent(FALCON_Q, FALCON_Q);

    start();
    ntt_inverse(ours + 1, logn);
    ntt_inverse_portable(twin + 1, logn);
    CHECK(memcmp(ours, twin, sizeof ours) == 0);

    fill(a, FALCON_Q - 1);
    fill(b, FALCON_Q - 1);
    modq_subtract(ours + 1, a, b, logn);
    modq_subtract_portable(twin + 1, a, b, logn);
    CHECK(memcmp(ours, twin, sizeof ours) == 0);
    ntt_multiply(ours + 1, a, b, logn);
    ntt_multiply_portable(twin + 1, a, b, logn);
    check_congruent(FALCON_Q, FALCON_Q);

    int16_t limit = (int16_t)(random_below(32768) >> random_below(8));
    fill(a, limit);
    CHECK(bounded_sqnorm(a, limit, logn) == bounded_sqnorm_portable(a, limit, logn));
    const int32_t outliers[] = {limit + 1, -limit - 1, INT16_MIN, INT16_MAX};
    a[random_below(DEGREE(logn))] = (int16_t)outliers[random_below(4)];
    CHECK(bounded_sqnorm(a, limit, logn) == bounded_sqnorm_portable(a, limit, logn));
    for (size_t i = 0; i < GUARDED; i++) {
        a[i] = INT16_MIN;
    }
    CHECK(bounded_sqnorm(a, limit, logn) == bounded_sqnorm_portable(a, limit, logn));
}

static void check_mod_p(unsigned logn)
{
    memset(ours, 0, sizeof ours);
    fill(a, INT16_MAX);
    memcpy(ours + 1, a, sizeof *a << logn);
    memcpy(twin, ours, sizeof ours);
    modp_forward(ours + 1, logn);
    modp_forward_portable(twin + 1, logn);
    check_congruent(MODP_PRIME, MODP_PRIME);

    fill(a, MODP_PRIME - 1);
    fill(b, MODP_PRIME - 1);
    modp_multiply(ours + 1, a, b, logn);
    modp_multiply_portable(twin + 1, a, b, logn);
    check_congruent(MODP_PRIME, 11244);

    fill(ours, (1 << 14) - 1);
    memcpy(twin, ours, sizeof ours);
    modp_inverse(ours + 1, logn);
    modp_inverse_portable(twin + 1, logn);
    CHECK(memcmp(ours, twin, sizeof ours) == 0);
}

int main(void)
{
    for (unsigned round = 0; round < 100; round++) {
        for (unsigned logn = 1; logn <= MAX_LOGN; logn++) {
            check_degree(logn);
            check_mod_p(logn);
        }
    }
    return 0;
}
