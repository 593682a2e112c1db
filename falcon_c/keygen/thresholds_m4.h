/* The Cortex-M4 kernel of keygen/thresholds.h, in thresholds_m4.S. */
#ifndef FALCON_KEYGEN_THRESHOLDS_M4_H
#define FALCON_KEYGEN_THRESHOLDS_M4_H

#include "keygen/thresholds.h"

void falcon_m4_coefficients_from_words(int8_t *out, const uint8_t *words, size_t count,
                                       const uint16_t *thresholds, unsigned range);

#endif
