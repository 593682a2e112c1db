/* The layout of private keys and of a signer. The same for every engine. */
#ifndef FALCON_SIGN_OBJECTS_H
#define FALCON_SIGN_OBJECTS_H

#include "base/arena.h"
#include "hash/checksum.h"
#include "hash/message.h"

/* The first word of a live object. Expanded keys are exported to firmware, so the top byte is a
 * version: raise it with any change to the layout, or to the meaning of a value in it. */
#define PRIVATE_KEY_TAG 0x0250FA1CU
#define SIGNER_TAG 0x0151FA1CU

#define KEY_DIGEST_BYTES 32

/* The size of a complex number, and of a leaf of the tree. */
#define SLOT_BYTES ((size_t)16)

struct falcon_private_key {
    uint32_t tag;
    uint8_t engine, scheme, logn, is_expanded;
    uint32_t complement;              /* of those four */
    uint32_t unused;                  /* so that the body is as aligned as the object */
    checksum checksum;                /* secret: of all that follows */
    uint8_t digest[KEY_DIGEST_BYTES]; /* secret: a hash of the encoded key, for hedging */
    uint8_t key_hash[KEY_HASH_BYTES]; /* of the public key; zeros unless the scheme binds it */
    uint8_t body[];
};

/* Where the parts of a key's body lie. Those of the other form are null. */
typedef struct {
    int16_t *h; /* NTT values */

    /* A loaded key. */
    int8_t *f, *g, *F, *G;

    /* An expanded key. */
    int16_t *f_ntt, *F_ntt;
    void *f_fft, *F_fft, *tree;
} key_parts;

/* The tree has n leaves, and n/2 slots of factors at each of its logn levels. */
static inline size_t tree_bytes(unsigned logn)
{
    return SLOT_BYTES * (DEGREE(logn) + DEGREE(logn) / 2 * logn);
}

static inline size_t modq_block(unsigned logn)
{
    return ARENA_BLOCK(sizeof(int16_t) * DEGREE(logn));
}

static inline size_t fft_block(unsigned logn)
{
    return ARENA_BLOCK(SLOT_BYTES * DEGREE(logn) / 2);
}

static inline size_t private_object_size(bool is_expanded, unsigned logn)
{
    size_t rest = is_expanded
                      ? 2 * modq_block(logn) + 2 * fft_block(logn) + ARENA_BLOCK(tree_bytes(logn))
                      : 4 * ARENA_BLOCK(DEGREE(logn));
    return sizeof(falcon_private_key) + modq_block(logn) + rest;
}

/* Only loading and expansion write through the result. */
static inline key_parts key_parts_of(const falcon_private_key *key)
{
    size_t n = DEGREE(key->logn);
    arena body = {(uint8_t *)key->body,
                  private_object_size(key->is_expanded, key->logn) - sizeof *key};
    key_parts parts = {.h = TAKE(&body, int16_t, n)};
    if (key->is_expanded) {
        parts.f_ntt = TAKE(&body, int16_t, n);
        parts.F_ntt = TAKE(&body, int16_t, n);
        parts.f_fft = arena_take(&body, fft_block(key->logn));
        parts.F_fft = arena_take(&body, fft_block(key->logn));
        parts.tree = arena_take(&body, tree_bytes(key->logn));
    } else {
        parts.f = TAKE(&body, int8_t, n);
        parts.g = TAKE(&body, int8_t, n);
        parts.F = TAKE(&body, int8_t, n);
        parts.G = TAKE(&body, int8_t, n);
    }
    return parts;
}

struct falcon_signer {
    uint32_t tag;
    falcon_format format; /* never the default */
    const falcon_private_key *key;
    uint8_t entropy[FALCON_ENTROPY_BYTES];
    uint8_t nonce[FALCON_NONCE_BYTES];
    message_hash hash;
};

#endif
