/* Key generation on one engine. Arguments have been checked. There is a table for each entry point,
 * so that a program that only calls falcon_keygen links no floating point. */
#ifndef FALCON_DISPATCH_KEYGEN_OPS_H
#define FALCON_DISPATCH_KEYGEN_OPS_H

#include "base/arena.h"
#include "dispatch/select.h"

typedef struct {
    falcon_status (*generate)(uint8_t *private_key, uint8_t *public_key, falcon_scheme scheme,
                              unsigned logn, const falcon_generator *generator, arena memory);
} keygen_ops;
DECLARE_ENGINE_TABLES(keygen_ops)

typedef struct {
    falcon_status (*from_seed)(uint8_t *private_key, uint8_t *public_key, unsigned logn,
                               const uint8_t *seed, size_t seed_len, arena memory);
} from_seed_ops;
DECLARE_ENGINE_TABLES(from_seed_ops)

#endif
