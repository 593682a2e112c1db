/* One attempt at a signature, which is the body of Sign's loop: a short (s1, s2) with
 * s1 + s2 h = c, mod q. Secret: everything, the verdict too.
 *
 * In the basis, the hashed point (c, 0) has the coordinates t = (-c F, c f) / q. Moving t by
 * integers moves the samples by the same integers, and leaves the signature as it is. So we keep
 * only the fractional part w / q, where w is (-c F, c f) mod q, centred. */
#ifndef FALCON_SIGN_ATTEMPT_H
#define FALCON_SIGN_ATTEMPT_H

#include "sign/walk.h"

/* Without an expanded key, memory is scarce: z[j] is w[j], and w[0] is the point. Each replaces the
 * one before it. 16 bits hold the samples of any short signature, which are below
 * ||s|| ||(F, G)|| / q < 2^12. */
typedef struct {
    const int16_t *point;
    int16_t *w[2], *z[2];
} attempt_draw;

static inline attempt_draw attempt_take_draw(int16_t *point, const falcon_private_key *key,
                                             arena *scratch)
{
    attempt_draw draw = {.point = point};
    for (size_t j = 0; j < 2; j++) {
        bool is_point = j == 0 && !key->is_expanded;
        draw.w[j] = is_point ? point : TAKE(scratch, int16_t, DEGREE(key->logn));
        draw.z[j] = key->is_expanded ? TAKE(scratch, int16_t, DEGREE(key->logn)) : draw.w[j];
    }
    return draw;
}

/* w[j]. `out` may be the point. */
NO_INLINE void attempt_numerators(int16_t *out, const int16_t *point, size_t j,
                                  const falcon_private_key *key, arena scratch)
{
    unsigned logn = key->logn;
    key_parts parts = key_parts_of(key);
    int16_t *factor = j == 0 ? parts.F_ntt : parts.f_ntt;
    if (!key->is_expanded) {
        factor = TAKE(&scratch, int16_t, DEGREE(logn));
        ntt_from_small(factor, j == 0 ? parts.F : parts.f, logn);
    }
    int16_t sign = j == 0 ? -1 : 1;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        out[i] = (int16_t)(sign * point[i]);
    }
    ntt_forward(out, logn);
    ntt_multiply(out, out, factor, logn);
    ntt_inverse(out, logn);
}

/* The root's shift is the residual of z1 times L10 = b / a. This is the first factor. */
NO_INLINE void attempt_times_b(const tree_walk *walk, const falcon_private_key *key, arena scratch)
{
    key_parts parts = key_parts_of(key);
    if (!key->is_expanded) {
        parts.b = TAKE(&scratch, cplx, FFT_SLOTS(walk->logn));
        gram_cross(parts.b, &parts, walk->logn);
    }
    FOR_EACH_STRAND (s, walk) {
        poly_mul(walk->strands[s].shifted, parts.b, FFT_SLOTS(walk->logn));
    }
}

/* Readies the walk for a subtree, and before the left one divides the shift by a. Returns the
 * subtree's top node, if it is stored. What it takes from the scratch stays in use. */
NO_INLINE const real *attempt_enter_subtree(subtree_walk *self, const falcon_private_key *key,
                                            arena scratch)
{
    tree_walk *walk = &self->walk;
    size_t slots = FFT_SLOTS(walk->logn);
    key_parts parts = key_parts_of(key);
    if (key->is_expanded) {
        walk->level_size = slots / 2;
        walk->leaf = (const sampler_width *)parts.leaves + (walk->mirrored ? 0 : slots);
    } else {
        self->d = TAKE(&scratch, real, slots);
        gram_diagonal(self->d, parts.f, parts.g, walk->logn, scratch);
        self->rho = TAKE(&scratch, real, slots);
        self->twig = arena_take(&scratch, TWIG_BYTES);
    }
    if (!walk->mirrored) {
        if (!key->is_expanded) {
            parts.inverse_a = memcpy(self->rho, self->d, sizeof *self->d * slots);
            reals_invert(parts.inverse_a, slots);
        }
        FOR_EACH_STRAND (s, walk) {
            poly_scale(walk->strands[s].shifted, parts.inverse_a, slots);
        }
    }
    return parts.rho;
}

