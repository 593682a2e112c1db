/* Checks that the entry points of verification share. */
#ifndef FALCON_API_VERIFY_CHECKS_H
#define FALCON_API_VERIFY_CHECKS_H

#include "api/arguments.h"
#include "dispatch/verify_ops.h"

static inline const verify_ops *ops_of_key(const falcon_public_key *key)
{
    return verify_ops_for((falcon_engine)key->engine);
}

static inline falcon_status check_public_key(const falcon_public_key *key)
{
    TRY(check_object_address(key));
    bool live = key->tag == PUBLIC_KEY_TAG && ops_of_key(key) != NULL &&
                scheme_has_degree((falcon_scheme)key->scheme, key->logn);
    return live ? FALCON_OK : FALCON_ERR_OBJECT;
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
