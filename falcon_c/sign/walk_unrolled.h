/* The three lowest levels of the walk, written out. They take the steps of sign/walk.h and give the
 * same bits. Here every size is a constant, so hardware doubles can stay in registers. */
#ifndef FALCON_SIGN_WALK_UNROLLED_H
#define FALCON_SIGN_WALK_UNROLLED_H

#include "sign/walk_steps.h"

#define UNROLLED_SLOTS 8

/* `i` is the coefficient of the first slot. That of the second is n/4 further on. */
FORCE_INLINE void walk_2_slots(tree_walk *walk, size_t at, size_t i, const real *rho)
{
    walk_split(walk, at, 1);
    walk_leaf(walk, at + 1, i + DEGREE(walk->logn) / 4);
    walk_shift(walk, at, 1, rho);
    walk_leaf(walk, at, i);
    walk_merge(walk, at, 1, rho);
}

/* On copies of the walk and of its slots, which the compiler can see whole. */
FORCE_INLINE void walk_4_slots_of(tree_walk *walk, size_t at, const real *rho, size_t count)
{
    cplx shifted[MAX_STRANDS][4];
    tree_walk part = *walk;
    part.count = count;
    FOR_EACH_STRAND (s, &part) {
        poly_copy(shifted[s], walk->strands[s].shifted + at, 4);
        part.strands[s].shifted = shifted[s];
    }
    size_t i = fft_reversed(at, part.logn);
    walk_split(&part, 0, 2);
    walk_2_slots(&part, 2, i + DEGREE(part.logn) / 8, walk_child(&part, rho, 2, true));
    walk_shift(&part, 0, 2, rho);
    walk_2_slots(&part, 0, i, walk_child(&part, rho, 2, false));
    walk_merge(&part, 0, 2, rho);
    FOR_EACH_STRAND (s, &part) {
        poly_copy(walk->strands[s].shifted + at, shifted[s], 4);
    }
    walk->leaf = part.leaf;
}

NO_INLINE void walk_4_slots(tree_walk *walk, size_t at, const real *rho)
{
    if (MAX_STRANDS > 1 && walk->count > 1) {
        walk_4_slots_of(walk, at, rho, MAX_STRANDS);
    } else {
        walk_4_slots_of(walk, at, rho, 1);
        /* A lone strand leaves the CPU idle enough for other work. */
        sampler_work_ahead(walk->strands->source);
    }
}

FORCE_INLINE void walk_unrolled(tree_walk *walk, size_t at, const real *rho)
{
    walk_split(walk, at, 4);
    walk_4_slots(walk, at + 4, walk_child(walk, rho, 4, true));
    walk_shift(walk, at, 4, rho);
    walk_4_slots(walk, at, walk_child(walk, rho, 4, false));
    walk_merge(walk, at, 4, rho);
}

#endif
