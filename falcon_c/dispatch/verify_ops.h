/* What an engine does for verification; verify/ has the contracts. */
#ifndef FALCON_DISPATCH_VERIFY_OPS_H
#define FALCON_DISPATCH_VERIFY_OPS_H

#include "dispatch/select.h"
#include "verify/sizes.h"

typedef struct {
    bool (*load_key)(falcon_public_key *key, const uint8_t *encoded);
    void (*start)(message_hash *hash, const signature_claim *claim, const uint8_t *key_hash);
    void (*absorb)(message_hash *hash, const uint8_t *chunk, size_t len);
    falcon_status (*finish)(message_hash *hash, const signature_claim *claim,
                            const falcon_public_key *key, arena scratch);
    falcon_status (*verify_encoded)(const signature_claim *claim, const uint8_t *encoded,
                                    falcon_bytes message, arena scratch);
    void (*verify_batch_vartime)(const verify_job *jobs, size_t count, arena scratch);
} verify_ops;

DECLARE_ENGINE_TABLES(verify_ops)

#endif
