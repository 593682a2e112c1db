/* Work on secrets whose instructions and addresses must not depend on them, for
 * test_constant_time.py. It runs each trace_ function in Unicorn, with secrets in the payload. */
#include "tests/check.h"

#include "codec/fields.h"
#include "falcon.h"
#include "hash/keccak.h"
#include "bignum/fixed_fft.h"
#include "modq/ntt31.h"
#include "keygen/thresholds.h"
#include "bignum/wide.h"
#include "modq/modq.h"
#include "real/node.h"
#include "sampler/sampler.h"

#define TRACED MEASURED

static union {
    uint8_t bytes[4096];
    int16_t values[2048];
    uint32_t words[1024];
    uint64_t lanes[512];
    cplx slots[256];
} secret;
static volatile uint64_t sink;

static void take_secret(void)
{
    memcpy(&secret, payload_start, sizeof secret);
}

TRACED void trace_binary64(void)
{
    take_secret();
    for (uint64_t *x = secret.lanes; x < secret.lanes + 256; x += 2) {
        sink = binary64_add(x[0], x[1]) ^ binary64_mul(x[0], x[1]) ^ binary64_div(x[0], x[1]);
        sink = binary64_sqrt(x[0]) ^ binary64_from_int((int64_t)x[0]);
        sink = (uint64_t)(binary64_floor(x[0], 16) ^ binary64_round(x[1]));
        binary64_add_sub(x[0], x[1], &x[0], &x[1]);
    }
}

TRACED void trace_polynomials(void)
{
    take_secret();
    cplx *slots = secret.slots;
    poly_merge(slots, 8);
    poly_split(slots + 16, 8);
    node_shift(slots + 32, (real *)(slots + 48), 8, false);
    node_merge(slots + 56, (real *)(slots + 72), 8, true);
    node_decompose((real *)(slots + 80), (real *)(slots + 88), 16, 8);
}

TRACED void trace_hashes(void)
{
    take_secret();
    keccak_permute(secret.lanes);
    chacha_blocks(secret.bytes + 1024, secret.words + 100, secret.lanes[80], 20);
    chacha_block(secret.bytes + 2048, secret.words + 120, secret.lanes[81], 20);
}

TRACED void trace_modq(void)
{
    int16_t *a = secret.values, *b = a + 1024;
    for (unsigned logn = 4; logn <= MAX_LOGN; logn += 6) {
        take_secret();
        sink = bounded_sqnorm(a, 127, logn);
        ntt_forward(a, logn);
        ntt_inverse(b, logn);
        ntt_multiply(a, a, b, logn);
        modp_forward(a, logn);
        modp_inverse(b, logn);
        modp_multiply(a, a, b, logn);
        modq_subtract(a, a, b, logn);
    }
}

TRACED void trace_fields(void)
{
    take_secret();
    for (unsigned bits = 5; bits <= 14; bits++) {
        sink = fields_decode(secret.values + 1024, secret.bytes, 33, signed_fields(bits, false));
        sink = fields_decode(secret.values + 1024, secret.bytes, 33, signed_fields(bits, true));
    }
}

/* One trial, up to its verdict, by the screen and by the exact threshold. */
TRACED void trace_trials(void)
{
    take_secret();
    screen_rank_batch((screen_state_portable *)secret.bytes);
    for (size_t i = 0; i < 64; i++) {
        cplx numbers = secret.slots[128 + i];
        int32_t z;
        trial_head head = batch_head(secret.bytes, i);
        screen_width width = screen_prepare(numbers.re, 9);
        sink = screen_trial(head, secret.words[64 + i] >> 5, width, &z);
        sink = acceptance_threshold(base_sample(secret.bytes + i), z, numbers.im, numbers.re,
                                    REAL_ONE);
    }
}

TRACED void trace_keygen(void)
{
    take_secret();
    int32_t *words = (int32_t *)secret.words;
    sink = (uint64_t)limbs_dot(words, words + 32, 31);
    coefficients_from_words((int8_t *)secret.bytes, secret.bytes + 256, 32, falcon_thresholds_512,
                            FALCON_RANGE_512);
    ntt31_forward(words + 128, 4, &primes31[0]);
    ntt31_inverse(words + 160, 4, &primes31[1]);
    fixed_fft_forward((fixed_complex *)(secret.lanes + 128), 4);
    fixed_fft_inverse((fixed_complex *)(secret.lanes + 160), 4);
}

/* Here the secret is a valid key of degree 512. */
TRACED void trace_key(void)
{
    static _Alignas(8) uint8_t loaded[4096], expanded[64 * 1024], work[16 * 1024];
    CHECK(falcon_load_private_key((void *)loaded, sizeof loaded, FALCON_ENGINE_BEST,
                                  FALCON_SCHEME_FALCON, payload_start, 1281, work,
                                  sizeof work) == FALCON_OK);
    CHECK(falcon_expand_key((void *)expanded, sizeof expanded, (void *)loaded, work, sizeof work) ==
          FALCON_OK);
}

/* The comparison must notice these two. */
TRACED void leak_by_branch(void)
{
    for (unsigned count = payload_start[0]; count > 0; count--) {
        sink = count;
    }
}

TRACED void leak_by_address(void)
{
    sink = secret.bytes[payload_start[0]];
}

int main(void)
{
    trace_binary64();
    trace_polynomials();
    trace_hashes();
    trace_modq();
    trace_fields();
    trace_trials();
    trace_keygen();
    trace_key();
    leak_by_branch();
    leak_by_address();
    return 0;
}
