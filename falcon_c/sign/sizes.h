/* The workspaces of private-key operations. The same for every engine. */
#ifndef FALCON_SIGN_SIZES_H
#define FALCON_SIGN_SIZES_H

#include "hash/point.h"
#include "sampler/sizes.h"
#include "sign/objects.h"

/* An attempt fails about one time in three at degree 2, and far more rarely at a secure degree.
 * So a sound key never reaches the limit. */
#define SIGN_MAX_ATTEMPTS 128

/* How many signatures of a batch share a walk. On x86-64, four are no faster than two. Other
 * builds keep one: the gain is unmeasured there, and a microcontroller lacks the memory. */
#define MAX_STRANDS (TRAIT_AMPLE_MEMORY ? 2 : 1)

/* Without a stored tree, subtrees of this many slots are made at once, which fills a vector's
 * lanes. One holds its leaves and its levels. */
#define TWIG_LEVELS (TRAIT_VECTOR_KERNELS ? 5 : 0)
#define TWIG_SLOTS DEGREE(TWIG_LEVELS)
#define TWIG_BYTES (LEAF_BYTES * TWIG_SLOTS + REAL_BYTES / 2 * TWIG_SLOTS * TWIG_LEVELS)

/* Room for n wide integers, or for two polynomials mod q. Those differ at the least degrees. */
static inline size_t gram_scratch(unsigned logn)
{
    return 2 * modq_block(logn);
}

/* h, a sum of products and two factors. The values of a come later, and take no more. */
static inline size_t load_workspace(unsigned logn)
{
    return ARENA_WORKSPACE(modq_block(logn) + 3 * exact_block(logn));
}

static inline size_t expand_workspace(unsigned logn)
{
    return ARENA_WORKSPACE(exact_block(logn) + gram_scratch(logn));
}

static inline size_t make_public_workspace(unsigned logn)
{
    return ARENA_WORKSPACE(2 * modq_block(logn));
}

/* A signer and a point for each message in hand, and the rest of an attempt_draw for each strand.
 * After them come, one at a time: the hashes on their way to points; the walk; and s2. */
static inline size_t sign_workspace(bool is_expanded, size_t messages, unsigned logn)
{
    size_t strands = messages < MAX_STRANDS ? 1 : MAX_STRANDS;
    size_t held = messages * (ARENA_BLOCK(sizeof(falcon_signer)) + modq_block(logn)) +
                  strands * (is_expanded ? 4 : 1) * modq_block(logn);
    size_t walking = strands * (ARENA_BLOCK(SAMPLER_BYTES) + fft_block(logn));
    size_t concluding = modq_block(logn) + 2 * exact_block(logn) + gram_scratch(logn);
    if (!is_expanded) {
        walking += 2 * exact_block(logn) + ARENA_BLOCK(TWIG_BYTES);
        concluding += modq_block(logn);
    }
    size_t hashing = 2 * modq_block(logn) + ARENA_BLOCK(messages * sizeof(shake256));
    return ARENA_WORKSPACE(held + larger_size(hashing, larger_size(walking, concluding)));
}

/* Enough for either form of key. */
static inline size_t sign_many_workspace(unsigned logn)
{
    return larger_size(sign_workspace(false, POINT_BATCH, logn),
                       sign_workspace(true, POINT_BATCH, logn));
}

#endif
