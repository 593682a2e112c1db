/* Whole operations through falcon.h, on four-byte messages and in the padded format.
 * main() returns 0 only if every result was right. The cycle model measures the bench_ functions
 * from outside; on a board, or in QEMU, this prints its own counts. */
#include "bench/data.h"
#include "board/board.h"

#define SIGNING_CALLS 4

enum {
    VERIFY,
    VERIFY_BUFF,
    SIGN,
    SIGN_EXPANDED,
    OPERATIONS
};

/* The memory that each operation is given, which the report reads. */
size_t bench_workspace[OPERATIONS];

static _Alignas(8) uint8_t memory[72 * 1024];
static size_t loaded_key_size;
static uint8_t signature[1280], entropy[FALCON_ENTROPY_BYTES];
static size_t signature_len;
static const falcon_options padded = {.format = FALCON_FORMAT_PADDED};

static inline __attribute__((always_inline)) falcon_status verify(falcon_scheme scheme,
                                                                  const uint8_t *claimed,
                                                                  uint32_t message)
{
    return falcon_verify_encoded(
        FALCON_ENGINE_BEST, scheme, bench_public_key.data, bench_public_key.len, &padded, claimed,
        signature_len, (const uint8_t *)&message, sizeof message, memory, bench_workspace[VERIFY]);
}

MEASURED falcon_status bench_verify(uint32_t message)
{
    return verify(FALCON_SCHEME_FALCON, bench_signatures.data + message * signature_len, message);
}

MEASURED falcon_status bench_verify_buff(uint32_t message)
{
    return verify(FALCON_SCHEME_BUFF, bench_buff_signatures.data + message * signature_len,
                  message);
}

/* From the encoded key, with all the checks of loading it. */
MEASURED falcon_status bench_sign(uint32_t message)
{
    falcon_private_key *key = (falcon_private_key *)memory;
    uint8_t *work = memory + loaded_key_size;
    size_t work_len = bench_workspace[SIGN] - loaded_key_size;
    falcon_status status =
        falcon_load_private_key(key, loaded_key_size, FALCON_ENGINE_BEST, FALCON_SCHEME_FALCON,
                                bench_private_key.data, bench_private_key.len, work, work_len);
    if (status == FALCON_OK) {
        status = falcon_sign(key, &padded, entropy, (const uint8_t *)&message, sizeof message,
                             signature, &signature_len, work, work_len);
    }
    falcon_wipe(key, loaded_key_size);
    return status;
}

MEASURED falcon_status bench_sign_expanded(uint32_t message)
{
    return falcon_sign(bench_expanded_key, &padded, entropy, (const uint8_t *)&message,
                       sizeof message, signature, &signature_len, memory,
                       bench_workspace[SIGN_EXPANDED]);
}

static size_t size_of(falcon_item item)
{
    return falcon_size(item, FALCON_SCHEME_FALCON, bench_public_key.data[0]);
}

static void find_sizes(void)
{
    size_t loading = size_of(FALCON_SIZE_WORK_LOAD);
    size_t signing = size_of(FALCON_SIZE_WORK_SIGN_LOW_MEMORY);
    loaded_key_size = size_of(FALCON_SIZE_LOADED_PRIVATE_KEY);
    signature_len = size_of(FALCON_SIZE_SIGNATURE_PADDED);
    bench_workspace[VERIFY] = bench_workspace[VERIFY_BUFF] = size_of(FALCON_SIZE_WORK_VERIFY);
    bench_workspace[SIGN] = loaded_key_size + (loading > signing ? loading : signing);
    bench_workspace[SIGN_EXPANDED] = size_of(FALCON_SIZE_WORK_SIGN_EXPANDED);
}

static bool run(const char *name, falcon_status (*operation)(uint32_t), uint32_t message)
{
    if (!board_has_started) {
        return operation(message) == FALCON_OK;
    }
    counter_start();
    stack_paint();
    uint32_t start = counter_read();
    falcon_status status = operation(message);
    uint32_t count = counter_read() - start;
    print_measurement(name, count, stack_used());
    return status == FALCON_OK;
}

static bool made_a_signature_of(uint32_t message)
{
    return verify(FALCON_SCHEME_FALCON, signature, message) == FALCON_OK &&
           verify(FALCON_SCHEME_FALCON, signature, ~message) == FALCON_ERR_SIGNATURE;
}

int main(void)
{
    find_sizes();
    bool right = bench_workspace[SIGN] <= sizeof memory;
    for (uint32_t i = 0; right && i < BENCH_SIGNATURES; i++) {
        right =
            run("bench_verify", bench_verify, i) && run("bench_verify_buff", bench_verify_buff, i);
    }
    for (uint32_t i = 0; right && i < 2 * SIGNING_CALLS; i += 2) {
        entropy[0] = (uint8_t)i;
        right = run("bench_sign", bench_sign, i) && made_a_signature_of(i) &&
                run("bench_sign_expanded", bench_sign_expanded, i + 1) &&
                made_a_signature_of(i + 1);
    }
    return right ? 0 : 1;
}
