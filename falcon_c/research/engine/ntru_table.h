/* This engine's ntru_ops: what research/ntru.h offers. */
#include "keygen/bat_keys.h"
#include "keygen/from_seed.h"
#include "keygen/hawk_keys.h"
#include "research/engine/ntru_ops.h"

/* Falcon's is that of falcon_keygen, and the others are no scheme's. */
#define RESEARCH_LABEL(family) (16 * (unsigned)(family))

static inline void research_copy_basis(int32_t *out, const ntru_basis *basis, unsigned logn)
{
    for (size_t k = 0; k < 4; k++) {
        gram_load(out + (k << logn), basis, k < 2 ? BASIS_SHORT_ROW : BASIS_LONG_ROW, k % 2, logn);
    }
}

static inline ntru_set research_set(falcon_ntru_family family, unsigned logn)
{
    if (family == FALCON_NTRU_BAT) {
        return bat_key_set(logn);
    }
    return family == FALCON_NTRU_HAWK ? hawk_key_set(logn)
                                      : falcon_key_set(FALCON_SCHEME_FALCON, logn);
}

static inline falcon_status research_draw(int32_t *out, falcon_ntru_family family, unsigned logn,
                                          const falcon_generator *generator, arena memory)
{
    int8_t *a = TAKE(&memory, int8_t, DEGREE(logn));
    ntru_verdict verdict = NTRU_ACCEPTED;
    if (family == FALCON_NTRU_REFERENCE) {
        reference_polynomial(a, reference_stream(&memory, generator->seed, generator->seed_len),
                             logn);
    } else {
        const ntru_set set = research_set(family, logn);
        key_stream stream;
        key_stream_start(&stream, generator, RESEARCH_LABEL(family), logn, memory);
        verdict = draw_polynomial(a, &set.distribution, logn, &stream, memory);
        wipe(&stream, sizeof stream);
    }
    narrow_from_int8(out, a, logn);
    return verdict == NTRU_ACCEPTED ? FALCON_OK : FALCON_ERR_GAVE_UP;
}

static inline falcon_status research_keygen(int32_t *out, uint32_t *counts,
                                            falcon_ntru_family family, unsigned logn,
                                            const falcon_generator *generator, arena memory)
{
    ntru_basis basis;
    falcon_status status;
    if (family == FALCON_NTRU_REFERENCE) {
        status =
            reference_search(&basis, counts, logn, generator->seed, generator->seed_len, &memory);
    } else {
        const ntru_set set = research_set(family, logn);
        key_stream stream;
        key_stream_start(&stream, generator, RESEARCH_LABEL(family), logn, memory);
        status = ntru_search(&basis, out + 4 * DEGREE(logn), counts, &set, &stream, &memory);
        wipe(&stream, sizeof stream);
    }
    if (status == FALCON_OK) {
        research_copy_basis(out, &basis, logn);
    }
    return status;
}

FORCE_INLINE unsigned bit_length_of(uint64_t value)
{
    return value == 0 ? 0 : 64 - ct_leading_zeros(value);
}

/* Proven bounds for any pair with norms of this size, which they reveal. A value at some depth is a
 * product of 2^depth values at the top, whose squares add up to n ||f||^2 at most. */
static inline ntru_plan plan_for_pair_vartime(uint16_t bits[MAX_LOGN + 1], const ntru_basis *basis,
                                              int32_t q, unsigned logn)
{
    uint32_t f_sqnorm = small_sqnorm(basis->f, logn), g_sqnorm = small_sqnorm(basis->g, logn);
    unsigned larger = bit_length_of(f_sqnorm | g_sqnorm), both = bit_length_of(f_sqnorm + g_sqnorm);
    bits[0] = 8;
    bits[1] = (uint16_t)larger;
    /* Doubling, since clang vectorises a variable shift with floating point. */
    for (unsigned depth = 2, pairs = 2; depth <= logn; depth++, pairs *= 2) {
        bits[depth] = (uint16_t)((larger + logn - depth) * pairs);
    }
    return (ntru_plan){.logn = logn,
                       .q = q,
                       .limit = INT16_MAX,
                       .headroom = both > 15 ? (both - 14) / 2 : 0,
                       .bits = bits};
}

static inline ntru_basis research_take_pair(arena *memory, const int8_t *pair, unsigned logn)
{
    ntru_basis basis = ntru_basis_take(memory, logn);
    memcpy(basis.f, pair, 2 * DEGREE(logn));
    return basis;
}

static inline unsigned research_solve(int32_t *out, const int8_t *pair, int32_t q, unsigned logn,
                                      arena memory)
{
    uint16_t bits[MAX_LOGN + 1];
    ntru_basis basis = research_take_pair(&memory, pair, logn);
    if (!has_odd_sum(basis.f, logn)) {
        return NTRU_BAD_COEFFICIENTS;
    }
    const ntru_plan plan = plan_for_pair_vartime(bits, &basis, q, logn);
    ntru_verdict verdict = ntru_solve(&basis, &plan, &memory);
    if (verdict == NTRU_ACCEPTED) {
        research_copy_basis(out, &basis, logn);
    }
    return verdict;
}

