/* Tours the API under Valgrind's Memcheck, with every secret marked as undefined. Memcheck then
 * reports each branch and each address that depends on one. Build with -DFALCON_TAINT_CHECK.
 *
 * Usage: taint [branch | index]. The argument plants that leak, on a value deep in an expanded key.
 */
#include "tour.h"

#include <valgrind/memcheck.h>

#include "research/ntru.h"

static void mark_secret(buffer memory, size_t from)
{
    (void)VALGRIND_MAKE_MEM_UNDEFINED(memory.data + from, memory.len - from);
}

static size_t secret_bytes(buffer memory)
{
    buffer unknown_bits = buffer_new(memory.len);
    CHECK(VALGRIND_GET_VBITS(memory.data, unknown_bits.data, memory.len) == 1);
    size_t count = 0;
    for (size_t i = 0; i < memory.len; i++) {
        count += unknown_bits.data[i] != 0;
    }
    free(unknown_bits.data);
    return count;
}

/* A declassification that was too wide would blind the rest of the check. */
static void check_still_secret(buffer memory, size_t public_bytes)
{
    CHECK(secret_bytes(memory) + public_bytes >= memory.len);
}

/* Memcheck reports only while the library runs: a statically linked C library upsets it too. */
#define WATCH(statement)                                                                           \
    do {                                                                                           \
        VALGRIND_ENABLE_ERROR_REPORTING;                                                           \
        statement;                                                                                 \
        VALGRIND_DISABLE_ERROR_REPORTING;                                                          \
    } while (0)

static void take_expecting(tour *t, step_id step, bool success)
{
    buffer work = buffer_new(tour_workspace(t, step));
    WATCH(CHECK((tour_steps[step].run(t, work) == FALCON_OK) == success));
    free(work.data);
}

static void take(tour *t, step_id first, step_id last)
{
    for (step_id step = first; step <= last; step++) {
        if (tour_has(t, step)) {
            take_expecting(t, step, true);
        }
    }
}

static int fill_with_secrets(void *state, uint8_t *out, size_t len)
{
    (void)state;
    test_random_bytes(out, len);
    mark_secret((buffer){out, len}, 0);
    return 0;
}

static void make_key(tour *t, step_id generator)
{
    const size_t header_and_key_hash =
        1 + (t->plan.scheme == FALCON_SCHEME_FN_DSA_2026_07 ? 64 : 0);
    if (tour_has(t, generator)) {
        mark_secret(t->seed, 0);
        take(t, generator, generator);
        check_still_secret(t->private_key, header_and_key_hash);
        CHECK(secret_bytes(t->public_key) == 0);
    }
}

static void load_key(tour *t)
{
    const size_t header_and_padding = 512;
    mark_secret(t->private_key, 1);
    take(t, STEP_LOAD, STEP_MAKE_PUBLIC);
    check_still_secret(t->loaded, header_and_padding);
    check_still_secret(t->expanded, header_and_padding + t->expanded.len / 8);
}

static void sign_and_verify(tour *t)
{
    bool secret_message = t->options.format == FALCON_FORMAT_CT;
    mark_secret(t->entropy, 0);
    if (secret_message) {
        mark_secret(t->message, 0);
    }
    take(t, STEP_HAZMAT_SIGN, LAST_SECRET_STEP);
    CHECK((secret_bytes(t->signature) > 0) == secret_message);

    /* To a verifier, the signature is public. */
    (void)VALGRIND_MAKE_MEM_DEFINED(t->signature.data, t->signature.len);
    take(t, STEP_VERIFY_ENCODED, STEP_VERIFIER);
}

