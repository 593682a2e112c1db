/* Entry points of research/ntru.h. */
#include "research/ntru.h"

#include "api/arguments.h"
#include "api/secrets.h"
#include "codec/sizes.h"
#include "keygen/sizes.h"
#include "research/engine/ntru_ops.h"
#include "solver/plan.h"

_Static_assert(FALCON_NTRU_VERDICTS == NTRU_VERDICTS, "the two lists of verdicts must agree");

const char *falcon_ntru_verdict_name(unsigned verdict)
{
    static const char *const names[NTRU_VERDICTS] = {
        [NTRU_ACCEPTED] = "accepted",
        [NTRU_NO_RANDOMNESS] = "no randomness",
        [NTRU_BAD_COEFFICIENTS] = "coefficients",
        [NTRU_BAD_NORM] = "norm",
        [NTRU_LEAKY_LEAF] = "leaky leaf",
        [NTRU_BAD_DUAL_NORM] = "dual norm",
        [NTRU_NOT_INVERTIBLE] = "not invertible",
        [NTRU_TOWER_TOO_LARGE] = "tower too large",
        [NTRU_COMMON_FACTOR] = "common factor",
        [NTRU_SOLUTION_TOO_LARGE] = "solution too large",
        [NTRU_WRONG_SOLUTION] = "wrong solution",
        [NTRU_REFERENCE_GIVES_UP] = "reference gives up",
        [NTRU_BAD_EXTRAS] = "extras",
    };
    return verdict < NTRU_VERDICTS ? names[verdict] : NULL;
}

size_t falcon_ntru_workspace(unsigned logn)
{
    return logn >= 1 && logn <= MAX_LOGN ? ARENA_WORKSPACE(256 * DEGREE(logn) + 8192) : 0;
}

static falcon_status find_ops(const ntru_ops **ops, falcon_engine engine)
{
    *ops = ntru_ops_for(engine_resolve(engine));
    return *ops != NULL ? FALCON_OK : FALCON_ERR_ENGINE;
}

static falcon_status check_search(falcon_ntru_family family, unsigned logn, const uint8_t *seed,
                                  size_t seed_len, const int32_t *out)
{
    unsigned min_logn = family == FALCON_NTRU_BAT || family == FALCON_NTRU_HAWK ? 8 : 1;
    bool valid = (unsigned)family <= FALCON_NTRU_REFERENCE && logn >= min_logn &&
                 logn <= MAX_LOGN && seed != NULL && seed_len >= FALCON_MIN_SEED_BYTES &&
                 out != NULL;
    return valid ? FALCON_OK : FALCON_ERR_ARGUMENT;
}

falcon_status falcon_ntru_draw(falcon_engine engine, falcon_ntru_family family, unsigned logn,
                               const uint8_t *seed, size_t seed_len, int32_t *polynomial,
                               void *work, size_t work_len)
{
    const ntru_ops *ops;
    TRY(check_search(family, logn, seed, seed_len, polynomial));
    size_t needed = keygen_workspace(logn);
    TRY(check_space(work, work_len, needed));
    TRY(find_ops(&ops, engine));
    const falcon_generator generator = {FALCON_GENERATOR_SHAKE256_X4, seed, seed_len, NULL, NULL};
    timing_mode mode = secret_call_begin();
    falcon_status status =
        ops->draw(polynomial, family, logn, &generator, arena_over(work, needed));
    secret_call_end(mode, work, needed);
    return status;
}

falcon_status falcon_ntru_keygen(falcon_engine engine, falcon_ntru_family family, unsigned logn,
                                 const uint8_t *seed, size_t seed_len, int32_t *polynomials,
                                 uint32_t *counts, void *work, size_t work_len)
{
    TRY(check_search(family, logn, seed, seed_len, polynomials));
    size_t needed =
        family == FALCON_NTRU_REFERENCE ? keygen_from_seed_workspace(logn) : keygen_workspace(logn);
    const ntru_ops *ops;
    TRY(check_space(work, work_len, needed));
    TRY(find_ops(&ops, engine));
    const falcon_generator generator = {FALCON_GENERATOR_SHAKE256_X4, seed, seed_len, NULL, NULL};
    timing_mode mode = secret_call_begin();
    falcon_status status =
        ops->keygen(polynomials, counts, family, logn, &generator, arena_over(work, needed));
    secret_call_end(mode, work, needed);
    return status;
}

static falcon_status check_pair(unsigned logn, const int8_t *pair, int32_t q, const void *out,
                                const unsigned *verdict, const void *work, size_t work_len)
{
    if (logn < 1 || logn > MAX_LOGN || q < 1 || q > FALCON_NTRU_MAX_Q || pair == NULL ||
        out == NULL || verdict == NULL) {
        return FALCON_ERR_ARGUMENT;
    }
    return check_space(work, work_len, falcon_ntru_workspace(logn));
}

falcon_status falcon_ntru_solve(falcon_engine engine, unsigned logn, const int8_t *pair, int32_t q,
                                int32_t *polynomials, unsigned *verdict, void *work,
                                size_t work_len)
{
    const ntru_ops *ops;
    TRY(check_pair(logn, pair, q, polynomials, verdict, work, work_len));
    TRY(find_ops(&ops, engine));
    timing_mode mode = secret_call_begin();
    *verdict = ops->solve(polynomials, pair, q, logn, arena_over(work, work_len));
    secret_call_end(mode, work, work_len);
    return FALCON_OK;
}

falcon_status falcon_ntru_survey(falcon_engine engine, unsigned logn, const int8_t *pair, int32_t q,
                                 falcon_ntru_sizes *sizes, unsigned *verdict, void *work,
                                 size_t work_len)
{
    const ntru_ops *ops;
    TRY(check_pair(logn, pair, q, sizes, verdict, work, work_len));
    TRY(find_ops(&ops, engine));
    timing_mode mode = secret_call_begin();
    *verdict = ops->survey(sizes, pair, q, logn, arena_over(work, work_len));
    secret_call_end(mode, work, work_len);
    return FALCON_OK;
}

falcon_status falcon_ntru_decode(falcon_engine engine, falcon_scheme scheme, const uint8_t *encoded,
                                 size_t encoded_len, int32_t *polynomials, void *work,
                                 size_t work_len)
{
    if (!scheme_exists(scheme) || encoded == NULL || polynomials == NULL) {
        return FALCON_ERR_ARGUMENT;
    }
    unsigned logn;
    const ntru_ops *ops;
    TRY(key_check_frame(&logn, HEADER_PRIVATE_KEY, scheme, encoded, encoded_len));
    TRY(check_space(work, work_len, falcon_ntru_workspace(logn)));
    TRY(find_ops(&ops, engine));
    timing_mode mode = secret_call_begin();
    ops->decode(polynomials, scheme, encoded, logn, arena_over(work, work_len));
    secret_call_end(mode, work, work_len);
    return FALCON_OK;
}
