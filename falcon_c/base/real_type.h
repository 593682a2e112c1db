/* How the engine stores a real and a complex number. The tables need that much; the arithmetic is
 * in real/. REAL_LITERAL is an initialiser, from a double and its bit pattern. */
#ifndef FALCON_BASE_REAL_TYPE_H
#define FALCON_BASE_REAL_TYPE_H

#include <stdint.h>

/* clang-format off */
#ifdef REAL_IS_EMULATED
typedef struct {
    uint64_t bits;
} real;
#define REAL_LITERAL(value, bits) {bits}
#else
typedef struct {
    double value;
} real;
#define REAL_LITERAL(value, bits) {value}
#endif
/* clang-format on */

typedef struct {
    real re, im;
} cplx;

#endif
