/* Key generation from numbered seeds. A payload of two words, logn and a count, says which keys;
 * without one, three of degree 512. main() returns 0 only if every key loads and fits its pair. */
#include <string.h>

#include "board/board.h"
#include "falcon.h"
#include "falcon_sizes.h"

/* The memory that key generation is given, which the report reads. */
size_t bench_workspace;

static _Alignas(8) uint8_t work[32 * 1024], loaded[8 * 1024];
static uint8_t private_key[FALCON_SIZE(PRIVATE_KEY, FALCON_SCHEME_FALCON, 10)];
static uint8_t public_key[FALCON_SIZE(PUBLIC_KEY, FALCON_SCHEME_FALCON, 10)];
static size_t private_len, public_len;

MEASURED falcon_status bench_keygen(unsigned logn, const falcon_generator *generator)
{
    private_len = sizeof private_key;
    public_len = sizeof public_key;
    return falcon_keygen(FALCON_ENGINE_BEST, FALCON_SCHEME_FALCON, logn, generator, private_key,
                         &private_len, public_key, &public_len, work, bench_workspace);
}

static bool run(unsigned logn, uint32_t number)
{
    static uint32_t seed[FALCON_MIN_SEED_BYTES / 4];
    static const falcon_generator generator = {
        .kind = FALCON_GENERATOR_CHACHA8, .seed = (const uint8_t *)seed, .seed_len = sizeof seed};
    seed[0] = number;
    if (!board_has_started) {
        return bench_keygen(logn, &generator) == FALCON_OK;
    }
    counter_start();
    stack_paint();
    uint32_t start = counter_read();
    falcon_status status = bench_keygen(logn, &generator);
    uint32_t count = counter_read() - start;
    print_measurement("bench_keygen", count, stack_used());
    return status == FALCON_OK;
}

static bool made_a_pair(void)
{
    static uint8_t derived[sizeof public_key];
    size_t len = sizeof derived;
    falcon_private_key *key = (falcon_private_key *)loaded;
    return falcon_load_private_key(key, sizeof loaded, FALCON_ENGINE_BEST, FALCON_SCHEME_FALCON,
                                   private_key, private_len, work, sizeof work) == FALCON_OK &&
           falcon_make_public_key(key, derived, &len, work, sizeof work) == FALCON_OK &&
           len == public_len && memcmp(derived, public_key, len) == 0;
}

int main(void)
{
    const uint32_t *request = (const uint32_t *)payload_start;
    bool requested = request[0] == 9 || request[0] == 10;
    uint32_t logn = requested ? request[0] : 9, count = requested ? request[1] : 3;
    bench_workspace = falcon_size(FALCON_SIZE_WORK_KEYGEN, FALCON_SCHEME_FALCON, logn);
    bool right = bench_workspace <= sizeof work;
    for (uint32_t number = 0; right && number < count; number++) {
        right = run(logn, number) && made_a_pair();
    }
    return right ? 0 : 1;
}
