/* The plain signer: Sign, ffLDL and ffSampling, to be read beside the specification.
 *
 * It is the text to learn from, an oracle for the fast signer, and Algorand's signer. For that last
 * use, every operation rounds in the reference code's order, and none may be rearranged: even the
 * imaginary noise that rounding leaves in a self-adjoint polynomial is kept.
 *
 * Polynomials of degree 2^logn are in the Fourier domain, as arrays of FFT_SLOTS(logn) complex
 * values (see real/poly.h). Secret: everything but the nonce and a finished signature. */
#ifndef FALCON_SIGN_PLAIN_H
#define FALCON_SIGN_PLAIN_H

#include "codec/signature.h"
#include "hash/point.h"
#include "modq/modq.h"
#include "real/fft.h"
#include "sampler/sampler_z.h"
#include "sign/plain_request.h"
#include "tables/signing_constants.h"

#define FOR_EACH_SLOT(k, logn) for (size_t k = 0; (k) < FFT_SLOTS(logn); (k)++)

/* A Falcon tree is one array: the root's L10, then its left child, then its right child. A leaf is
 * one slot, whose real part is 1 / sigma'. */
typedef struct {
    cplx *L10, *left, *right;
} plain_node;

static inline plain_node plain_node_at(cplx *tree, unsigned logn)
{
    cplx *left = tree + FFT_SLOTS(logn);
    return (plain_node){tree, left, left + plain_tree_slots(logn - 1)};
}

/* splitfft, onto a copy: returns f0, which f1 follows. Requires: logn >= 2. */
static inline cplx *plain_split(const cplx *f, unsigned logn, arena *scratch)
{
    cplx *halves = TAKE(scratch, cplx, FFT_SLOTS(logn));
    poly_copy(halves, f, FFT_SLOTS(logn));
    poly_split(halves, FFT_SLOTS(logn - 1));
    return halves;
}

/* ffLDL*: the tree of the Gram matrix [[G00, G01], [G01*, G11]], with its leaves normalised as
 * Keygen does. */
static inline void plain_ffldl(cplx *tree, const cplx *G00, const cplx *G01, const cplx *G11,
                               unsigned logn, real inverse_sigma, arena scratch)
{
    /* LDL*: L10 = G01* / G00, D00 = G00, D11 = G11 - L10* G01*. */
    plain_node T = plain_node_at(tree, logn);
    cplx *D11 = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    FOR_EACH_SLOT (k, logn) {
        cplx inverse = cplx_scale(cplx_conj(G00[k]), real_inverse(cplx_sqnorm(G00[k])));
        cplx quotient = cplx_mul(G01[k], inverse);
        T.L10[k] = cplx_conj(quotient);
        D11[k] = cplx_sub(G11[k], cplx_mul_conj(quotient, G01[k]));
    }

    if (logn == 1) { /* sigma' = sigma / sqrt(D) */
        T.left->re = real_mul(real_sqrt(G00->re), inverse_sigma);
        T.right->re = real_mul(real_sqrt(D11->re), inverse_sigma);
        return;
    }
    const cplx *d00 = plain_split(G00, logn, &scratch), *d01 = d00 + FFT_SLOTS(logn - 1);
    const cplx *d10 = plain_split(D11, logn, &scratch), *d11 = d10 + FFT_SLOTS(logn - 1);
    plain_ffldl(T.left, d00, d01, d00, logn - 1, inverse_sigma, scratch);
    plain_ffldl(T.right, d10, d11, d10, logn - 1, inverse_sigma, scratch);
}

/* What the leaves draw from, and where they record it. */
typedef struct {
    byte_stream *stream;
    unsigned logn; /* of the key */
    leaf_trace *trace;
} plain_source;

static inline void plain_ffsampling(cplx *z0, cplx *z1, const cplx *t0, const cplx *t1, cplx *tree,
                                    unsigned logn, plain_source *source, arena scratch);

/* z = mergefft(ffSampling(splitfft(t), child)). At degree 2, splitting and merging only part and
 * join the two halves of one complex number, and the child is a leaf. */
static inline void plain_descend(cplx *z, const cplx *t, cplx *child, unsigned logn,
                                 plain_source *source, arena scratch)
{
    if (logn == 1) {
        int32_t z0 = sampler_z(source->stream, t->re, child->re, source->logn);
        int32_t z1 = sampler_z(source->stream, t->im, child->re, source->logn);
        *z = cplx_from_ints(z0, z1);
        if (source->trace != NULL) {
            *source->trace++ =
                (leaf_trace){{real_bits(t->re), real_bits(t->im)}, real_bits(child->re), {z0, z1}};
        }
        return;
    }
    size_t half = FFT_SLOTS(logn - 1);
    const cplx *halves = plain_split(t, logn, &scratch);
    plain_ffsampling(z, z + half, halves, halves + half, child, logn - 1, source, scratch);
    poly_merge(z, half);
}

/* ffSampling: integer polynomials (z0, z1) near (t0, t1). First z1, then z0, whose centre moves to
 * make up for the error in z1. */
static inline void plain_ffsampling(cplx *z0, cplx *z1, const cplx *t0, const cplx *t1, cplx *tree,
                                    unsigned logn, plain_source *source, arena scratch)
{
    plain_node T = plain_node_at(tree, logn);
    plain_descend(z1, t1, T.right, logn, source, scratch);

    cplx *moved = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    FOR_EACH_SLOT (k, logn) {
        moved[k] = cplx_add(t0[k], cplx_mul(cplx_sub(t1[k], z1[k]), T.L10[k]));
    }
    plain_descend(z0, moved, T.left, logn, source, scratch);
}

