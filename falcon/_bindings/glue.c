#include "glue.h"

#include <stdlib.h>
#include <string.h>

/* Atomic, and ordered with the accesses around them. Each gives the earlier value. */
#ifdef _MSC_VER
#include <intrin.h>
#define FETCH_ADD(word, value) _InterlockedExchangeAdd(word, value)
#define FETCH_OR(word, value) _InterlockedOr(word, value)
#else
#define FETCH_ADD(word, value) __atomic_fetch_add(word, value, __ATOMIC_ACQ_REL)
#define FETCH_OR(word, value) __atomic_fetch_or(word, value, __ATOMIC_ACQ_REL)
#endif

enum {
    CLOSED = 1,
    ONE_USER = 2
};

/* Lies just below the address that glue_secret_new returns. */
typedef struct {
    void *allocation;
    size_t size;
    long state; /* ONE_USER for each thread inside, plus CLOSED */
} secret_header;

static secret_header *header_of(void *secret)
{
    return (secret_header *)secret - 1;
}

static void *align_up(uint8_t *address)
{
    return address + ((0U - (uintptr_t)address) & (GLUE_ALIGNMENT - 1));
}

void *glue_secret_new(size_t size)
{
    uint8_t *allocation = malloc(sizeof(secret_header) + GLUE_ALIGNMENT + size);
    if (allocation == NULL) {
        return NULL;
    }
    void *secret = align_up(allocation + sizeof(secret_header));
    *header_of(secret) = (secret_header){allocation, size, 0};
    return secret;
}

void glue_secret_free(void *secret)
{
    falcon_wipe(secret, header_of(secret)->size);
    free(header_of(secret)->allocation);
}

int glue_secret_enter(void *secret)
{
    if (FETCH_ADD(&header_of(secret)->state, ONE_USER) & CLOSED) {
        glue_secret_leave(secret);
        return GLUE_ERR_CLOSED;
    }
    return FALCON_OK;
}

void glue_secret_leave(void *secret)
{
    if (FETCH_ADD(&header_of(secret)->state, -ONE_USER) == ONE_USER + CLOSED) {
        falcon_wipe(secret, header_of(secret)->size);
    }
}

void glue_secret_close(void *secret)
{
    if (FETCH_OR(&header_of(secret)->state, CLOSED) < ONE_USER) {
        falcon_wipe(secret, header_of(secret)->size);
    }
}

int glue_load_private_key(void *secret, size_t key_size, int engine, int scheme,
                          const uint8_t *encoded, size_t encoded_len, size_t work_len)
{
    void *work = malloc(work_len);
    if (work == NULL) {
        return GLUE_ERR_MEMORY;
    }
    /* The copy is what is checked: the caller's buffer could change. */
    const uint8_t *copy = memcpy((uint8_t *)secret + key_size, encoded, encoded_len);
    int status = falcon_load_private_key(secret, key_size, (falcon_engine)engine,
                                         (falcon_scheme)scheme, copy, encoded_len, work, work_len);
    free(work);
    return status;
}

int glue_expand_key(falcon_private_key *expanded, size_t expanded_size, falcon_private_key *loaded,
                    size_t work_len)
{
    void *work = malloc(work_len);
    int status = work == NULL ? GLUE_ERR_MEMORY : glue_secret_enter(loaded);
    if (status == FALCON_OK) {
        status = falcon_expand_key(expanded, expanded_size, loaded, work, work_len);
        glue_secret_leave(loaded);
    }
    free(work);
    return status;
}

falcon_public_key *glue_public_key(uint8_t *block)
{
    return align_up(block);
}

int glue_load_public_key(uint8_t *block, size_t block_len, int engine, int scheme,
                         const uint8_t *encoded, size_t encoded_len)
{
    return falcon_load_public_key(align_up(block), block_len - GLUE_ALIGNMENT,
                                  (falcon_engine)engine, (falcon_scheme)scheme, encoded,
                                  encoded_len);
}

int glue_verify(uint8_t *block, int format, int input, const uint8_t *context, size_t context_len,
                const uint8_t *signature, size_t signature_len, const uint8_t *message,
                size_t message_len, size_t work_len)
{
    void *work = malloc(work_len);
    if (work == NULL) {
        return GLUE_ERR_MEMORY;
    }
    falcon_options options = {(falcon_format)format, (falcon_input)input, context, context_len};
    int status = falcon_verify(align_up(block), &options, signature, signature_len, message,
                               message_len, work, work_len);
    free(work);
    return status;
}

int glue_sign(falcon_private_key *key, int format, int input, const uint8_t *context,
              size_t context_len, const uint8_t *message, size_t message_len, char *signature,
              size_t capacity, size_t work_len)
{
    void *work = malloc(work_len);
    if (work == NULL) {
        return -GLUE_ERR_MEMORY;
    }
    size_t len = capacity;
    falcon_options options = {(falcon_format)format, (falcon_input)input, context, context_len};
    int status = glue_secret_enter(key);
    if (status == FALCON_OK) {
        status = falcon_sign(key, &options, NULL, message, message_len, (uint8_t *)signature, &len,
                             work, work_len);
        glue_secret_leave(key);
    }
    free(work);
    return status == FALCON_OK ? (int)len : -status;
}

static falcon_bytes take_bytes(const uint8_t **joined, size_t len)
{
    falcon_bytes taken = {*joined, len};
    *joined += len;
    return taken;
}

int glue_sign_many(const falcon_private_key *key, const falcon_options *options,
                   const uint8_t *joined, const size_t *lens, size_t count, char *signatures,
                   size_t stride, size_t *signature_lens, size_t work_len)
{
    if (count == 0) {
        return FALCON_OK;
    }
    falcon_bytes *messages = malloc(count * sizeof *messages + work_len);
    if (messages == NULL) {
        return GLUE_ERR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        messages[i] = take_bytes(&joined, lens[i]);
    }
    int status = falcon_sign_many(key, options, NULL, messages, count, (uint8_t *)signatures,
                                  stride, signature_lens, messages + count, work_len);
    free(messages);
    return status;
}

int glue_verify_many(uint8_t *const *blocks, const falcon_options *options, const uint8_t *joined,
                     const size_t *lens, size_t count, _Bool *valid, size_t work_len)
{
    if (count == 0) {
        return FALCON_OK;
    }
    falcon_signed_item *items = malloc(count * (sizeof *items + 1) + work_len);
    if (items == NULL) {
        return GLUE_ERR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        items[i].key = align_up(blocks[i]);
        items[i].signature = take_bytes(&joined, lens[2 * i]);
        items[i].message = take_bytes(&joined, lens[2 * i + 1]);
    }
    uint8_t *statuses = (uint8_t *)(items + count);
    int status = falcon_verify_many(items, count, options, statuses, statuses + count, work_len);
    if (status == FALCON_ERR_SIGNATURE) {
        status = FALCON_OK;
    }
    for (size_t i = 0; i < count && status == FALCON_OK; i++) {
        valid[i] = statuses[i] == FALCON_OK;
        if (statuses[i] != FALCON_ERR_SIGNATURE) {
            status = statuses[i];
        }
    }
    free(items);
    return status;
}
