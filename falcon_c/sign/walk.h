/* Fast Fourier sampling: a walk over the Falcon tree that draws integer polynomials (z0, z1) close
 * to the target (t0, t1). At each node:
 *
 *     draw z1 near t1;  shift = (t1 - z1) * adjoint(factor);  draw z0 near t0 + shift.
 *
 * A step replaces its part of the target by the residual t - z, which is all that its parent needs.
 * So the walk works in place, and merges small values. The samples themselves go straight out as
 * integers. Whether nodes are read from a stored tree or made on the way changes no bit.
 *
 * Each centre waits for the sample before it. So one walk can carry several signatures of a key,
 * its strands, which share only the tree: the CPU works on one while another waits.
 * Secret: everything but the shape. */
#ifndef FALCON_SIGN_WALK_H
#define FALCON_SIGN_WALK_H

#include "sampler/sampler_z.h"
#include "sign/sizes.h"
#include "sign/trace.h"
#include "sign/tree.h"

typedef struct {
    cplx *target;     /* t0 then t1, n/2 slots each; `at` below is an index into it */
    cplx *shifts;     /* n/2 slots: the node whose halves have h slots uses [h, 2h) */
    int32_t *samples; /* the coefficients of z0, then of z1 */
    sampler *source;
} walk_strand;

typedef struct {
    walk_strand strands[MAX_STRANDS];
    size_t count;      /* of strands: 1 or MAX_STRANDS */
    const cplx *tree;  /* the next stored node; or null, and then... */
    real *diagonal;    /* ...the tree's entries, indexed as the target */
    leaf_trace *trace; /* of the first strand; usually null */
    unsigned logn;
    bool uses_sampler_z; /* one strand, whose source is a byte_stream */
    bool is_part;        /* of a larger walk, which needs the last residual too */
} tree_walk;

/* The loop's count is a constant, so that every compiler unrolls it. */
#define FOR_EACH_STRAND(s, walk)                                                                   \
    UNROLL                                                                                         \
    for (size_t s = 0; (s) < MAX_STRANDS; (s)++)                                                   \
        if ((s) == 0 || (walk)->count > 1)

FORCE_INLINE const cplx *walk_stored(tree_walk *walk, size_t slots)
{
    walk->tree += slots;
    return walk->tree - slots;
}

/* The factor borrows the shifts that are written last. */
NO_INLINE const cplx *walk_make_factor(const tree_walk *walk, size_t at, size_t half)
{
    cplx *factor = walk->strands[walk->count - 1].shifts + half;
    poly_split_ldl(factor, walk->diagonal + at, half);
    return factor;
}

/* The first of the coefficients that the slots from `at` on stand for. */
FORCE_INLINE size_t walk_coefficient(const tree_walk *walk, size_t at)
{
    size_t slots = FFT_SLOTS(walk->logn);
    return 2 * (at & slots) + fft_reversed(at & (slots - 1), walk->logn);
}

FORCE_INLINE void walk_draw(const tree_walk *walk, size_t at, const sampler_width *width)
{
    FOR_EACH_STRAND (s, walk) {
        const walk_strand *strand = &walk->strands[s];
        int32_t pair[2], *z = strand->samples + walk_coefficient(walk, at);
        sampler_draw_pair(strand->source, strand->target + at, width, pair);
        z[0] = pair[0];
        z[FFT_SLOTS(walk->logn)] = pair[1];
    }
}

/* A leaf that is made on the way, or traced, or both. */
NO_INLINE void walk_general_leaf(tree_walk *walk, size_t at, size_t slots)
{
    sampler_width width = walk->tree != NULL ? *(const sampler_width *)walk_stored(walk, slots)
                                             : tree_leaf(walk->diagonal[at], walk->logn);
    cplx centre = walk->strands->target[at];
    if (walk->uses_sampler_z) {
        byte_stream *stream = (byte_stream *)walk->strands->source;
        int32_t *z = walk->strands->samples + walk_coefficient(walk, at);
        z[0] = sampler_z(stream, centre.re, width.inverse_sigma, walk->logn);
        z[FFT_SLOTS(walk->logn)] = sampler_z(stream, centre.im, width.inverse_sigma, walk->logn);
        walk->strands->target[at] =
            cplx_sub(centre, cplx_from_ints(z[0], z[FFT_SLOTS(walk->logn)]));
    } else {
        walk_draw(walk, at, &width);
    }
    if (walk->trace != NULL) {
        cplx drawn = cplx_sub(centre, walk->strands->target[at]);
        *walk->trace++ =
            (leaf_trace){{real_bits(centre.re), real_bits(centre.im)},
                         real_bits(width.inverse_sigma),
                         {(int32_t)real_round(drawn.re), (int32_t)real_round(drawn.im)}};
    }
}

