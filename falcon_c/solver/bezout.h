/* The bottom of the tower: for integers f and g, the fraction F/f mod 1 that all solutions of
 * fG - gF = q share. Constant-time.
 *
 * After N division steps, the cofactor c of g has c g = +-2^N mod f. If w = -c/f mod 2^N, then
 * (c + w f) / 2^N is +-1/g mod f, and w / 2^N is its ratio to f with an error near 1/(f g). So the
 * digits of the fraction come from the low end, and nothing is ever normalised or compared.
 * Dividing g by a power of two mod f beforehand adds that many bits of precision. */
#ifndef FALCON_SOLVER_BEZOUT_H
#define FALCON_SOLVER_BEZOUT_H

#include "bignum/divsteps.h"
#include "solver/plan.h"

/* Lengths in limbs; a batch of steps counts as one. */
typedef struct {
    size_t operand, least, batches, extra_precision;
} bezout_lengths;

/* Random operands of B bits take 2.019 B steps, with a standard deviation of sqrt(B) / 4. The
 * allowance exceeds that by eight deviations for every B. A plan with no least size assumes
 * nothing: its operands may take up to 3 B steps, and lose all their bits in the last B of them.
 * The extra precision covers the gap between the sizes of f and g, the factor q, and the bits that
 * the top of the tower needs. */
static inline bezout_lengths bezout_lengths_of(const ntru_plan *plan)
{
    size_t bits = plan->bits[plan->logn];
    size_t steps = plan->least_resultant_bits == 0 ? 4 * bits : 2 * bits + bits / 32;
    return (bezout_lengths){.operand = limbs_for(bits),
                            .least = whole_limbs(plan->least_resultant_bits),
                            .batches = limbs_for(steps + 80),
                            .extra_precision = limbs_for(bits - plan->least_resultant_bits) + 4};
}

/* The operands lose half a bit a step, and the cofactors gain the other half. */
FORCE_INLINE size_t bezout_operand_limbs(const bezout_lengths *lengths, size_t batches_done)
{
    return smaller_size(lengths->operand, (lengths->batches - batches_done) / 2 + 2);
}

FORCE_INLINE size_t bezout_cofactor_limbs(const bezout_lengths *lengths, size_t batches_done)
{
    return smaller_size(batches_done + 1,
                        (lengths->batches + batches_done) / 2 + 4 - lengths->least);
}

static inline size_t bezout_padded_block(size_t limbs)
{
    return wide_block(0, 1 + limbs + GCD_PADDING);
}

static inline int32_t *bezout_take_zero(arena *from, size_t limbs)
{
    size_t bytes = bezout_padded_block(limbs);
    return (int32_t *)memset(arena_take(from, bytes), 0, bytes) + 1;
}

static inline size_t bezout_scratch(const ntru_plan *plan)
{
    bezout_lengths lengths = bezout_lengths_of(plan);
    size_t cofactor = bezout_padded_block(bezout_cofactor_limbs(&lengths, lengths.batches));
    size_t gcd = cofactor + bezout_padded_block(lengths.operand) +
                 bezout_padded_block(lengths.extra_precision + lengths.operand);
    size_t digits = wide_block(0, lengths.batches + lengths.extra_precision);
    return wide_block(0, lengths.operand) + cofactor + larger_size(gcd, digits);
}

/* Hensel's division by an odd f, given with its limbs reversed. Writes the `digits` limbs of
 * w = -x/f mod 2^(LIMB_BITS digits), then `remainder` limbs of (x + w f) / 2^(LIMB_BITS digits). */
