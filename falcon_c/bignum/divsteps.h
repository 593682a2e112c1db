/* The kernels of the binary GCD: Bernstein and Yang's division steps ("Fast constant-time gcd
 * computation and modular inversion"), with delta starting at 1/2. Constant-time. */
#ifndef FALCON_BIGNUM_DIVSTEPS_H
#define FALCON_BIGNUM_DIVSTEPS_H

#include "base/kernels.h"
#include "bignum/wide.h"

/* Maps (x, y) to (xx x + xy y, yx x + yy y). A row's magnitudes add up to 2^LIMB_BITS at most. */
typedef struct {
    int32_t xx, xy, yx, yy;
} gcd_matrix;

#define DIVSTEPS_START UINT32_MAX

/* Runs LIMB_BITS steps, which only the low limbs of an odd x and of y decide. A step halves y,
 * after adding x to an odd y or, if also delta > 0, after replacing (x, y) by (y, y - x). The
 * matrix gives the new pair times 2^LIMB_BITS. Takes and returns the state, which is -delta - 1/2.
 */
static inline uint32_t gcd_divsteps_portable(gcd_matrix *matrix, uint32_t state, uint32_t x,
                                             uint32_t y)
{
    uint64_t x_row = 1, y_row = (uint64_t)1 << 32; /* two entries to a word */
    for (unsigned step = 0; step < LIMB_BITS; step++) {
        uint64_t positive = (uint64_t)(int32_t)ct_sign32(state);
        uint64_t odd = (uint64_t)(int32_t)ct_opaque32(0U - (y & 1)), swap = positive & odd;
        uint32_t addend = (x ^ (uint32_t)positive) - (uint32_t)positive;
        uint64_t row_addend = (x_row ^ positive) - positive;
        x = ct_select32((uint32_t)swap, y, x);
        x_row = ct_select64(swap, y_row, x_row) << 1;
        y = (y + (addend & (uint32_t)odd)) >> 1;
        y_row += row_addend & odd;
        state = (state ^ (uint32_t)swap) - 1;
    }
    const uint64_t borrow = (uint64_t)1 << 31;
    *matrix = (gcd_matrix){(int32_t)x_row, (int32_t)((x_row + borrow) >> 32), (int32_t)y_row,
                           (int32_t)((y_row + borrow) >> 32)};
    return state;
}

/* Zero limbs that must follow the operands of gcd_combine, for kernels that work on whole vectors.
 * One word before them must exist too. */
#define GCD_PADDING 8

/* Applies the matrix in place, giving limbs + 1 limbs. With dropped = 1 the results are multiples
 * of 2^LIMB_BITS and are divided by it. A kernel may stop carries after one limb: a limb then
 * exceeds 2^25 by its neighbour's carry, which is small unless a row of the matrix is near its
 * bound. */
static inline void gcd_combine_portable(int32_t *x, int32_t *y, size_t limbs, size_t dropped,
                                        const gcd_matrix *matrix)
{
    const gcd_matrix m = *matrix;
    int32_t *new_x = x - dropped, *new_y = y - dropped;
    int64_t x_sum = 0, y_sum = 0;
    for (size_t i = 0; i < limbs; i++) {
        x_sum += (int64_t)m.xx * x[i] + (int64_t)m.xy * y[i];
        y_sum += (int64_t)m.yx * x[i] + (int64_t)m.yy * y[i];
        new_x[i] = limb_split(&x_sum);
        new_y[i] = limb_split(&y_sum);
    }
    new_x[limbs] = (int32_t)x_sum;
    new_y[limbs] = (int32_t)y_sum;
}

#include BIGNUM_DIVSTEPS_KERNELS

#endif
