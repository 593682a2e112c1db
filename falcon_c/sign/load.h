/* Loading a private key: decode it, recover G, and refuse it unless it is safe to sign with.
 * Verdicts are public, since the caller is told; a key that passes them all reveals nothing. */
#ifndef FALCON_SIGN_LOAD_H
#define FALCON_SIGN_LOAD_H

#include "codec/private_key.h"
#include "codec/public_key.h"
#include "sign/gram.h"
#include "sign/key_check.h"

/* The NTT values of h = g / f mod q, and of f. Returns the mask of "f is invertible". */
static inline uint32_t key_divide_g_by_f(int16_t *h, int16_t *f, const key_parts *key,
                                         unsigned logn)
{
    mod_values_of(h, key->g, logn, MOD_Q);
    mod_values_of(f, key->f, logn, MOD_Q);
    return ntt_divide(h, h, f, logn);
}

/* The NTT values of h, from either form of key. A loaded one takes a block of 2n bytes. */
static inline void key_public_values(int16_t *h, const falcon_private_key *key, arena scratch)
{
    key_parts parts = key_parts_of(key);
    if (key->is_expanded) {
        memcpy(h, parts.h, sizeof *h * DEGREE(key->logn));
    } else {
        (void)key_divide_g_by_f(h, TAKE(&scratch, int16_t, DEGREE(key->logn)), &parts, key->logn);
    }
}

#define PUBLIC_RUN_LOGN 6 /* a run of fields is a whole number of bytes */

/* The same for a loaded key, with no second block, since programs written for 0.1.0 may have built
 * in a workspace of one. The values of f, which are secret, wait in `packed`: the caller's output,
 * which the public key then overwrites whole. */
NO_INLINE void key_public_values_packed(int16_t *h, uint8_t *packed, const falcon_private_key *key)
{
    const field_format format = public_fields(FALCON_SCHEME_FALCON);
    unsigned logn = key->logn, log_run = logn < PUBLIC_RUN_LOGN ? logn : PUBLIC_RUN_LOGN;
    mod_values_of(h, key_parts_of(key).f, logn, MOD_Q);
    modq_make_positive(h, logn);
    fields_encode(packed, h, DEGREE(logn), format);
    mod_values_of(h, key_parts_of(key).g, logn, MOD_Q);
    int16_t f[DEGREE(PUBLIC_RUN_LOGN)];
    for (size_t i = 0; i < DEGREE(logn); i += DEGREE(log_run)) {
        (void)fields_decode(f, packed + fields_size(i, format.bits), DEGREE(log_run), format);
        (void)ntt_divide(h + i, h + i, f, log_run);
    }
    wipe(f, sizeof f);
}

/* Writes public_key_size() bytes, which replace whatever waited there. */
static inline void key_encode_public(uint8_t *out, const falcon_private_key *key, arena scratch)
{
    int16_t *h = TAKE(&scratch, int16_t, DEGREE(key->logn));
    if (key->is_expanded) {
        key_public_values(h, key, scratch);
    } else {
        key_public_values_packed(h, out + 1, key);
    }
    public_key_encode(out, (falcon_scheme)key->scheme, h, key->logn);
}

/* G = h F mod q. Returns the mask of "f is invertible and G is small". */
NO_INLINE uint32_t load_complete(int16_t *h, const key_parts *key, unsigned logn, arena scratch)
{
    int16_t *values = TAKE(&scratch, int16_t, DEGREE(logn));
    uint32_t invertible = key_divide_g_by_f(h, values, key, logn);
    mod_values_of(values, key->F, logn, MOD_Q);
    ntt_multiply(values, values, h, logn);
    ntt_inverse(values, logn);
    int8_t *restrict G = key->G;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        G[i] = (int8_t)values[i];
    }
    return invertible &
           (uint32_t)ct_sign64(bounded_sqnorm(values, 127, logn) - SQNORM_OUT_OF_RANGE);
}