NO_INLINE void hensel_divide(int32_t *out, size_t digits, size_t remainder, wide_poly x,
                             wide_poly reversed_f)
{
    size_t top = reversed_f.limbs - 1U;
    int32_t low = reversed_f.words[top];
    uint32_t inverse = (uint32_t)low; /* right to 3 bits, which each round doubles */
    for (unsigned round = 0; round < 4; round++) {
        inverse *= 2 - inverse * (uint32_t)low;
    }
    int64_t sum = 0;
    for (size_t column = 0; column < digits + remainder; column++) {
        size_t first = larger_size(column, top) - top, end = smaller_size(column, digits);
        sum += column < x.limbs ? x.words[column] : 0;
        sum += limbs_dot(out + first, reversed_f.words + (top + first - column), end - first);
        if (column < digits) {
            out[column] = limb_of(0U - (uint32_t)sum * inverse);
            sum = (sum + (int64_t)out[column] * low) >> LIMB_BITS;
        } else {
            out[column] = limb_split(&sum);
        }
    }
}

/* Takes x to +-gcd(x, y) and y to 0, while the cofactors follow without being halved. Gives x's
 * cofactor the sign of x, and returns the mask of "the gcd is 1". */
NO_INLINE uint32_t bezout_run(int32_t *x, int32_t *y, int32_t *x_cofactor, int32_t *y_cofactor,
                              const bezout_lengths *lengths)
{
    gcd_matrix matrix;
    uint32_t state = DIVSTEPS_START;
    for (size_t done = 0; done < lengths->batches; done++) {
        state = gcd_divsteps(&matrix, state, (uint32_t)x[0], (uint32_t)y[0]);
        gcd_combine(x, y, bezout_operand_limbs(lengths, done), 1, &matrix);
        gcd_combine(x_cofactor, y_cofactor, bezout_cofactor_limbs(lengths, done), 0, &matrix);
    }
    wipe(&matrix, sizeof matrix);
    uint32_t negative = ct_sign32((uint32_t)x[0]);
    for (size_t i = 0; i < bezout_cofactor_limbs(lengths, lengths->batches); i++) {
        x_cofactor[i] = (int32_t)(((uint32_t)x_cofactor[i] ^ negative) - negative);
    }
    uint32_t rest = ((uint32_t)x[0] ^ (negative | 1)) | (uint32_t)y[0];
    for (size_t i = 1; i < lengths->operand; i++) {
        rest |= (uint32_t)(x[i] | y[i]);
    }
    return ~ct_nonzero32(rest);
}

/* Writes the leading limbs of the fraction, centred. Returns the mask of "f and g are coprime".
 * Requires: f is odd; at most limbs_for(2 bits) + 4 limbs in out; bezout_scratch(). */
NO_INLINE uint32_t bezout_fraction(wide_poly out, wide_poly f, wide_poly g, int32_t q,
                                   const ntru_plan *plan, arena scratch)
{
    bezout_lengths lengths = bezout_lengths_of(plan);
    wide_poly reversed_f = wide_take(&scratch, 0, lengths.operand);
    for (size_t i = 0; i < lengths.operand; i++) {
        reversed_f.words[i] = f.words[lengths.operand - 1 - i];
    }
    size_t cofactor_limbs = bezout_cofactor_limbs(&lengths, lengths.batches);
    wide_poly cofactor = {bezout_take_zero(&scratch, cofactor_limbs), 0, (uint16_t)cofactor_limbs};

    arena gcd = scratch;
    int32_t *y_cofactor = bezout_take_zero(&gcd, cofactor_limbs);
    int32_t *x = wide_move(bezout_take_zero(&gcd, lengths.operand), f).words;
    int32_t *halved = bezout_take_zero(&gcd, lengths.extra_precision + lengths.operand);
    hensel_divide(halved, lengths.extra_precision, lengths.operand, g, reversed_f);
    y_cofactor[0] = -q;
    uint32_t coprime =
        bezout_run(x, halved + lengths.extra_precision, cofactor.words, y_cofactor, &lengths);

    wide_poly digits = wide_take(&scratch, 0, lengths.batches + lengths.extra_precision);
    hensel_divide(digits.words, digits.limbs, 0, cofactor, reversed_f);
    memcpy(out.words, digits.words + (digits.limbs - out.limbs), out.limbs * sizeof(int32_t));
    return coprime;
}

#endif
