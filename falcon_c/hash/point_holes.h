/* Closing, in constant time, the holes that dropped words leave among a point's coefficients.
 * A slot holds a coefficient, or -1 for a hole. */
#ifndef FALCON_HASH_POINT_HOLES_H
#define FALCON_HASH_POINT_HOLES_H

#include "base/ct.h"
#include "base/kernels.h"
#include "base/scheme.h"

#define POINT_SPILL 72 /* slots beyond the point's own, at a time; this bounds the stack */

/* Moves the coefficients of head || spill to the front, in order, across at most max_holes holes.
 * Each must travel as far as there are holes before it. A pass serves one bit of that distance,
 * lowest first, and in that order no coefficient lands on another.
 * Requires: head_len <= 1024, spill_len <= POINT_SPILL. */
static inline void point_close_holes_portable(int16_t *head, size_t head_len, int16_t *spill,
                                              size_t spill_len, size_t max_holes)
{
    /*@ loop unroll 10; */
    for (unsigned bit = 0; (size_t)1 << bit <= max_holes; bit++) {
        size_t step = (size_t)1 << bit;
        uint32_t holes = 0;
        for (size_t i = 0; i < head_len + spill_len; i++) {
            int16_t *from = i < head_len ? head + i : spill + (i - head_len);
            uint32_t slot = (uint32_t)*from;
            if (i >= step) {
                int16_t *to =
                    i - step < head_len ? head + (i - step) : spill + (i - step - head_len);
                uint32_t moves = ct_sign32(holes << (31 - bit) & ~slot);
                *to = (int16_t)ct_select32(moves, slot, (uint32_t)*to);
                *from = (int16_t)(slot | moves);
            }
            holes += slot >> 31;
        }
    }
}

#include HASH_POINT_HOLES_KERNELS

#endif
