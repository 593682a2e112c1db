/* Verify: (s1, s2) must be short, where s1 = c - s2 h and c is the message's point.
 *
 * Keys and signatures are public. In the ct format the message is not: whatever derives from it
 * is computed in constant time and wiped, and only the verdict is revealed. */
#ifndef FALCON_VERIFY_VERIFY_H
#define FALCON_VERIFY_VERIFY_H

#include "codec/public_key.h"
#include "codec/signature.h"
#include "verify/sizes.h"

/* What a signature gives before its message is looked at. */
typedef struct {
    int16_t *product; /* s2 h */
    uint64_t sqnorm;  /* of s2 */
} opened_signature;

static inline bool claim_is_framed(const signature_claim *claim)
{
    return signature_is_framed(claim->signature.data, claim->signature.len, claim->options.format,
                               claim->logn);
}

/* A signature too malformed to have a nonce borrows one, and is refused at the end. */
static inline const uint8_t *claim_nonce(const signature_claim *claim)
{
    static const uint8_t zeros[FALCON_NONCE_BYTES] = {0};
    return claim_is_framed(claim) ? claim->signature.data + SIGNATURE_NONCE_OFFSET : zeros;
}

/* Decompress, and the product s2 h. Fills in `opened`, whose product points at room for a
 * polynomial. False if malformed. */
static inline bool verify_open(opened_signature *opened, const signature_claim *claim,
                               const int16_t *h)
{
    int16_t *s2 = opened->product;
    unsigned logn = claim->logn;
    if (!claim_is_framed(claim) ||
        !signature_decode_vartime(s2, claim->scheme, claim->options.format, claim->signature.data,
                                  claim->signature.len, logn)) {
        return false;
    }
    opened->sqnorm = bounded_sqnorm(s2, rules_of(claim->scheme)->max_s2, logn);
    ntt_forward(s2, logn);
    ntt_multiply(s2, s2, h, logn);
    ntt_inverse(s2, logn);
    return true;
}

/* s1 = c - s2 h, and the test of the norm. The point is replaced by s1. */
static inline falcon_status verify_judge(int16_t *point, const opened_signature *opened,
                                         const signature_claim *claim)
{
    unsigned logn = claim->logn;
    modq_subtract(point, point, opened->product, logn);
    uint64_t sqnorm = opened->sqnorm + bounded_sqnorm(point, rules_of(claim->scheme)->max_s1, logn);
    /* The verdict is what the caller asked to be told. */
    return ct_declassify(sqnorm_is_short(sqnorm, logn)) ? FALCON_OK : FALCON_ERR_SIGNATURE;
}

/* Verify, once the nonce and the message have been absorbed. `point` is room for a polynomial, and
 * may be h. */
static inline falcon_status verify_hashed(message_hash *hash, const signature_claim *claim,
                                          const int16_t *h, int16_t *point, arena scratch)
{
    opened_signature opened = {TAKE(&scratch, int16_t, DEGREE(claim->logn)), 0};
    falcon_status status = message_finish(hash, claim_nonce(claim));
    if (status != FALCON_OK || !verify_open(&opened, claim, h)) {
        status = status != FALCON_OK ? status : FALCON_ERR_SIGNATURE;
    } else if (claim->options.format == FALCON_FORMAT_CT) {
        hash_to_point(point, &hash->stream, claim->scheme, claim->logn);
        status = verify_judge(point, &opened, claim);
        wipe(point, sizeof(int16_t) * DEGREE(claim->logn));
    } else {
        hash_to_point_vartime(point, &hash->stream, claim->scheme, claim->logn);
        status = verify_judge(point, &opened, claim);
    }
    wipe(hash, sizeof *hash);
    return status;
}

/* ---- With a loaded key ---- */

/* Fills in h and the hash of a key that has its scheme and logn. False if a field is wrong. */
static inline bool verify_load_key(falcon_public_key *key, const uint8_t *encoded)
{
    falcon_scheme scheme = (falcon_scheme)key->scheme;
    if (rules_of(scheme)->binds_key) {
        public_key_hash(key->hash, encoded, key->logn);
    }
    return public_key_decode(key->h, scheme, encoded, key->logn);
}

NO_INLINE void verify_start(message_hash *hash, const signature_claim *claim,
                            const uint8_t *key_hash)
{
    message_start(hash, claim->scheme, claim_nonce(claim), key_hash, &claim->options);
}

static inline falcon_status verify_finish(message_hash *hash, const signature_claim *claim,
                                          const falcon_public_key *key, arena scratch)
{
    int16_t *point = TAKE(&scratch, int16_t, DEGREE(claim->logn));
    return verify_hashed(hash, claim, key->h, point, scratch);
}

/* ---- With an encoded key that key_check_frame passed ---- */

/* To spare a small stack, the key's hash waits in the place of mu, which is written later. */
static inline falcon_status verify_encoded(const signature_claim *claim, const uint8_t *encoded,
                                           falcon_bytes message, arena scratch)
{
    _Static_assert(KEY_HASH_BYTES <= MU_BYTES, "the key's hash must fit");
    int16_t *h = TAKE(&scratch, int16_t, DEGREE(claim->logn));
    message_hash hash;
    if (!public_key_decode(h, claim->scheme, encoded, claim->logn)) {
        return FALCON_ERR_KEY_ENCODING;
    }
    if (rules_of(claim->scheme)->binds_key) {
        public_key_hash_with(&hash.stream, hash.mu, encoded, claim->logn);
    }
    verify_start(&hash, claim, hash.mu);
    message_absorb(&hash, message.data, message.len);
    return verify_hashed(&hash, claim, h, h, scratch);
}

#endif