static void visit(tour_plan plan)
{
    tour t = tour_new(plan, plan.logn);
    make_key(&t, STEP_KEYGEN_FROM_SEED);
    t.generator.kind = (falcon_generator_kind)((plan.logn + plan.scheme) % 3);
    t.generator.fill = fill_with_secrets;
    make_key(&t, STEP_KEYGEN);
    load_key(&t);
    sign_and_verify(&t);

    /* The other formats, with the same key. */
    for (falcon_format format = FALCON_FORMAT_COMPRESSED; format <= FALCON_FORMAT_CT; format++) {
        if (plan.scheme == FALCON_SCHEME_FALCON && plan.format != format) {
            tour other = tour_new((tour_plan){plan.engine, plan.scheme, plan.logn, format}, 0);
            buffer_replace(&other.private_key, t.private_key.data, t.private_key.len);
            mark_secret(other.seed, 0);
            load_key(&other);
            sign_and_verify(&other);
            tour_free(&other);
        }
    }

    /* A damaged key is still a secret. */
    t.private_key.data[t.private_key.len - 1] ^= 1;
    take_expecting(&t, STEP_LOAD, false);
    tour_free(&t);
}

/* The solver's other users, BAT and Hawk. */
static void make_ntru_key(falcon_engine engine, falcon_ntru_family family, unsigned logn)
{
    buffer seed = tour_input(FALCON_MIN_SEED_BYTES, 0);
    buffer work = buffer_new(falcon_ntru_workspace(logn));
    buffer key = buffer_new(FALCON_NTRU_POLYNOMIALS * sizeof(int32_t) << logn);
    uint32_t counts[FALCON_NTRU_VERDICTS] = {0};
    mark_secret(seed, 0);
    WATCH(CHECK(falcon_ntru_keygen(engine, family, logn, seed.data, seed.len, OBJECT(key), counts,
                                   work.data, work.len) == FALCON_OK));
    check_still_secret(key, key.len / 2);
    free(seed.data);
    free(work.data);
    free(key.data);
}

/* The tour has the plain signer itself. Algorand's framing also hashes the encoded key. */
static void sign_as_algorand(falcon_engine engine)
{
    tour t = tour_new((tour_plan){.engine = engine, .logn = 10}, 0);
    make_key(&t, STEP_KEYGEN);
    mark_secret(t.private_key, 1);
    take(&t, STEP_LOAD, STEP_LOAD);
    buffer work = buffer_new(falcon_plain_workspace(10));
    buffer signature = buffer_new(FALCON_ALGORAND_BUFFER_BYTES);
    WATCH(
        CHECK(falcon_algorand_sign(OBJECT(t.loaded), t.message.data, t.message.len, signature.data,
                                   &signature.len, NULL, work.data, work.len) == FALCON_OK));
    CHECK(secret_bytes(signature) == 0);
    free(work.data);
    free(signature.data);
    tour_free(&t);
}

static void plant(const char *leak)
{
    static volatile uint8_t table[256];
    tour t = tour_new((tour_plan){.logn = 4}, 0);
    make_key(&t, STEP_KEYGEN);
    take(&t, STEP_LOAD, STEP_EXPAND);
    uint8_t secret = t.expanded.data[t.expanded.len - 16];
    if (strcmp(leak, "index") == 0) {
        WATCH(table[0] = table[secret]);
    } else {
        WATCH(if (secret & 1) { table[0] = 1; });
    }
    tour_free(&t);
}

int main(int argc, char **argv)
{
    CHECK(RUNNING_ON_VALGRIND);
    VALGRIND_DISABLE_ERROR_REPORTING;
    unsigned before_main = VALGRIND_COUNT_ERRORS;
    if (argc > 1) {
        plant(argv[1]);
    } else {
        FOR_EACH_ENGINE (engine) {
            tour_each_plan(engine, 9, visit);
            make_ntru_key(engine, FALCON_NTRU_BAT, 8);
            make_ntru_key(engine, FALCON_NTRU_HAWK, 8);
            sign_as_algorand(engine);
            printf("%s ", engine_names[engine]);
        }
    }
    unsigned leaks = VALGRIND_COUNT_ERRORS - before_main;
    printf("(%u leaks)\n", leaks);
    return leaks > 0;
}
