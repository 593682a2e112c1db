/* Entry points for Frama-C's Eva, which follows each for every content of its inputs at once. Every
 * buffer is a block of its exact size, so that any overrun is an alarm. LOGN is 9 or 10. */
#include <__fc_builtin.h>
#include <stdlib.h>

#include "base/arena.h"

static void *any_bytes(size_t len)
{
    char *block = malloc(len);
    Frama_C_make_unknown(block, len);
    return block;
}

/* Eva cannot follow the arithmetic on addresses that aligns an arena. So an arena here is a block
 * of exactly the capacity that any_length.c proves arena_over() to give. */
#define arena_over(work, len) ((arena){any_bytes((len) - 31), (len) - 31})

#include "source.h"

#define N DEGREE(LOGN)

/* Unrolled in full, and so only once. */
void long_loops(void)
{
    (void)load_le32(any_bytes(4));
    (void)load_le64(any_bytes(8));
    keccak_permute(any_bytes(8 * KECCAK_LANES));
    ntt_forward(any_bytes(2 * N), LOGN);
    ntt_inverse(any_bytes(2 * N), LOGN);
    Frama_C_show_each_end();
}

static void decode_private_key(falcon_scheme scheme)
{
    const uint8_t *encoded = any_bytes(private_key_size(scheme, LOGN));
    (void)private_key_decode(any_bytes(N), any_bytes(N), any_bytes(N), scheme, encoded, LOGN);
}

void private_keys(void)
{
    decode_private_key(FALCON_SCHEME_FALCON);
    decode_private_key(FALCON_SCHEME_BUFF);
    decode_private_key(FALCON_SCHEME_FN_DSA_2026_07);
    Frama_C_show_each_end();
}

/* any_length.c covers the absorbing of a message or context of any other length. */
#define MESSAGE_BYTES 141
#define CONTEXT_BYTES 3

/* From the encoded key, and from the loaded one. */
static void verify(falcon_scheme scheme, falcon_format format, size_t len)
{
    const size_t key_len = public_key_size(LOGN), key_size = loaded_public_key_size(LOGN);
    const size_t work_len = verify_workspace(LOGN);
    const size_t context_len = rules_of(scheme)->binds_key ? CONTEXT_BYTES : 0;
    const falcon_options options = {format, FALCON_INPUT_MESSAGE, any_bytes(CONTEXT_BYTES),
                                    context_len};
    const uint8_t *signature = any_bytes(len), *message = any_bytes(MESSAGE_BYTES);
    uint8_t *encoded = any_bytes(key_len), *work = any_bytes(work_len);
    falcon_public_key *key = any_bytes(key_size);
    encoded[0] = HEADER_PUBLIC_KEY + LOGN; /* key_check_frame refuses any other at this length */

    (void)falcon_verify_encoded(FALCON_ENGINE_BEST, scheme, encoded, key_len, &options, signature,
                                len, message, MESSAGE_BYTES, work, work_len);
    if (falcon_load_public_key(key, key_size, FALCON_ENGINE_BEST, scheme, encoded, key_len) ==
        FALCON_OK) {
        (void)falcon_verify(key, &options, signature, len, message, MESSAGE_BYTES, work, work_len);
    }
}

void verification(void)
{
    const size_t padded = signature_size(FALCON_FORMAT_PADDED, LOGN);
    verify(FALCON_SCHEME_FALCON, FALCON_FORMAT_DEFAULT, SIGNATURE_BODY_OFFSET); /* too short */
    verify(FALCON_SCHEME_FALCON, FALCON_FORMAT_DEFAULT, SIGNATURE_BODY_OFFSET + 1);
    verify(FALCON_SCHEME_FALCON, FALCON_FORMAT_DEFAULT, padded);
    verify(FALCON_SCHEME_FALCON, FALCON_FORMAT_CT, signature_size(FALCON_FORMAT_CT, LOGN));
    verify(FALCON_SCHEME_BUFF, FALCON_FORMAT_DEFAULT, padded);
    verify(FALCON_SCHEME_FN_DSA_2026_07, FALCON_FORMAT_DEFAULT, padded);
    Frama_C_show_each_end();
}
