/* Checks that every entry point makes in the same way. */
#ifndef FALCON_API_ARGUMENTS_H
#define FALCON_API_ARGUMENTS_H

#include "api/overlap.h"
#include "base/arena.h"
#include "falcon.h"

/* Returns a failure from the calling function. Only for use before there is anything to wipe. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        falcon_status tried = (call);                                                              \
        if (tried != FALCON_OK) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

static inline falcon_status check_input(const void *data, size_t len)
{
    return data != NULL || len == 0 ? FALCON_OK : FALCON_ERR_ARGUMENT;
}

/* For a workspace, or any other memory that must hold `needed` bytes. */
static inline falcon_status check_space(const void *memory, size_t len, size_t needed)
{
    if (memory == NULL) {
        return FALCON_ERR_ARGUMENT;
    }
    return len >= needed ? FALCON_OK : FALCON_ERR_SIZE;
}

static inline falcon_status check_output(const void *out, const size_t *capacity, size_t needed)
{
    return capacity == NULL ? FALCON_ERR_ARGUMENT : check_space(out, *capacity, needed);
}

static inline falcon_status check_object_address(const void *object)
{
    return object != NULL && (uintptr_t)object % 8 == 0 ? FALCON_OK : FALCON_ERR_ARGUMENT;
}

/* For memory that is to become an object. */
static inline falcon_status check_object_space(const void *object, size_t size, size_t needed)
{
    TRY(check_object_address(object));
    return check_space(object, size, needed);
}

/* A key stores this beside the fields that fix its size and its engine, so that every call notices
 * a change to them. */
static inline uint32_t header_complement(uint32_t engine, uint32_t scheme, uint32_t logn,
                                         uint32_t is_expanded)
{
    return ~(engine | scheme << 8 | logn << 16 | is_expanded << 24);
}

#endif