/* ffSampling at the root: z1 from the right subtree, then z0 from the left one.
 * Requires: the walk has its count, its kind of sampler, and each strand's source. */
static inline void attempt_sample(subtree_walk *self, const attempt_draw *draws,
                                  const falcon_private_key *key, arena scratch)
{
    tree_walk *walk = &self->walk;
    size_t slots = FFT_SLOTS(key->logn);
    walk->logn = key->logn;
    for (size_t s = 0; s < walk->count; s++) {
        walk->strands[s].shifted = memset(TAKE(&scratch, cplx, slots), 0, sizeof(cplx) * slots);
    }
    for (size_t j = 2; j-- > 0;) {
        walk->mirrored = j == 1;
        for (size_t s = 0; s < walk->count; s++) {
            attempt_numerators(draws[s].w[j], draws[s].point, j, key, scratch);
            walk->strands[s].numerators = draws[s].w[j];
            walk->strands[s].samples = draws[s].z[j];
        }
        if (j == 0) {
            attempt_times_b(walk, key, scratch);
        }
        ff_sampling(self, 0, slots, attempt_enter_subtree(self, key, scratch));
    }
}

/* The coefficients of q z[j] - w[j]. */
NO_INLINE void attempt_offsets(int32_t *restrict out, const attempt_draw *draw, size_t j,
                               const falcon_private_key *key, arena scratch)
{
    size_t n = DEGREE(key->logn);
    int16_t *w = draw->w[j];
    if (!key->is_expanded) {
        w = TAKE(&scratch, int16_t, n);
        attempt_numerators(w, draw->point, j, key, scratch);
    }
    for (size_t i = 0; i < n; i++) {
        out[i] = FALCON_Q * draw->z[j][i] - w[i];
    }
}

/* The second half of s = (t - z) B, exactly: q s2 = (q z0 - w0) f + (q z1 - w1) F. */
NO_INLINE void attempt_s2(int16_t *s2, const attempt_draw *draw, const falcon_private_key *key,
                          arena scratch)
{
    unsigned logn = key->logn;
    size_t n = DEGREE(logn);
    int32_t *sum = memset(TAKE(&scratch, int32_t, n), 0, sizeof *sum * n);
    int32_t *offsets = TAKE(&scratch, int32_t, n);
    for (size_t j = 0; j < 2; j++) {
        attempt_offsets(offsets, draw, j, key, scratch);
        exact_values(offsets, logn);
        arena rest = scratch;
        int32_t *factor = TAKE(&rest, int32_t, n);
        exact_from_small(factor, j == 0 ? key_parts_of(key).f : key_parts_of(key).F, logn);
        exact_multiply_add(sum, offsets, factor, logn);
    }
    exact_coefficients(sum, logn);
    for (size_t i = 0; i < n; i++) { /* an exact quotient is a product, mod 2^16 */
        s2[i] = (int16_t)((int16_t)sum[i] * MODQ_Q_INVERSE);
    }
}

/* Finds s1 as a verifier does, so that whatever passes here also verifies. Returns the mask of
 * "(s1, s2) is short". */
NO_INLINE uint32_t attempt_is_short(const int16_t *s2, const int16_t *point,
                                    const falcon_private_key *key, arena scratch)
{
    unsigned logn = key->logn;
    int16_t *h = TAKE(&scratch, int16_t, DEGREE(logn));
    key_public_values(h, key, scratch);
    int16_t *s1 = memcpy(TAKE(&scratch, int16_t, DEGREE(logn)), s2, sizeof *s2 * DEGREE(logn));
    ntt_forward(s1, logn); /* any s2 that is too large for this fails its own bound */
    ntt_multiply(s1, s1, h, logn);
    ntt_inverse(s1, logn);
    modq_subtract(s1, point, s1, logn);
    return signature_is_short((falcon_scheme)key->scheme, s1, s2, logn);
}

#endif
