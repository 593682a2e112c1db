/* What api/ asks of the plain signer, with every argument already checked, and its workspace. */
#ifndef FALCON_SIGN_PLAIN_REQUEST_H
#define FALCON_SIGN_PLAIN_REQUEST_H

#include "sign/sizes.h"
#include "sign/trace.h"

typedef struct {
    const falcon_private_key *key; /* loaded, not expanded, and of FALCON_SCHEME_FALCON */
    falcon_format format;          /* compressed or padded */
    const uint8_t *nonce;
    falcon_bytes message;
    uint8_t *signature; /* with room for the format */
    size_t *signature_len;
    leaf_trace *trace; /* n entries, or null */
} plain_request;

/* Half a degree of slots at each of logn levels, and a slot for each of the n leaves. */
static inline size_t plain_tree_slots(unsigned logn)
{
    return (logn + 2) * DEGREE(logn) / 2;
}

/* The basis, the tree, and what Sign keeps; then t and z, and two polynomials for each level of
 * ffSampling. Making the tree takes three polynomials and three more a level, which is less. */
static inline size_t plain_blocks(unsigned logn)
{
    size_t total = 4 * fft_block(logn) + ARENA_BLOCK(SLOT_BYTES * plain_tree_slots(logn));
    total += 2 * modq_block(logn) + fft_block(logn) + ARENA_BLOCK(sizeof(shake256)) +
             ARENA_BLOCK(64) + ARENA_BLOCK(SAMPLER_BYTES) + 4 * fft_block(logn);
    for (unsigned level = 1; level <= logn; level++) {
        total += 2 * fft_block(level);
    }
    return total;
}

#endif