/* The basis B has the rows (g, -f) and (G, -F). */
typedef struct {
    cplx *f, *g, *F, *G;
} plain_basis;

static inline cplx *plain_fft(const int8_t *coefficients, unsigned logn, arena *scratch)
{
    cplx *values = TAKE(scratch, cplx, FFT_SLOTS(logn));
    fft_from_small(values, coefficients, logn);
    return values;
}

/* The part of Keygen that follows NTRUGen: the tree of the Gram matrix B B*. */
static inline void plain_make_tree(cplx *tree, plain_basis B, unsigned logn, arena scratch)
{
    cplx *G00 = TAKE(&scratch, cplx, FFT_SLOTS(logn)), *G01 = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    cplx *G11 = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    FOR_EACH_SLOT (k, logn) {
        G00[k] = (cplx){real_add(cplx_sqnorm(B.g[k]), cplx_sqnorm(B.f[k])), REAL_ZERO};
        G01[k] = cplx_add(cplx_mul_conj(B.g[k], B.G[k]), cplx_mul_conj(B.f[k], B.F[k]));
        G11[k] = (cplx){real_add(cplx_sqnorm(B.G[k]), cplx_sqnorm(B.F[k])), REAL_ZERO};
    }
    plain_ffldl(tree, G00, G01, G11, logn, inverse_sigma_by_logn[logn], scratch);
}

/* invFFT of a polynomial with integer coefficients. Destroys the values. */
static inline void plain_coefficients(int16_t *out, cplx *values, unsigned logn)
{
    fft_inverse(values, logn);
    for (size_t i = 0; i < DEGREE(logn); i++) {
        out[i] = (int16_t)real_round(*fft_coefficient(values, i, logn));
    }
}

/* The body of Sign's loop: s = (t - z) B, for t = (c, 0) B^-1 and z from ffSampling. */
static inline void plain_attempt(int16_t *s1, int16_t *s2, const cplx *c, plain_basis B, cplx *tree,
                                 plain_source source, arena scratch)
{
    unsigned logn = source.logn;
    cplx *t0 = TAKE(&scratch, cplx, FFT_SLOTS(logn)), *t1 = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    cplx *z0 = TAKE(&scratch, cplx, FFT_SLOTS(logn)), *z1 = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    FOR_EACH_SLOT (k, logn) {
        t0[k] = cplx_scale(cplx_mul(c[k], B.F[k]), real_neg(inverse_q));
        t1[k] = cplx_scale(cplx_mul(c[k], B.f[k]), inverse_q);
    }
    plain_ffsampling(z0, z1, t0, t1, tree, logn, &source, scratch);
    FOR_EACH_SLOT (k, logn) {
        cplx e0 = cplx_sub(t0[k], z0[k]), e1 = cplx_sub(t1[k], z1[k]);
        z0[k] = cplx_add(cplx_mul(e0, B.g[k]), cplx_mul(e1, B.G[k]));
        z1[k] = cplx_neg(cplx_add(cplx_mul(e0, B.f[k]), cplx_mul(e1, B.F[k])));
    }
    plain_coefficients(s1, z0, logn);
    plain_coefficients(s2, z1, logn);
}

/* Sign. Each attempt seeds the sampler with the next bytes of `seeds`, which is ready to squeeze.
 */
static inline falcon_status plain_sign(const plain_request *request, shake256 *seeds, arena scratch)
{
    const falcon_scheme scheme = FALCON_SCHEME_FALCON;
    unsigned logn = request->key->logn;
    key_parts key = key_parts_of(request->key);
    plain_basis B;
    B.f = plain_fft(key.f, logn, &scratch), B.g = plain_fft(key.g, logn, &scratch);
    B.F = plain_fft(key.F, logn, &scratch), B.G = plain_fft(key.G, logn, &scratch);
    cplx *tree = TAKE(&scratch, cplx, plain_tree_slots(logn));
    plain_make_tree(tree, B, logn, scratch);

    /* c = HashToPoint(r || m) */
    int16_t *s1 = TAKE(&scratch, int16_t, DEGREE(logn)),
            *s2 = TAKE(&scratch, int16_t, DEGREE(logn));
    shake256 *hash = TAKE(&scratch, shake256, 1);
    shake_init(hash);
    shake_absorb(hash, request->nonce, FALCON_NONCE_BYTES);
    shake_absorb(hash, request->message.data, request->message.len);
    shake_finish(hash);
    hash_to_point_vartime(s1, hash, scheme, logn);
    cplx *c = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    fft_from_int16(c, s1, logn);

    uint8_t *seed = TAKE(&scratch, uint8_t, STREAM_SEED_BYTES);
    plain_source source = {arena_take(&scratch, SAMPLER_BYTES), logn, request->trace};
    for (unsigned attempt = 0; attempt < SIGN_MAX_ATTEMPTS; attempt++) {
        shake_squeeze(seeds, seed, STREAM_SEED_BYTES);
        stream_seed(source.stream, seed);
        plain_attempt(s1, s2, c, B, tree, source, scratch);
        uint32_t kept = signature_is_short(scheme, s1, s2, logn);
        kept &= signature_fits(request->format, s2, logn);
        /* Public: an attempt has the same distribution under every basis of the lattice. */
        if (ct_declassify(kept)) {
            DECLASSIFY(s2, sizeof *s2 * DEGREE(logn)); /* the signature */
            *request->signature_len = signature_encode(request->signature, scheme, request->format,
                                                       request->nonce, s2, logn);
            return FALCON_OK;
        }
    }
    return FALCON_ERR_GAVE_UP;
}

#endif
