/* The kernels of real/binary64.h in binary64_m4.S. */
#ifndef FALCON_REAL_BINARY64_M4_H
#define FALCON_REAL_BINARY64_M4_H

#include <stdint.h>

__attribute__((const)) uint64_t falcon_m4_binary64_from_int(int64_t value);
__attribute__((const)) uint64_t falcon_m4_binary64_add(uint64_t a, uint64_t b);
void falcon_m4_binary64_add_sub(uint64_t a, uint64_t b, uint64_t *sum, uint64_t *difference);
__attribute__((const)) uint64_t falcon_m4_binary64_mul(uint64_t a, uint64_t b);
__attribute__((const)) uint64_t falcon_m4_binary64_div(uint64_t a, uint64_t b);
__attribute__((const)) uint64_t falcon_m4_binary64_sqrt(uint64_t x);
__attribute__((const)) int64_t falcon_m4_binary64_floor(uint64_t x, uint32_t scale);

#endif
