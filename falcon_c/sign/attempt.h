/* One attempt at a signature: a short (s1, s2) with s1 + s2 h = point, mod q.
 * Secret: everything, the verdict too. */
#ifndef FALCON_SIGN_ATTEMPT_H
#define FALCON_SIGN_ATTEMPT_H

#include "sign/walk.h"

typedef struct {
    const int16_t *point;
    uint8_t seed[STREAM_SEED_BYTES];
    int32_t *samples; /* the result: the coefficients of z0, then of z1 */
} attempt_draw;

/* Draws each (z0, z1) near its point's coordinates in the basis, which are
 * (t0, t1) = (-point F, point f) / q. Requires: count is 1 or MAX_STRANDS. */
static inline void attempt_sample(const attempt_draw *draws, size_t count,
                                  const falcon_private_key *key, bool uses_sampler_z,
                                  leaf_trace *trace, arena scratch)
{
    unsigned logn = key->logn;
    size_t slots = FFT_SLOTS(logn);
    key_parts parts = key_parts_of(key);
    tree_walk walk = {
        .count = count, .trace = trace, .logn = logn, .uses_sampler_z = uses_sampler_z};
    for (size_t i = 0; i < count; i++) {
        walk.strands[i].samples = draws[i].samples;
        walk.strands[i].source = arena_take(&scratch, SAMPLER_BYTES);
        walk.strands[i].target = TAKE(&scratch, cplx, 2 * slots);
        walk.strands[i].shifts = TAKE(&scratch, cplx, slots);
    }

    const cplx *f = parts.f_fft, *F = parts.F_fft, *root_factor = parts.tree;
    if (key->is_expanded) {
        walk.tree = root_factor + slots;
    } else {
        /* F and f borrow the target that is written last. */
        const walk_strand *last = &walk.strands[count - 1];
        cplx *factor = TAKE(&scratch, cplx, slots);
        walk.diagonal = TAKE(&scratch, real, 2 * slots);
        tree_root(factor, walk.diagonal, last->target + slots, last->target, last->shifts, parts,
                  logn);
        f = last->target + slots, F = last->target, root_factor = factor;
    }
    for (size_t i = 0; i < count; i++) {
        cplx *t0 = walk.strands[i].target, *t1 = t0 + slots, *point = walk.strands[i].shifts;
        fft_from_int16(point, draws[i].point, logn);
        poly_mul_scaled(t0, point, F, real_neg(inverse_q), slots);
        poly_mul_scaled(t1, point, f, inverse_q, slots);
        if (uses_sampler_z) {
            stream_seed((byte_stream *)walk.strands[i].source, draws[i].seed);
        } else {
            sampler_seed(walk.strands[i].source, draws[i].seed, logn);
        }
    }
    walk_from_root(&walk, root_factor);
}

/* NTT values of z times a polynomial of the key, given as NTT values or, failing that, as
 * coefficients. The samples of any key that loads stay far below modq_from_wide's 2^24. */
static inline void attempt_product(int16_t *out, const int32_t *z, const int16_t *values,
                                   const int8_t *coefficients, unsigned logn, arena scratch)
{
    if (values == NULL) {
        int16_t *made = TAKE(&scratch, int16_t, DEGREE(logn));
        ntt_from_small(made, coefficients, logn);
        values = made;
    }
    modq_from_wide(out, z, logn);
    ntt_forward(out, logn);
    ntt_multiply(out, out, values, logn);
}

/* s2 = z0 f + z1 F. s1 follows as a verifier finds it, so whatever passes here also verifies.
 * Returns the mask of "short". */
static inline uint32_t attempt_combine(int16_t *s2, const falcon_private_key *key,
                                       const int16_t *point, const int32_t *samples, arena scratch)
{
    unsigned logn = key->logn;
    key_parts parts = key_parts_of(key);
    int16_t *s1 = TAKE(&scratch, int16_t, DEGREE(logn));
    attempt_product(s2, samples, parts.f_ntt, parts.f, logn, scratch);
    attempt_product(s1, samples + DEGREE(logn), parts.F_ntt, parts.F, logn, scratch);
    ntt_add(s2, s2, s1, logn);

    ntt_multiply(s1, s2, parts.h, logn);
    ntt_inverse(s1, logn);
    ntt_inverse(s2, logn);
    modq_subtract(s1, point, s1, logn);
    return signature_is_short((falcon_scheme)key->scheme, s1, s2, logn);
}

#endif
