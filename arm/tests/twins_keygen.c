/* The kernels of keygen/ against their portable twins. */
#include "tests/check.h"

#include "bignum/fixed_fft.h"
#include "modq/ntt31.h"
#include "keygen/thresholds.h"
#include "bignum/wide.h"

static union {
    int32_t words[1025];
    fixed_complex slots[513];
    int8_t small[257];
} ours, twin;

static void check_dot(void)
{
    size_t count = random_below(70);
    for (size_t i = 0; i <= count; i++) {
        ours.words[i] = limb_of((uint32_t)random_pattern());
        twin.words[i] = (int32_t)random_pattern();
    }
    CHECK(limbs_dot(ours.words, twin.words, count) ==
          limbs_dot_portable(ours.words, twin.words, count));
}

/* Any ascending table, with words at and next to its entries. */
static void check_thresholds(void)
{
    uint16_t table[48], words[257];
    unsigned range = 1 + random_below(24), level = 0;
    for (size_t k = 0; k < 2 * range; k++) {
        level += random_below(4) ? random_below(65536 / range) : 0;
        table[k] = (uint16_t)(level < UINT16_MAX ? level : UINT16_MAX);
    }
    uint8_t *bytes = (uint8_t *)words + random_below(2);
    for (size_t i = 0; i < 256; i++) {
        uint16_t word = (uint16_t)(table[random_below(2 * range)] + random_below(3) - 1);
        word = random_below(2) ? word : (uint16_t)random_pattern();
        memcpy(bytes + 2 * i, &word, sizeof word);
    }
    size_t count = THRESHOLD_RUN * random_below(17);
    memcpy(twin.small, ours.small, sizeof ours.small);
    coefficients_from_words(ours.small, bytes, count, table, range);
    coefficients_from_words_portable(twin.small, bytes, count, table, range);
    CHECK(memcmp(ours.small, twin.small, sizeof ours.small) == 0);
}

static void fill_residues(int32_t p, bool is_signed)
{
    for (size_t i = 0; i < 1025; i++) {
        const int32_t choices[] = {0, p - 1, p / 2, (int32_t)random_below(p)};
        int32_t value = choices[random_below(4)];
        ours.words[i] = twin.words[i] = is_signed && random_below(2) ? -value : value;
    }
}

static void check_ntt31(unsigned logn, const prime31 *prime)
{
    fill_residues(prime->p, true);
    ntt31_forward(ours.words, logn, prime);
    ntt31_forward_portable(twin.words, logn, prime);
    CHECK(memcmp(ours.words, twin.words, sizeof ours.words) == 0);
    fill_residues(prime->p, false);
    ntt31_inverse(ours.words, logn, prime);
    ntt31_inverse_portable(twin.words, logn, prime);
    CHECK(memcmp(ours.words, twin.words, sizeof ours.words) == 0);
}

static void fill_slots(unsigned headroom)
{
    for (size_t k = 0; k < 513; k++) {
        ours.slots[k].re = fixed_shift_down(random_pattern(), headroom);
        ours.slots[k].im = fixed_shift_down(random_pattern(), headroom);
    }
    twin = ours;
}

static void check_fixed_fft(unsigned logn)
{
    fill_slots(logn + 1);
    fixed_fft_forward(ours.slots, logn);
    fixed_fft_forward_portable(twin.slots, logn);
    CHECK(memcmp(&ours, &twin, sizeof ours) == 0);
    fill_slots(2);
    fixed_fft_inverse(ours.slots, logn);
    fixed_fft_inverse_portable(twin.slots, logn);
    CHECK(memcmp(&ours, &twin, sizeof ours) == 0);
}

int main(void)
{
    for (unsigned round = 0; round < 1000; round++) {
        check_dot();
        check_thresholds();
    }
    for (unsigned round = 0; round < 20; round++) {
        for (unsigned logn = 1; logn <= MAX_LOGN; logn++) {
            check_ntt31(logn - 1, &primes31[round % 2]);
            check_fixed_fft(logn);
        }
    }
    return 0;
}
