/* The checksum that a private key holds of itself. For use between secret_call_begin and _end. */
#ifndef FALCON_API_KEY_CHECKSUM_H
#define FALCON_API_KEY_CHECKSUM_H

#include "api/secrets.h"

/* Covers the rest of the object as bytes, whatever its layout. */
static inline checksum key_checksum(const sign_ops *ops, const falcon_private_key *key)
{
    const size_t skipped = offsetof(falcon_private_key, checksum) + sizeof key->checksum;
    const checksum of_header = {.sum = key->complement, .weighted = key->unused};
    return ops->checksum(of_header, (const uint8_t *)key + skipped,
                         private_key_region(key).len - skipped);
}

/* Makes a key whose other fields are complete into a live object. */
static inline void key_seal(const sign_ops *ops, falcon_private_key *key)
{
    key->complement = private_key_complement(key);
    key->checksum = key_checksum(ops, key);
    key->tag = PRIVATE_KEY_TAG;
}

static inline bool key_is_intact(const sign_ops *ops, const falcon_private_key *key)
{
    checksum found = key_checksum(ops, key);
    uint64_t difference =
        (found.sum ^ key->checksum.sum) | (found.weighted ^ key->checksum.weighted);
    wipe(&found, sizeof found);
    /* Public: the caller is told, and every undamaged key gives the same answer. */
    return !ct_declassify((uint32_t)ct_nonzero64(difference));
}

#endif
