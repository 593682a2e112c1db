/* The plain signer on one engine. It has a table of its own, so that a program that does not call
 * it does not link it. */
#ifndef FALCON_DISPATCH_PLAIN_OPS_H
#define FALCON_DISPATCH_PLAIN_OPS_H

#include "dispatch/select.h"
#include "sign/plain_request.h"

typedef struct {
    /* The sampler's seeds come from SHAKE256 of the parts, joined. */
    falcon_status (*sign)(const plain_request *request, const falcon_bytes *seed_parts,
                          size_t count, arena scratch);
} plain_ops;

DECLARE_ENGINE_TABLES(plain_ops)

#endif
