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

/* Three polynomials in the Fourier domain. Those mod q come earlier, and take less. */
static inline size_t load_workspace(unsigned logn)
{
    return ARENA_WORKSPACE(3 * fft_block(logn));
}

/* G in the Fourier domain, and the Gram matrix's diagonal. */
static inline size_t expand_workspace(unsigned logn)
{
    return ARENA_WORKSPACE(2 * fft_block(logn));
}

static inline size_t make_public_workspace(unsigned logn)
{
    return ARENA_WORKSPACE(modq_block(logn));
}

/* A signer and a point for each message in hand; the samples, the sampler, the target and the
 * shifts for each strand of the walk; and without a stored tree, its top factor and diagonal. */
static inline size_t sign_workspace(bool is_expanded, size_t messages, unsigned logn)
{
    size_t per_message = ARENA_BLOCK(sizeof(falcon_signer)) + modq_block(logn);
    size_t per_strand = ARENA_BLOCK(2 * sizeof(int32_t) * DEGREE(logn)) +
                        ARENA_BLOCK(SAMPLER_BYTES) + ARENA_BLOCK(SLOT_BYTES * DEGREE(logn)) +
                        fft_block(logn);
    size_t strands = messages < MAX_STRANDS ? 1 : MAX_STRANDS;
    return ARENA_WORKSPACE(messages * per_message + strands * per_strand +
                           (is_expanded ? 0 : 2 * fft_block(logn)));
}

/* Enough for either form of key. */
static inline size_t sign_many_workspace(unsigned logn)
{
    return sign_workspace(false, POINT_BATCH, logn);
}

#endif
