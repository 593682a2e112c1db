/* Requests from the host, as tools/requests.py writes them, and the answers to them.
 *
 * A request is a command word and its fields: words, and byte strings after their length. Each is
 * padded to a multiple of 8 bytes. An answer is a line: a status, then any outputs in hexadecimal.
 * The program that includes this defines WORK_BYTES, and the two functions around each call. */
#ifndef ARM_TESTS_REQUESTS_H
#define ARM_TESTS_REQUESTS_H

#include <string.h>

#include "board/board.h"
#include "falcon.h"
#include "falcon_sizes.h"

enum {
    END,
    KEYGEN_FROM_SEED,
    KEYGEN,
    SIGN_CHOSEN,
    SIGN,
    SIGN_BATCH,
    SIGN_STREAM,
    VERIFY,
    ECHO
};
enum {
    LOW_MEMORY,
    EXPAND_ON_BOARD,
    EXPANDED_IN_FLASH
};

static void before_call(void);
static falcon_status after_call(const char *name, falcon_status status, bool saw_secret);
#define CALL(function, ...) (before_call(), after_call(#function, function(__VA_ARGS__), false))
#define SECRET_CALL(function, ...)                                                                 \
    (before_call(), after_call(#function, function(__VA_ARGS__), true))

static const uint8_t *next;
static _Alignas(8) uint8_t memory[WORK_BYTES];
static uint8_t outputs[2][2400];
static size_t output_lens[2];

static inline size_t padded(size_t len)
{
    return (len + 7) / 8 * 8;
}

static inline uint32_t take_word(void)
{
    uint32_t word;
    memcpy(&word, next, sizeof word);
    next += 8;
    return word;
}

static inline falcon_bytes take_bytes(void)
{
    size_t len = take_word();
    falcon_bytes field = {next, len};
    next += padded(len);
    return field;
}

static inline falcon_status make_key(bool from_seed)
{
    falcon_scheme scheme = take_word();
    unsigned logn = take_word();
    falcon_generator generator = {.kind = take_word()};
    falcon_bytes seed = take_bytes();
    generator.seed = seed.data;
    generator.seed_len = seed.len;
    output_lens[0] = output_lens[1] = sizeof outputs[0];
    if (from_seed) {
        return SECRET_CALL(falcon_keygen_from_seed, FALCON_ENGINE_BEST, logn, seed.data, seed.len,
                           outputs[0], &output_lens[0], outputs[1], &output_lens[1], memory,
                           falcon_size(FALCON_SIZE_WORK_KEYGEN_FROM_SEED, scheme, logn));
    }
    return SECRET_CALL(falcon_keygen, FALCON_ENGINE_BEST, scheme, logn, &generator, outputs[0],
                       &output_lens[0], outputs[1], &output_lens[1], memory,
                       falcon_size(FALCON_SIZE_WORK_KEYGEN, scheme, logn));
}

/* Puts the key in the form asked for. What it takes of the memory is added to *used. */
static inline falcon_status prepare_key(const falcon_private_key **key, size_t *used,
                                        falcon_scheme scheme, uint32_t form, falcon_bytes stored)
{
    *key = (const void *)stored.data;
    if (form == EXPANDED_IN_FLASH) {
        return SECRET_CALL(falcon_check_private_key, *key, stored.len);
    }
    unsigned logn = stored.data[0] & 15;
    falcon_private_key *loaded = (void *)memory;
    *used = padded(falcon_size(FALCON_SIZE_LOADED_PRIVATE_KEY, scheme, logn));
    *key = loaded;
    falcon_status status =
        SECRET_CALL(falcon_load_private_key, loaded, *used, FALCON_ENGINE_BEST, scheme, stored.data,
                    stored.len, memory + *used, sizeof memory - *used);
    if (status != FALCON_OK || form == LOW_MEMORY) {
        return status;
    }
    falcon_private_key *expanded = (void *)(memory + *used);
    size_t size = padded(falcon_size(FALCON_SIZE_EXPANDED_KEY, scheme, logn));
    if (size > sizeof memory - *used) {
        return FALCON_ERR_SIZE;
    }
    *used += size;
    *key = expanded;
    return SECRET_CALL(falcon_expand_key, expanded, size, loaded, memory + *used,
                       sizeof memory - *used);
}

static inline falcon_status sign_stream(const falcon_private_key *key,
                                        const falcon_options *options, const uint8_t *entropy,
                                        falcon_bytes message, void *work, size_t work_len)
{
    static _Alignas(8) uint8_t room[FALCON_SIZE(SIGNER, FALCON_SCHEME_FALCON, 9)];
    falcon_signer *signer = (void *)room;
    falcon_status status =
        SECRET_CALL(falcon_signer_start, signer, sizeof room, key, options, entropy);
    if (status == FALCON_OK) {
        status = falcon_signer_update(signer, message.data, message.len);
    }
    return status != FALCON_OK ? status
                               : SECRET_CALL(falcon_signer_finish, signer, outputs[0],
                                             &output_lens[0], work, work_len);
}

/* Answers with the signature and the public key. */
static inline falcon_status sign(uint32_t command)
{
    falcon_scheme scheme = take_word();
    uint32_t form = take_word();
    falcon_options options = {.format = take_word()};
    falcon_bytes stored = take_bytes();
    falcon_bytes seed = take_bytes();
    falcon_bytes nonce = take_bytes();
    falcon_bytes message = take_bytes();

    const falcon_private_key *key;
    size_t used = 0;
    falcon_status status = prepare_key(&key, &used, scheme, form, stored);
    uint8_t *work = memory + used;
    size_t work_len = sizeof memory - used;
    output_lens[0] = output_lens[1] = sizeof outputs[0];
    if (status == FALCON_OK) {
        status =
            SECRET_CALL(falcon_make_public_key, key, outputs[1], &output_lens[1], work, work_len);
    }
    if (status != FALCON_OK) {
        return status;
    }
    if (command == SIGN_CHOSEN) {
        return SECRET_CALL(falcon_hazmat_sign, key, options.format, seed.data, seed.len,
                           nonce.len > 0 ? nonce.data : NULL, message.data, message.len, outputs[0],
                           &output_lens[0], work, work_len);
    }
    if (command == SIGN_BATCH) {
        return SECRET_CALL(falcon_sign_many, key, &options, seed.data, &message, 1, outputs[0],
                           sizeof outputs[0], &output_lens[0], work, work_len);
    }
    if (command == SIGN_STREAM) {
        return sign_stream(key, &options, seed.data, message, work, work_len);
    }
    return SECRET_CALL(falcon_sign, key, &options, seed.data, message.data, message.len, outputs[0],
                       &output_lens[0], work, work_len);
}

static inline falcon_status verify(void)
{
    falcon_scheme scheme = take_word();
    falcon_options options = {.format = take_word()};
    falcon_bytes key = take_bytes();
    falcon_bytes signature = take_bytes();
    falcon_bytes message = take_bytes();
    return CALL(falcon_verify_encoded, FALCON_ENGINE_BEST, scheme, key.data, key.len, &options,
                signature.data, signature.len, message.data, message.len, memory, sizeof memory);
}

static inline falcon_status echo(void)
{
    output_lens[0] = sizeof(uint64_t);
    memcpy(outputs[0], next, sizeof(uint64_t));
    next += sizeof(uint64_t);
    return FALCON_OK;
}

static inline falcon_status carry_out(uint32_t command)
{
    output_lens[0] = output_lens[1] = 0;
    switch (command) {
    case KEYGEN_FROM_SEED:
    case KEYGEN:
        return make_key(command == KEYGEN_FROM_SEED);
    case SIGN_CHOSEN:
    case SIGN:
    case SIGN_BATCH:
    case SIGN_STREAM:
        return sign(command);
    case VERIFY:
        return verify();
    case ECHO:
        return echo();
    default:
        return FALCON_ERR_ARGUMENT;
    }
}

static inline void answer(falcon_status status)
{
    print_number(status);
    for (size_t i = 0; i < 2 && status == FALCON_OK && output_lens[i] > 0; i++) {
        print(" ");
        print_hex(outputs[i], output_lens[i]);
    }
    print("\n");
}

#endif
