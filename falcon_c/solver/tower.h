/* NTRUSolve's tower of field norms of f and g: level d + 1 is N(x^2) = a(x) a(-x) of level d, down
 * to the resultants with x^n + 1 at depth logn. Constant-time.
 *
 * Levels are asked for from the deepest up. The tower saves as many as its memory holds, and
 * descends again from the top for the others. */
#ifndef FALCON_SOLVER_TOWER_H
#define FALCON_SOLVER_TOWER_H

#include "bignum/narrow.h"
#include "bignum/product.h"
#include "solver/plan.h"

typedef struct {
    const ntru_plan *plan;
    const int8_t *f, *g;
    arena memory;
    unsigned first_saved, end_saved; /* these depths lie in order at the start of the memory */
} ntru_tower;

typedef struct {
    wide_poly f, g;
    arena scratch; /* the memory after this level */
} tower_level;

FORCE_INLINE ntru_tower tower_over(const ntru_plan *plan, const int8_t *f, const int8_t *g,
                                   arena memory)
{
    return (ntru_tower){plan, f, g, memory, 0, 0};
}

static inline size_t tower_limbs(const ntru_plan *plan, unsigned depth)
{
    return depth < 2 ? 1 : limbs_for(plan->bits[depth]);
}

static inline size_t tower_level_bytes(const ntru_plan *plan, unsigned depth)
{
    return 2 * wide_block(plan->logn - depth, tower_limbs(plan, depth));
}

static inline void tower_place(tower_level *level, const ntru_plan *plan, unsigned depth, arena at)
{
    level->f = wide_take(&at, plan->logn - depth, tower_limbs(plan, depth));
    level->g = wide_take(&at, plan->logn - depth, tower_limbs(plan, depth));
    level->scratch = at;
}

/* Depth 0 or 1, straight from the small polynomial. */
static inline void tower_start(wide_poly out, const int8_t *a, unsigned logn, arena scratch)
{
    wide_poly whole = wide_take(&scratch, logn, 1);
    narrow_from_int8(whole.words, a, logn);
    if (out.logn < logn) {
        narrow_norm(whole.words, logn);
    }
    memcpy(out.words, whole.words, sizeof(int32_t) << out.logn);
}

static inline uint32_t tower_norm(wide_poly out, wide_poly a, arena scratch)
{
    return wide_multiply(&(wide_product){.out = out, .a = a, .b = a, .shape = PRODUCT_NORM},
                         scratch);
}

/* The shallowest depth from which all levels down to this one can be saved. */
static inline unsigned tower_first_to_save(const ntru_tower *tower, unsigned depth, size_t reserve)
{
    const ntru_plan *plan = tower->plan;
    size_t bytes = tower_level_bytes(plan, depth);
    for (; depth > 1; depth--) {
        size_t norm_scratch = product_scratch(plan->logn - depth + 1, tower_limbs(plan, depth - 1));
        reserve = larger_size(reserve, norm_scratch);
        bytes += tower_level_bytes(plan, depth - 1);
        if (bytes + reserve > tower->memory.left) {
            break;
        }
    }
    return depth;
}

NO_INLINE uint32_t tower_descend(ntru_tower *tower, unsigned target, size_t reserve)
{
    const ntru_plan *plan = tower->plan;
    unsigned depth = target > 0;
    tower->first_saved = tower_first_to_save(tower, target, reserve);
    tower_level level, next;
    tower_place(&level, plan, depth, tower->memory);
    tower_start(level.f, tower->f, plan->logn, level.scratch);
    tower_start(level.g, tower->g, plan->logn, level.scratch);
    uint32_t fits = UINT32_MAX;
    while (depth++ < target) {
        tower_place(&next, plan, depth, level.scratch);
        fits &= tower_norm(next.f, level.f, next.scratch);
        fits &= tower_norm(next.g, level.g, next.scratch);
        if (depth > tower->first_saved) {
            level = next;
        } else {
            tower_place(&level, plan, depth, tower->memory);
            wide_move(level.f.words, next.f);
            wide_move(level.g.words, next.g);
        }
    }
    tower->end_saved = target + 1;
    return fits;
}

static inline void tower_find(tower_level *level, const ntru_tower *tower, unsigned depth)
{
    tower_place(level, tower->plan, tower->first_saved, tower->memory);
    for (unsigned saved = tower->first_saved + 1; saved <= depth; saved++) {
        tower_place(level, tower->plan, saved, level->scratch);
    }
}

/* Gives a level with `reserve` bytes of scratch or more, and forgets the deeper ones.
 * Returns the mask of "the levels that had to be computed are within the plan's bounds". */
static inline uint32_t tower_get(tower_level *level, ntru_tower *tower, unsigned depth,
                                 size_t reserve)
{
    if (tower->first_saved <= depth && depth < tower->end_saved) {
        tower->end_saved = depth + 1;
        tower_find(level, tower, depth);
        if (level->scratch.left >= reserve) {
            return UINT32_MAX;
        }
    }
    uint32_t fits = tower_descend(tower, depth, reserve);
    tower_find(level, tower, depth);
    return fits;
}

#endif