/* The mask of fG - gF = q over the integers. G was chosen so that it holds mod q, and the left
 * side's coefficients are below 2^25, so it is enough that it holds mod p. */
NO_INLINE uint32_t load_meets_equation(const key_parts *key, unsigned logn, arena scratch)
{
    const int8_t *const factors[2][2] = {{key->f, key->G}, {key->g, key->F}};
    int16_t *products[2], *other = TAKE(&scratch, int16_t, DEGREE(logn));
    for (size_t j = 0; j < 2; j++) {
        products[j] = TAKE(&scratch, int16_t, DEGREE(logn));
        mod_values_of(products[j], factors[j][0], logn, MOD_P);
        mod_values_of(other, factors[j][1], logn, MOD_P);
        mod_multiply(products[j], other, logn, MOD_P);
    }
    uint16_t differs = 0;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        int16_t left = mod_centre((int16_t)(products[0][i] - products[1][i]), MOD_P);
        differs |= (uint16_t)(left ^ (FALCON_Q - MODP_PRIME));
    }
    return ~ct_nonzero32(differs);
}

static inline falcon_status load_check_basis(int16_t *h, const key_parts *key, unsigned logn,
                                             arena scratch)
{
    uint32_t solves = load_complete(h, key, logn, scratch);
    solves &= load_meets_equation(key, logn, scratch);
    real *a = TAKE(&scratch, real, FFT_SLOTS(logn));
    gram_diagonal(a, key, logn, scratch);
    uint32_t is_short =
        first_norm_is_short(key->f, key->g, logn) & second_norm_is_short_from(a, logn);

    if (!ct_declassify(solves)) { /* a verdict */
        return FALCON_ERR_KEY_EQUATION;
    }
    return ct_declassify(is_short) ? FALCON_OK : FALCON_ERR_KEY_NORM; /* a verdict */
}

static inline void load_digest(falcon_private_key *key, const uint8_t *encoded, size_t len)
{
    static const char label[] = "falcon-sign hedging key";
    shake256 shake;
    shake_init(&shake);
    shake_absorb(&shake, label, sizeof label);
    shake_absorb(&shake, encoded, len);
    shake_finish(&shake);
    shake_squeeze(&shake, key->digest, sizeof key->digest);
    wipe(&shake, sizeof shake);
}

/* Requires: key_check_frame passed, and the key's scheme and logn are set. On failure the caller
 * wipes the key. */
static inline falcon_status key_load(falcon_private_key *key, const uint8_t *encoded, size_t len,
                                     arena scratch)
{
    falcon_scheme scheme = (falcon_scheme)key->scheme;
    unsigned logn = key->logn;
    key_parts parts = key_parts_of(key);
    uint32_t in_range = private_key_decode(parts.f, parts.g, parts.F, scheme, encoded, logn);
    if (!ct_declassify(in_range)) { /* a verdict */
        return FALCON_ERR_KEY_ENCODING;
    }
    int16_t *h = TAKE(&scratch, int16_t, DEGREE(logn));
    falcon_status status = load_check_basis(h, &parts, logn, scratch);
    if (status != FALCON_OK) {
        return status;
    }
    load_digest(key, encoded, len);

    if (rules_of(scheme)->binds_key) {
        uint8_t *public_key = TAKE(&scratch, uint8_t, public_key_size(logn));
        public_key_encode(public_key, scheme, h, logn);
        DECLASSIFY(public_key, public_key_size(logn)); /* the public key */
        public_key_hash(key->key_hash, public_key, logn);
    }
    if (rules_of(scheme)->stores_key_hash) {
        uint32_t differs = ct_differ(key->key_hash, encoded + len - KEY_HASH_BYTES, KEY_HASH_BYTES);
        return ct_declassify(differs) ? FALCON_ERR_KEY_HASH : FALCON_OK; /* a verdict */
    }
    return FALCON_OK;
}

#endif