/* G is g F / f mod q, for a key that loads. */
static inline void research_decode(int32_t *out, falcon_scheme scheme, const uint8_t *encoded,
                                   unsigned logn, arena memory)
{
    ntru_basis basis = ntru_basis_take(&memory, logn);
    int8_t *F = TAKE(&memory, int8_t, DEGREE(logn));
    (void)private_key_decode(basis.f, basis.g, F, scheme, encoded, logn);
    basis.F = take_modq_values(&memory, F, logn);
    basis.G = take_modq_values(&memory, basis.g, logn);
    ntt_multiply(basis.G, basis.G, basis.F, logn);
    (void)ntt_divide(basis.G, basis.G, take_modq_values(&memory, basis.f, logn), logn);
    ntt_inverse(basis.F, logn);
    ntt_inverse(basis.G, logn);
    research_copy_basis(out, &basis, logn);
}

/* The bits of the largest coefficient. */
static inline uint16_t wide_bits_vartime(wide_poly a)
{
    size_t most = 0;
    for (size_t i = 0; i < DEGREE(a.logn); i++) {
        size_t top = a.limbs - 1U;
        while (top > 0 && wide_row(a, top)[i] == 0) {
            top--;
        }
        /* The two leading limbs decide, but for a borrow by the next one that is not zero. */
        int64_t value = wide_row(a, top)[i], lower = 0;
        if (top > 0) {
            value = value * (LIMB_MASK + 1) + wide_row(a, --top)[i];
        }
        for (size_t limb = top; limb > 0 && lower == 0; limb--) {
            lower = wide_row(a, limb - 1)[i];
        }
        uint64_t magnitude = (uint64_t)(value < 0 ? -value - (lower > 0) : value - (lower < 0));
        most = larger_size(most, LIMB_BITS * top + bit_length_of(magnitude));
    }
    return (uint16_t)most;
}

/* The solver never forms F and G before they are reduced. This does: the fraction times f and g of
 * its own depth is the reduced pair there, which is then lifted. */
static inline void survey_lifted(falcon_ntru_sizes *sizes, wide_poly fraction, ntru_tower *tower,
                                 unsigned depth, arena scratch)
{
    unsigned logn = tower->plan->logn - depth;
    wide_poly reduced[2];
    tower_level level;
    tower_get(&level, tower, depth + 1, 0);
    for (size_t k = 0; k < 2; k++) {
        reduced[k] = wide_take(&scratch, logn - 1, level.f.limbs + 1U);
        wide_multiply(&(wide_product){.out = reduced[k],
                                      .a = fraction,
                                      .b = k == 0 ? level.f : level.g,
                                      .dropped_limbs = fraction.limbs},
                      scratch);
    }
    tower_get(&level, tower, depth, 0);
    wide_poly lifted = wide_take(&scratch, logn, reduced[0].limbs + level.f.limbs + 1U);
    for (size_t k = 0; k < 2; k++) {
        wide_multiply(&(wide_product){.out = lifted,
                                      .a = reduced[k],
                                      .b = k == 0 ? level.g : level.f,
                                      .shape = PRODUCT_LIFT},
                      scratch);
        (k == 0 ? sizes->lifted_F : sizes->lifted_G)[depth] = wide_bits_vartime(lifted);
    }
}

static inline unsigned research_survey(falcon_ntru_sizes *sizes, const int8_t *pair, int32_t q,
                                       unsigned logn, arena memory)
{
    uint16_t bits[MAX_LOGN + 1];
    ntru_basis basis = research_take_pair(&memory, pair, logn);
    const ntru_plan plan = plan_for_pair_vartime(bits, &basis, q, logn);
    wide_poly fraction = fraction_take(&memory, &plan);
    size_t half = memory.left / 2 & ~(size_t)(ARENA_ALIGNMENT - 1);
    ntru_tower tower =
        tower_over(&plan, basis.f, basis.g, (arena){arena_take(&memory, half), half});
    tower_level level;
    *sizes = (falcon_ntru_sizes){0};
    for (unsigned depth = logn + 1; depth-- > 0;) {
        tower_get(&level, &tower, depth, 0);
        sizes->f[depth] = wide_bits_vartime(level.f);
        sizes->g[depth] = wide_bits_vartime(level.g);
    }
    tower_get(&level, &tower, logn, 0);
    if (!has_odd_sum(basis.f, logn)) {
        return NTRU_BAD_COEFFICIENTS;
    }
    if (!bezout_fraction(fraction, level.f, level.g, q, &plan, memory)) {
        return NTRU_COMMON_FACTOR;
    }
    for (unsigned depth = logn; depth-- > 0;) {
        survey_lifted(sizes, fraction, &tower, depth, memory);
        if (depth > 0) {
            fraction_lift(&fraction, &tower, depth);
        }
    }
    return NTRU_ACCEPTED;
}

const ntru_ops ENGINE(ntru_ops) = {research_draw, research_keygen, research_solve, research_survey,
                                   research_decode};
