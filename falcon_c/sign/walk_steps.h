/* The state of a walk (sign/walk.h), and the steps that it takes at a node and at a leaf.
 * Secret: everything but the shape. */
#ifndef FALCON_SIGN_WALK_STEPS_H
#define FALCON_SIGN_WALK_STEPS_H

#include "sign/sizes.h"
#include "sign/tree.h"

/* One signature's share of a walk. Each centre waits for the sample before it, so a batch takes
 * several signatures down the tree together, and the CPU works on one while another waits. */
typedef struct {
    cplx *shifted;         /* n/2 slots: what earlier samples add to the centres; then residuals */
    int16_t *coefficients; /* of w, where the target is t = w / q; then of z - t, mod p */
    void *source;          /* a sampler, or the byte_stream of SamplerZ */
} walk_strand;

typedef struct {
    walk_strand strands[MAX_STRANDS];
    size_t count; /* of strands: 1 or MAX_STRANDS */
    unsigned logn;
    bool mirrored;             /* in the root's right subtree */
    size_t level_size;         /* of the stored tree: how far a node's children lie after it */
    const sampler_width *leaf; /* the next stored leaf */
} tree_walk;

/* The loop's count is a constant, so that every compiler unrolls it. */
#define FOR_EACH_STRAND(s, walk)                                                                   \
    UNROLL                                                                                         \
    for (size_t s = 0; (s) < MAX_STRANDS; (s)++)                                                   \
        if ((s) == 0 || (walk)->count > 1)

/* In what follows, a node has the 2 half slots from `at` on, and `rho` is its own entries. */

FORCE_INLINE const real *walk_child(const tree_walk *walk, const real *rho, size_t half, bool right)
{
    return rho + walk->level_size + (right != walk->mirrored ? half / 2 : 0);
}

FORCE_INLINE void walk_split(const tree_walk *walk, size_t at, size_t half)
{
    FOR_EACH_STRAND (s, walk) {
        poly_split(walk->strands[s].shifted + at, half);
    }
}

FORCE_INLINE void walk_shift(const tree_walk *walk, size_t at, size_t half, const real *rho)
{
    FOR_EACH_STRAND (s, walk) {
        node_shift(walk->strands[s].shifted + at, rho, half, walk->mirrored);
    }
}

FORCE_INLINE void walk_merge(const tree_walk *walk, size_t at, size_t half, const real *rho)
{
    FOR_EACH_STRAND (s, walk) {
        node_merge(walk->strands[s].shifted + at, rho, half, walk->mirrored);
    }
}

/* A leaf samples two coefficients: the one at `first`, and the one n/2 after it. These are its
 * centres. */
FORCE_INLINE void walk_centres(cplx *shifted, const int16_t *first, unsigned logn)
{
    slot_add_scaled(shifted, first[0], first[FFT_SLOTS(logn)], inverse_q);
}

/* The samples of a short signature are below ||s|| ||(F, G)|| / q < 2^12, so 16 bits hold this. */
FORCE_INLINE void walk_record(int16_t *first, const int32_t samples[2], unsigned logn)
{
    first[0] = (int16_t)(samples[0] - MODP_OVER_Q * first[0]);
    first[FFT_SLOTS(logn)] = (int16_t)(samples[1] - MODP_OVER_Q * first[FFT_SLOTS(logn)]);
}

/* Samples coefficients i and i + n/2, whose slot is `at`, and leaves their residuals there. */
FORCE_INLINE void walk_leaf(tree_walk *walk, size_t at, size_t i)
{
    const sampler_width *width = walk->leaf++;
    FOR_EACH_STRAND (s, walk) {
        const walk_strand *strand = &walk->strands[s];
        int32_t samples[2];
        walk_centres(strand->shifted + at, strand->coefficients + i, walk->logn);
        sampler_draw_pair(strand->source, strand->shifted + at, width, samples);
        walk_record(strand->coefficients + i, samples, walk->logn);
    }
}

#endif
