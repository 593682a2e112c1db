/* Loading, expanding and checking private keys. */
#include "api/key_checksum.h"
#include "codec/sizes.h"
#include "sign/sizes.h"

falcon_status falcon_load_private_key(falcon_private_key *key, size_t key_size,
                                      falcon_engine engine, falcon_scheme scheme,
                                      const uint8_t *encoded, size_t encoded_len, void *work,
                                      size_t work_len)
{
    unsigned logn = 0;
    TRY(check_object_address(key));
    TRY(CHECK_APART(1, REGION(key, key_size), REGION(encoded, encoded_len)));
    wipe(key, key_size); /* a failed load must leave nothing of an earlier key */
    TRY(scheme_exists(scheme) ? check_input(encoded, encoded_len) : FALCON_ERR_ARGUMENT);
    TRY(key_check_frame(&logn, HEADER_PRIVATE_KEY, scheme, encoded, encoded_len));
    size_t size = private_object_size(false, logn), needed = load_workspace(logn);
    TRY(check_space(key, key_size, size));
    TRY(check_space(work, work_len, needed));
    TRY(CHECK_APART(1, REGION(work, needed), REGION(key, size), REGION(encoded, encoded_len)));
    engine = engine_resolve(engine);
    const sign_ops *ops = sign_ops_for(engine);
    if (ops == NULL) {
        return FALCON_ERR_ENGINE;
    }

    key->engine = (uint8_t)engine;
    key->scheme = (uint8_t)scheme;
    key->logn = (uint8_t)logn;
    timing_mode mode = secret_call_begin();
    falcon_status status = ops->load(key, encoded, encoded_len, arena_over(work, needed));
    if (status == FALCON_OK) {
        key_seal(ops, key);
    } else {
        wipe(key, size);
    }
    secret_call_end(mode, work, needed);
    return status;
}

falcon_status falcon_expand_key(falcon_private_key *expanded, size_t expanded_size,
                                const falcon_private_key *key, void *work, size_t work_len)
{
    const sign_ops *ops = NULL;
    TRY(check_private_key(&ops, key));
    if (key->is_expanded) {
        return FALCON_ERR_OBJECT;
    }
    size_t size = private_object_size(true, key->logn), needed = expand_workspace(key->logn);
    TRY(CHECK_APART(1, REGION(expanded, expanded_size < size ? expanded_size : size),
                    private_key_region(key)));
    TRY(check_object_space(expanded, expanded_size, size));
    TRY(check_space(work, work_len, needed));
    TRY(CHECK_APART(1, REGION(work, needed), REGION(expanded, size), private_key_region(key)));

    timing_mode mode = secret_call_begin();
    /* Damage to the loaded key must not pass into an expanded one whose checksum is right. */
    bool intact = key_is_intact(ops, key);
    if (intact) {
        memcpy(expanded, key, sizeof *key);
        expanded->is_expanded = true;
        ops->expand(expanded, key, arena_over(work, needed));
        key_seal(ops, expanded);
    }
    secret_call_end(mode, work, needed);
    return intact ? FALCON_OK : FALCON_ERR_OBJECT;
}

falcon_status falcon_check_private_key(const falcon_private_key *key, size_t key_size)
{
    const sign_ops *ops = NULL;
    TRY(check_object_space(key, key_size, sizeof *key));
    TRY(check_private_key(&ops, key));
    TRY(check_space(key, key_size, private_key_region(key).len));
    timing_mode mode = secret_call_begin();
    bool intact = key_is_intact(ops, key);
    secret_call_end(mode, NULL, 0);
    return intact ? FALCON_OK : FALCON_ERR_OBJECT;
}

falcon_status falcon_make_public_key(const falcon_private_key *key, uint8_t *public_key,
                                     size_t *public_len, void *work, size_t work_len)
{
    const sign_ops *ops = NULL;
    TRY(check_private_key(&ops, key));
    size_t size = public_key_size(key->logn), needed = make_public_workspace(key->logn);
    TRY(check_output(public_key, public_len, size));
    TRY(check_space(work, work_len, needed));
    TRY(CHECK_APART(3, REGION(work, needed), REGION(public_key, size), REGION_OF(public_len),
                    private_key_region(key)));

    timing_mode mode = secret_call_begin();
    ops->encode_public(public_key, key, arena_over(work, needed));
    secret_call_end(mode, work, needed);
    DECLASSIFY(public_key, size); /* the public key */
    *public_len = size;
    return FALCON_OK;
}