/* Each of these samples `slots` slots of the target, starting at `at`. */
typedef void walk_step(tree_walk *walk, size_t at, size_t slots);

FORCE_INLINE void walk_halves(tree_walk *walk, size_t at, size_t half, const cplx *factor,
                              size_t shift_at, walk_step *child)
{
    child(walk, at + half, half);
    FOR_EACH_STRAND (s, walk) {
        cplx *t0 = walk->strands[s].target + at, *shift = walk->strands[s].shifts + shift_at;
        poly_add_product(t0, shift, t0 + half, factor, half);
    }
    child(walk, at, half);
}

FORCE_INLINE void walk_node(tree_walk *walk, size_t at, size_t half, const cplx *factor,
                            walk_step *child)
{
    FOR_EACH_STRAND (s, walk) {
        poly_split(walk->strands[s].target + at, half);
    }
    walk_halves(walk, at, half, factor, half, child);
    if (at != 0 || walk->is_part) { /* otherwise the last sample is drawn */
        FOR_EACH_STRAND (s, walk) {
            poly_sub(walk->strands[s].target + at, walk->strands[s].shifts + half, half);
            poly_merge(walk->strands[s].target + at, half);
        }
    }
}

FORCE_INLINE void walk_stored_leaf(tree_walk *walk, size_t at, size_t slots)
{
    walk_draw(walk, at, (const sampler_width *)walk_stored(walk, slots));
}

FORCE_INLINE void walk_stored_2_slots(tree_walk *walk, size_t at, size_t slots)
{
    walk_node(walk, at, slots / 2, walk_stored(walk, slots / 2), walk_stored_leaf);
}

/* The lowest levels of a stored tree are a walk of their own, at degree 8. There every index is a
 * constant, so the compiler can keep the values in registers. */
FORCE_INLINE void walk_lowest_levels(tree_walk *walk, size_t at, size_t count)
{
    cplx target[MAX_STRANDS][4], shifts[MAX_STRANDS][4];
    int32_t samples[MAX_STRANDS][8];
    tree_walk part = {.count = count, .tree = walk->tree, .logn = 3, .is_part = true};
    FOR_EACH_STRAND (s, &part) {
        part.strands[s] = (walk_strand){target[s], shifts[s], samples[s], walk->strands[s].source};
        poly_copy(target[s], walk->strands[s].target + at, 4);
    }
    walk_node(&part, 0, 2, walk_stored(&part, 2), walk_stored_2_slots);
    walk->tree = part.tree;

    size_t first = walk_coefficient(walk, at), stride = DEGREE(walk->logn) / 8;
    FOR_EACH_STRAND (s, &part) {
        poly_copy(walk->strands[s].target + at, target[s], 4);
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            walk->strands[s].samples[first + i * stride] = samples[s][i];
        }
    }
}

NO_INLINE void walk_stored_4_slots(tree_walk *walk, size_t at, size_t slots)
{
    (void)slots;
    if (MAX_STRANDS > 1 && walk->count > 1) {
        walk_lowest_levels(walk, at, MAX_STRANDS);
    } else {
        walk_lowest_levels(walk, at, 1);
        /* A lone strand leaves the CPU idle enough for other work. */
        sampler_work_ahead(walk->strands->source);
    }
}

FORCE_INLINE void walk_general_node(tree_walk *walk, size_t at, size_t half, walk_step *child)
{
    const cplx *factor =
        LIKELY(walk->tree != NULL) ? walk_stored(walk, half) : walk_make_factor(walk, at, half);
    walk_node(walk, at, half, factor, child);
}

static inline void walk_any(tree_walk *walk, size_t at, size_t slots)
{
    if (slots == 8 && LIKELY(walk->tree != NULL && !walk->uses_sampler_z && walk->trace == NULL)) {
        walk_node(walk, at, 4, walk_stored(walk, 4), walk_stored_4_slots);
    } else if (slots > 2) {
        walk_general_node(walk, at, slots / 2, walk_any);
    } else if (slots == 2) { /* named, so that the kernels' loops vanish */
        walk_general_node(walk, at, 1, walk_general_leaf);
    } else {
        walk_general_leaf(walk, at, 1);
    }
}

static inline void walk_from_root(tree_walk *walk, const cplx *factor)
{
    walk_halves(walk, 0, FFT_SLOTS(walk->logn), factor, 0, walk_any);
}

#endif
