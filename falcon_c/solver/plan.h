/* What the NTRU solver is told, and what it and the filters answer. */
#ifndef FALCON_SOLVER_PLAN_H
#define FALCON_SOLVER_PLAN_H

#include "base/ct.h"
#include "base/scheme.h"
#include "bignum/small.h"

/* Public bounds, which fix every length and loop count. Inputs beyond them are refused. */
typedef struct {
    unsigned logn;
    int32_t q;         /* 1 to 2^24 */
    int32_t limit;     /* the largest magnitude in F and G, at most INT16_MAX */
    unsigned headroom; /* with 0, the fixed-point formats suit ||f||^2 + ||g||^2 up to 2^15;
                          each unit allows four times more */
    unsigned least_resultant_bits; /* the resultants have at least this many; see bezout.h for 0 */
    const uint16_t *bits; /* by depth, the most bits in a coefficient; at most 25 at depth 1 */
} ntru_plan;

typedef struct {
    int8_t *f, *g;
    int16_t *F, *G;
} ntru_basis;

/* The fate of a candidate (f, g), in the order of the tests. */
typedef enum {
    NTRU_ACCEPTED,
    NTRU_NO_RANDOMNESS,
    NTRU_BAD_COEFFICIENTS, /* an even sum, or too wide for the encoding */
    NTRU_BAD_NORM,
    NTRU_LEAKY_LEAF,
    NTRU_BAD_DUAL_NORM,
    NTRU_NOT_INVERTIBLE,
    NTRU_TOWER_TOO_LARGE, /* from here on, the solver has been called */
    NTRU_COMMON_FACTOR,
    NTRU_SOLUTION_TOO_LARGE,
    NTRU_WRONG_SOLUTION,
    NTRU_REFERENCE_GIVES_UP,
    NTRU_BAD_EXTRAS, /* BAT's w, or Hawk's Gram matrix */
    NTRU_VERDICTS
} ntru_verdict;

/* Makes the mask of a test public. A candidate that fails is discarded, and the next one is
 * independent of it; a key that is kept has passed every test, which all know. */
FORCE_INLINE bool candidate_passes(uint32_t mask)
{
    return ct_declassify(mask) != 0;
}

#endif
