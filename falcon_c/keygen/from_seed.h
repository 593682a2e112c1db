/* The key that the reference implementation derives from a seed: its draws from SHAKE256(seed), its
 * filters in binary64, and its solver's verdict. F and G come from our solver. */
#ifndef FALCON_KEYGEN_FROM_SEED_H
#define FALCON_KEYGEN_FROM_SEED_H

#include "keygen/falcon_keys.h"
#include "real/environment.h"
#include "sign/key_check.h"
#include "solver/reference_run.h"

/* The rarest keys, of degree 8, take some hundreds of candidates. */
#define MAX_SEEDED_CANDIDATES 65536

static inline shake256 *reference_stream(arena *memory, const uint8_t *seed, size_t seed_len)
{
    shake256 *stream = TAKE(memory, shake256, 1);
    shake_init(stream);
    shake_absorb(stream, seed, seed_len);
    shake_finish(stream);
    return stream;
}

static inline int32_t reference_coefficient(shake256 *stream, unsigned logn)
{
    uint8_t words[16];
    int32_t sum = 0;
    for (size_t draw = 0; draw < DEGREE(MAX_LOGN - logn); draw++) {
        shake_squeeze(stream, words, sizeof words);
        sum += reference_draw_from_words(load_le64(words), load_le64(words + 8));
    }
    wipe(words, sizeof words);
    return sum;
}

/* Draws a polynomial with an odd sum. Returns the mask of "the encoding holds it". */
NO_INLINE uint32_t reference_polynomial(int8_t *a, shake256 *stream, unsigned logn)
{
    uint32_t sum = 0, excess = 0;
    for (size_t i = 0; i < DEGREE(logn);) {
        int32_t value = reference_coefficient(stream, logn);
        uint32_t bad = excess_over(value, INT8_MAX);
        if (i == DEGREE(logn) - 1) {
            bad |= ~(sum + (uint32_t)value) << 31;
        }
        /* A value that fails is discarded. The last one fails half of the time, whatever the sum.
         */
        if (candidate_passes(~ct_sign32(bad))) {
            a[i++] = (int8_t)value;
            sum += (uint32_t)value;
            excess |= excess_over(value, falcon_coefficient_limit(logn));
        }
    }
    return ~ct_sign32(excess);
}

static inline ntru_verdict reference_candidate(ntru_basis *basis, shake256 *stream,
                                               const ntru_plan *plan, arena *memory)
{
    unsigned logn = plan->logn;
    uint32_t encodable = reference_polynomial(basis->f, stream, logn);
    encodable &= reference_polynomial(basis->g, stream, logn);
    if (!candidate_passes(encodable)) {
        return NTRU_BAD_COEFFICIENTS;
    }
    if (!candidate_passes(first_norm_is_short(basis->f, basis->g, logn))) {
        return NTRU_BAD_NORM;
    }
    if (!candidate_passes(second_norm_is_short(basis->f, basis->g, logn, *memory))) {
        return NTRU_BAD_DUAL_NORM;
    }
    if (!candidate_passes(f_is_invertible(basis, plan, *memory))) {
        return NTRU_NOT_INVERTIBLE;
    }
    ntru_verdict verdict = reference_run(basis->f, basis->g, plan, *memory);
    return verdict == NTRU_ACCEPTED ? ntru_solve(basis, plan, memory) : verdict;
}

/* NTRUGen with the reference's draws and tests. The arguments are those of ntru_search. */
static inline falcon_status reference_search(ntru_basis *basis, uint32_t *counts, unsigned logn,
                                             const uint8_t *seed, size_t seed_len, arena *memory)
{
    const ntru_plan plan = falcon_key_plan(logn);
    *basis = ntru_basis_take(memory, logn);
    shake256 *stream = reference_stream(memory, seed, seed_len);
    const arena scratch = *memory;
    real_environment saved = real_environment_enter();
    ntru_verdict verdict = NTRU_VERDICTS;
    for (uint32_t tried = 0; verdict != NTRU_ACCEPTED && tried < MAX_SEEDED_CANDIDATES; tried++) {
        *memory = scratch;
        verdict = reference_candidate(basis, stream, &plan, memory);
        if (counts != NULL) {
            counts[verdict]++;
        }
    }
    real_environment_leave(saved);
    return verdict == NTRU_ACCEPTED ? FALCON_OK : FALCON_ERR_GAVE_UP;
}

/* Keygen from a seed, without the tree. */
static inline falcon_status key_pair_from_seed(uint8_t *private_key, uint8_t *public_key,
                                               unsigned logn, const uint8_t *seed, size_t seed_len,
                                               arena memory)
{
    ntru_basis basis;
    falcon_status status = reference_search(&basis, NULL, logn, seed, seed_len, &memory);
    if (status == FALCON_OK) {
        key_pair_encode(private_key, public_key, &basis, FALCON_SCHEME_FALCON, logn, memory);
    }
    return status;
}

#endif
