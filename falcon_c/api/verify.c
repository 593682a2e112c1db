/* Loading a public key, and verifying one signature: at once or incrementally. */
#include "api/secrets.h"
#include "api/verify_checks.h"
#include "codec/sizes.h"

/* These two enclose a call into an engine. In the ct format, it sees a secret: the message. */
static timing_mode enter_engine(const signature_claim *claim)
{
    return claim->options.format == FALCON_FORMAT_CT && secret_call_begin();
}

static falcon_status leave_engine(timing_mode mode, const signature_claim *claim,
                                  falcon_status status)
{
    if (claim->options.format == FALCON_FORMAT_CT) {
        secret_call_end(mode, NULL, 0);
    }
    return status;
}

/* Checks what comes with an encoded key. Gives its logn, and the particular engine. */
static falcon_status check_encoded_key(unsigned *logn, falcon_engine *engine, falcon_scheme scheme,
                                       const uint8_t *encoded, size_t len)
{
    TRY(check_input(encoded, len));
    if (!scheme_exists(scheme)) {
        return FALCON_ERR_ARGUMENT;
    }
    *engine = engine_resolve(*engine);
    if (verify_ops_for(*engine) == NULL) {
        return FALCON_ERR_ENGINE;
    }
    return key_check_frame(logn, HEADER_PUBLIC_KEY, scheme, encoded, len);
}

falcon_status falcon_load_public_key(falcon_public_key *key, size_t key_size, falcon_engine engine,
                                     falcon_scheme scheme, const uint8_t *encoded,
                                     size_t encoded_len)
{
    unsigned logn;
    TRY(check_object_address(key));
    if (key_size >= sizeof *key) {
        TRY(CHECK_APART(1, REGION_OF(key), REGION(encoded, encoded_len)));
        memset(key, 0, sizeof *key); /* a failed load must not leave an earlier key alive */
    }
    TRY(check_encoded_key(&logn, &engine, scheme, encoded, encoded_len));
    TRY(check_space(key, key_size, loaded_public_key_size(logn)));
    TRY(CHECK_APART(1, REGION(key, loaded_public_key_size(logn)), REGION(encoded, encoded_len)));
    key->engine = (uint8_t)engine;
    key->scheme = (uint8_t)scheme;
    key->logn = (uint8_t)logn;
    if (!ops_of_key(key)->load_key(key, encoded)) {
        return FALCON_ERR_KEY_ENCODING;
    }
    key->complement = public_key_complement(key);
    key->tag = PUBLIC_KEY_TAG;
    return FALCON_OK;
}

falcon_status falcon_verify(const falcon_public_key *key, const falcon_options *options,
                            const uint8_t *signature, size_t signature_len, const uint8_t *message,
                            size_t message_len, void *work, size_t work_len)
{
    signature_claim claim;
    TRY(make_claim_for_key(&claim, key, options, (falcon_bytes){signature, signature_len}));
    TRY(check_input(message, message_len));
    const size_t needed = verify_workspace(key->logn);
    TRY(check_space(work, work_len, needed));
    /* The message and the context have been hashed when the workspace is first written. */
    TRY(CHECK_APART(1, REGION(work, needed), public_key_region(key),
                    REGION(signature, signature_len)));
    const verify_ops *ops = ops_of_key(key);
    message_hash hash;
    timing_mode mode = enter_engine(&claim);
    ops->start(&hash, &claim, key->hash);
    ops->absorb(&hash, message, message_len);
    return leave_engine(mode, &claim, ops->finish(&hash, &claim, key, arena_over(work, work_len)));
}

falcon_status falcon_verify_encoded(falcon_engine engine, falcon_scheme scheme,
                                    const uint8_t *public_key, size_t public_len,
                                    const falcon_options *options, const uint8_t *signature,
                                    size_t signature_len, const uint8_t *message,
                                    size_t message_len, void *work, size_t work_len)
{
    unsigned logn;
    signature_claim claim;
    TRY(check_encoded_key(&logn, &engine, scheme, public_key, public_len));
    TRY(make_claim(&claim, scheme, logn, options, (falcon_bytes){signature, signature_len}));
    TRY(check_input(message, message_len));
    TRY(check_space(work, work_len, verify_workspace(logn)));
    /* One by one, since a list would take a microcontroller's stack. */
    const region scratch = {work, verify_workspace(logn)};
    if (regions_overlap(scratch, REGION(public_key, public_len)) ||
        regions_overlap(scratch, REGION(signature, signature_len)) ||
        regions_overlap(scratch, REGION(message, message_len)) ||
        regions_overlap(scratch, context_region(options))) {
        return FALCON_ERR_ARGUMENT;
    }
    timing_mode mode = enter_engine(&claim);
    falcon_status status = verify_ops_for(engine)->verify_encoded(
        &claim, public_key, (falcon_bytes){message, message_len}, arena_over(work, work_len));
    return leave_engine(mode, &claim, status);
}

falcon_status falcon_verifier_start(falcon_verifier *verifier, size_t verifier_size,
                                    const falcon_public_key *key, const falcon_options *options,
                                    const uint8_t *signature, size_t signature_len)
{
    TRY(check_object_space(verifier, verifier_size, verifier_object_size()));
    TRY(CHECK_APART(1, REGION_OF(verifier), public_key_region_if_live(key), REGION_OF(options),
                    context_region(options), REGION(signature, signature_len)));
    wipe(verifier, sizeof *verifier);
    TRY(make_claim_for_key(&verifier->claim, key, options,
                           (falcon_bytes){signature, signature_len}));
    ops_of_key(key)->start(&verifier->hash, &verifier->claim, key->hash);
    verifier->key = key;
    verifier->tag = VERIFIER_TAG;
    return FALCON_OK;
}

static falcon_status check_verifier(const falcon_verifier *verifier)
{
    TRY(check_object_address(verifier));
    TRY(verifier->tag == VERIFIER_TAG ? check_public_key(verifier->key) : FALCON_ERR_OBJECT);
    /* Another key may have been loaded in the place of the first. */
    bool same_kind = verifier->claim.logn == verifier->key->logn &&
                     verifier->claim.scheme == (falcon_scheme)verifier->key->scheme;
    return same_kind ? FALCON_OK : FALCON_ERR_OBJECT;
}

falcon_status falcon_verifier_update(falcon_verifier *verifier, const uint8_t *chunk,
                                     size_t chunk_len)
{
    TRY(check_verifier(verifier));
    TRY(check_input(chunk, chunk_len));
    TRY(CHECK_APART(1, REGION_OF(verifier), REGION(chunk, chunk_len)));
    timing_mode mode = enter_engine(&verifier->claim);
    ops_of_key(verifier->key)->absorb(&verifier->hash, chunk, chunk_len);
    return leave_engine(mode, &verifier->claim, FALCON_OK);
}

falcon_status falcon_verifier_finish(falcon_verifier *verifier, void *work, size_t work_len)
{
    TRY(check_verifier(verifier));
    const size_t needed = verify_workspace(verifier->claim.logn);
    const falcon_bytes signature = verifier->claim.signature;
    TRY(check_space(work, work_len, needed));
    TRY(CHECK_APART(1, REGION(work, needed), REGION_OF(verifier), public_key_region(verifier->key),
                    REGION(signature.data, signature.len)));
    timing_mode mode = enter_engine(&verifier->claim);
    verifier->tag = 0;
    falcon_status status =
        ops_of_key(verifier->key)
            ->finish(&verifier->hash, &verifier->claim, verifier->key, arena_over(work, work_len));
    return leave_engine(mode, &verifier->claim, status);
}
