/* Checks that the entry points of verification share. */
#ifndef FALCON_API_VERIFY_CHECKS_H
#define FALCON_API_VERIFY_CHECKS_H

#include "api/arguments.h"
#include "dispatch/verify_ops.h"

static inline const verify_ops *ops_of_key(const falcon_public_key *key)
{
    return verify_ops_for((falcon_engine)key->engine);
}

static inline uint32_t public_key_complement(const falcon_public_key *key)
{
    return header_complement(key->engine, key->scheme, key->logn, 0);
}

/* Checks the header of a loaded key, which may come from another build or another machine. */
static inline falcon_status check_public_key(const falcon_public_key *key)
{
    TRY(check_object_address(key));
    if (key->tag != PUBLIC_KEY_TAG || key->complement != public_key_complement(key) ||
        !scheme_has_degree((falcon_scheme)key->scheme, key->logn)) {
        return FALCON_ERR_OBJECT;
    }
    return ops_of_key(key) != NULL && engine_runs_here((falcon_engine)key->engine)
               ? FALCON_OK
               : FALCON_ERR_ENGINE;
}

/* Requires: check_public_key passed. */
static inline region public_key_region(const falcon_public_key *key)
{
    return REGION(key, loaded_public_key_size(key->logn));
}

/* The same for any pointer: what is no key takes no room. */
static inline region public_key_region_if_live(const falcon_public_key *key)
{
    return check_public_key(key) == FALCON_OK ? public_key_region(key) : REGION(NULL, 0);
}

static inline falcon_status make_claim(signature_claim *claim, falcon_scheme scheme, unsigned logn,
                                       const falcon_options *options, falcon_bytes signature)
{
    TRY(check_input(signature.data, signature.len));
    claim->scheme = scheme;
    claim->logn = logn;
    claim->signature = signature;
    return options_resolve(&claim->options, scheme, options);
}

static inline falcon_status make_claim_for_key(signature_claim *claim, const falcon_public_key *key,
                                               const falcon_options *options,
                                               falcon_bytes signature)
{
    TRY(check_public_key(key));
    return make_claim(claim, (falcon_scheme)key->scheme, key->logn, options, signature);
}

#endif
