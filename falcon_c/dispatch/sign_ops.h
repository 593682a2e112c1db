/* What each engine does with a private key. See sign/ for the contracts. */
#ifndef FALCON_DISPATCH_SIGN_OPS_H
#define FALCON_DISPATCH_SIGN_OPS_H

#include "dispatch/select.h"
#include "sign/request.h"

typedef struct {
    falcon_status (*load)(falcon_private_key *key, const uint8_t *encoded, size_t len,
                          arena scratch);
    void (*expand)(falcon_private_key *expanded, const falcon_private_key *key, arena scratch);
    void (*encode_public)(uint8_t *out, const falcon_private_key *key, arena scratch);
    falcon_status (*sign)(const sign_request *request, arena scratch);
    void (*start)(falcon_signer *signer, const falcon_private_key *key,
                  const falcon_options *options, const uint8_t *entropy);
    void (*absorb)(falcon_signer *signer, const uint8_t *chunk, size_t len);
    falcon_status (*finish)(falcon_signer *signer, uint8_t *signature, size_t *len, arena scratch);
    checksum (*checksum)(checksum so_far, const uint8_t *data, size_t len);
} sign_ops;

DECLARE_ENGINE_TABLES(sign_ops)

#endif
