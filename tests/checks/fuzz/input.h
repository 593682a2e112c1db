/* How the fuzz targets cut up an input. tests/checks/fuzz/seeds.py writes valid ones. */
#ifndef FALCON_CHECKS_FUZZ_INPUT_H
#define FALCON_CHECKS_FUZZ_INPUT_H

#include "tour.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len);

/* Replaces the buffer's content with the next `len` bytes, or all that are left. */
static inline void input_take(falcon_bytes *input, buffer *target, size_t len)
{
    len = len < input->len ? len : input->len;
    buffer_replace(target, input->data, len);
    *input = (falcon_bytes){input->data + len, input->len - len};
}

/* An input with a key starts with these, a byte each, and then has the message and the key. */
enum {
    INPUT_SCHEME,
    INPUT_FORMAT,
    INPUT_MESSAGE_LEN,
    INPUT_FIELDS
};

static inline falcon_scheme input_scheme(const uint8_t *data)
{
    return (falcon_scheme)(data[INPUT_SCHEME] % 3);
}

static inline size_t input_key_offset(const uint8_t *data)
{
    return INPUT_FIELDS + (size_t)data[INPUT_MESSAGE_LEN];
}

static inline bool input_has_key(const uint8_t *data, size_t len)
{
    return len > INPUT_FIELDS && len > input_key_offset(data);
}

/* A tour with the input's message, sized for its key; the input is left at the key. A key that
 * names no degree of its scheme gets the largest buffers. Requires: input_has_key. */
static inline tour input_tour(falcon_bytes *input, falcon_engine engine)
{
    const uint8_t *fields = input->data;
    tour_plan plan = {engine, input_scheme(fields), fields[input_key_offset(fields)] & 15U,
                      (falcon_format)(fields[INPUT_FORMAT] % 4)};
    if (falcon_size(FALCON_SIZE_PUBLIC_KEY, plan.scheme, plan.logn) == 0) {
        plan.logn = 10;
    }
    tour t = tour_new(plan, 0);
    *input = (falcon_bytes){fields + INPUT_FIELDS, input->len - INPUT_FIELDS};
    input_take(input, &t.message, fields[INPUT_MESSAGE_LEN]);
    return t;
}

#endif
