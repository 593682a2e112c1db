/* A key object with a changed header is refused by every call, and falcon_check_private_key notices
 * damage anywhere else. */
#include "tour.h"

#include "api/secrets.h"
#include "api/verify_checks.h"

/* The tag, the fields that fix the size and the engine, and their complement. */
#define HEADER_BYTES 12

static tour t;

static void refuses_changed_header(step_id step, buffer key, size_t skipped)
{
    for (size_t at = 0; at < HEADER_BYTES; at++) {
        for (unsigned change = 1; change < 256 && at != skipped; change++) {
            key.data[at] ^= change;
            CHECK(tour_take(&t, step) == FALCON_ERR_OBJECT);
            key.data[at] ^= change;
        }
    }
    CHECK(tour_take(&t, step) == FALCON_OK);
}

static void test_headers(void)
{
    const size_t public_padding = offsetof(falcon_public_key, logn) + 1;
    refuses_changed_header(STEP_EXPAND, t.loaded, HEADER_BYTES);
    refuses_changed_header(STEP_MAKE_PUBLIC, t.expanded, HEADER_BYTES);
    for (step_id step = STEP_HAZMAT_SIGN; step <= STEP_SIGN_EXPANDED; step++) {
        bool low_memory = step >= STEP_PLAIN_SIGN && step <= STEP_SIGN_MANY_LOW_MEMORY;
        refuses_changed_header(step, low_memory ? t.loaded : t.expanded, HEADER_BYTES);
    }
    refuses_changed_header(STEP_VERIFY_MANY, t.loaded_public, public_padding);
    refuses_changed_header(STEP_VERIFIER, t.loaded_public, public_padding);
}

/* A key made elsewhere, for an engine that this build or this CPU lacks. */
static void test_foreign_engines(void)
{
    falcon_private_key *private_key = OBJECT(t.expanded);
    falcon_public_key *public_key = OBJECT(t.loaded_public);
    for (uint8_t engine = 0; engine < 16; engine++) {
        if (engine == FALCON_ENGINE_BEST || !falcon_engine_available((falcon_engine)engine)) {
            private_key->engine = public_key->engine = engine;
            private_key->complement = private_key_complement(private_key);
            public_key->complement = public_key_complement(public_key);
            CHECK(falcon_check_private_key(private_key, t.expanded.len) == FALCON_ERR_ENGINE);
            CHECK(tour_take(&t, STEP_SIGN_EXPANDED) == FALCON_ERR_ENGINE);
            CHECK(tour_take(&t, STEP_VERIFIER) == FALCON_ERR_ENGINE);
        }
    }
}

static void test_replaced_key(void)
{
    tour small = tour_new((tour_plan){.logn = 2}, 0);
    tour_walk(&small, STEP_KEYGEN, STEP_KEYGEN);
    CHECK(tour_load_public(&t) == FALCON_OK);
    CHECK(falcon_verifier_start(OBJECT(t.verifier), t.verifier.len, OBJECT(t.loaded_public), NULL,
                                t.signature.data, t.signature_len) == FALCON_OK);
    CHECK(falcon_load_public_key(OBJECT(t.loaded_public), t.loaded_public.len, t.plan.engine,
                                 t.plan.scheme, small.public_key.data,
                                 small.public_key.len) == FALCON_OK);
    CHECK(falcon_verifier_update(OBJECT(t.verifier), NULL, 0) == FALCON_ERR_OBJECT);
    tour_free(&small);
}

static void test_checksum(buffer key, size_t bit_step)
{
    CHECK(falcon_check_private_key(OBJECT(key), key.len) == FALCON_OK);
    CHECK(falcon_check_private_key(OBJECT(key), key.len - 1) == FALCON_ERR_SIZE);
    CHECK(falcon_check_private_key(OBJECT(key), 0) == FALCON_ERR_SIZE);
    CHECK(falcon_check_private_key(NULL, key.len) == FALCON_ERR_ARGUMENT);
    for (size_t bit = 0; bit < 8 * key.len; bit += bit_step) {
        key.data[bit / 8] ^= 1 << bit % 8;
        CHECK(falcon_check_private_key(OBJECT(key), key.len) == FALCON_ERR_OBJECT);
        key.data[bit / 8] ^= 1 << bit % 8;
    }
    /* Swapping two words leaves their plain sum as it was. */
    buffer damaged = buffer_new(key.len);
    for (int trial = 0; trial < 200; trial++) {
        size_t i = test_random() % (key.len / 4) * 4, j = test_random() % (key.len / 4) * 4;
        memcpy(damaged.data, key.data, key.len);
        memcpy(damaged.data + i, key.data + j, 4);
        memcpy(damaged.data + j, key.data + i, 4);
        bool same = memcmp(damaged.data, key.data, key.len) == 0;
        CHECK((falcon_check_private_key(OBJECT(damaged), key.len) == FALCON_OK) == same);
    }
    free(damaged.data);
}

static void test_expanding_a_damaged_key(void)
{
    t.loaded.data[t.loaded.len / 2] ^= 1;
    CHECK(tour_take(&t, STEP_EXPAND) == FALCON_ERR_OBJECT);
    t.loaded.data[t.loaded.len / 2] ^= 1;
}

/* Every engine's kernel gives the two sums of the definition, at the largest length too. */
static void test_kernel(falcon_engine engine)
{
    static uint8_t data[1 << 18];
    test_random_bytes(data, 200);
    memset(data + 200, 0xFF, sizeof data - 200);
    for (size_t len = 0; len <= sizeof data; len = len == 200 ? sizeof data : len + 4) {
        checksum wanted = {0, 0}, first = sign_ops_for(engine)->checksum(wanted, data, len / 8 * 4);
        checksum found =
            sign_ops_for(engine)->checksum(first, data + len / 8 * 4, len - len / 8 * 4);
        for (size_t at = 0; at < len; at += 4) {
            wanted.sum += load_le32(data + at);
            wanted.weighted += (uint64_t)(len - at) / 4 * load_le32(data + at);
        }
        CHECK(found.sum == wanted.sum && found.weighted == wanted.weighted);
    }
}

int main(void)
{
    FOR_EACH_ENGINE (engine) {
        test_kernel(engine);
        t = tour_new((tour_plan){.engine = engine, .logn = 10}, 0);
        tour_walk(&t, STEP_KEYGEN, STEP_EXPAND);
        test_checksum(t.expanded, 4099);
        tour_free(&t);

        t = tour_new((tour_plan){.engine = engine, .logn = 4}, 0);
        tour_walk(&t, STEP_KEYGEN, STEP_VERIFY);
        test_checksum(t.loaded, 1);
        test_checksum(t.expanded, 1);
        test_expanding_a_damaged_key();
        test_headers();
        test_foreign_engines();
        test_replaced_key();
        tour_free(&t);
    }
    return 0;
}
