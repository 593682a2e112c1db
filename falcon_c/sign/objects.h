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

/* The sizes of a real, of a complex number, and of a leaf of the tree. */
#define REAL_BYTES ((size_t)8)
#define SLOT_BYTES ((size_t)16)
#define LEAF_BYTES ((size_t)16)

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
    /* A loaded key. */
    int8_t *f, *g, *F, *G;

    /* An expanded key: NTT values; the root's L10 = b / a (sign/gram.h); the left subtree's nodes;
     * and the leaves of the right subtree, then of the left (sign/tree.h). */
    int16_t *h, *values[2][2]; /* of F and of f, each mod q and mod p */
    void *b, *inverse_a, *rho, *leaves;
} key_parts;

static inline size_t modq_block(unsigned logn)
{
    return ARENA_BLOCK(sizeof(int16_t) * DEGREE(logn));
}

/* For the n/2 values of a self-adjoint polynomial, or for 2n residues. */
static inline size_t diagonal_block(unsigned logn)
{
    return ARENA_BLOCK(REAL_BYTES * DEGREE(logn) / 2);
}

static inline size_t fft_block(unsigned logn)
{
    return ARENA_BLOCK(SLOT_BYTES * DEGREE(logn) / 2);
}

/* n/4 reals at each of the logn - 1 levels below the root. */
static inline size_t rho_block(unsigned logn)
{
    return ARENA_BLOCK(REAL_BYTES * DEGREE(logn) / 4 * (logn - 1));
}

static inline size_t private_object_size(bool is_expanded, unsigned logn)
{
    size_t rest = is_expanded ? 5 * modq_block(logn) + fft_block(logn) + diagonal_block(logn) +
                                    rho_block(logn) + ARENA_BLOCK(LEAF_BYTES * DEGREE(logn))
                              : 4 * ARENA_BLOCK(DEGREE(logn));
    return sizeof(falcon_private_key) + rest;
}

/* Only loading and expansion write through the result. */
static inline key_parts key_parts_of(const falcon_private_key *key)
{
    size_t n = DEGREE(key->logn);
    arena body = {(uint8_t *)key->body,
                  private_object_size(key->is_expanded, key->logn) - sizeof *key};
    key_parts parts = {0};
    if (key->is_expanded) {
        parts.h = TAKE(&body, int16_t, n);
        for (size_t i = 0; i < 4; i++) {
            parts.values[i / 2][i % 2] = TAKE(&body, int16_t, n);
        }
        parts.b = arena_take(&body, fft_block(key->logn));
        parts.inverse_a = arena_take(&body, diagonal_block(key->logn));
        parts.rho = arena_take(&body, rho_block(key->logn));
        parts.leaves = arena_take(&body, LEAF_BYTES * n);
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
