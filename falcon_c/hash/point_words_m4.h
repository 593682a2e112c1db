/* The Cortex-M4 kernel of hash/point_words.h, in point_words_m4.S. */
#ifndef FALCON_HASH_POINT_WORDS_M4_H
#define FALCON_HASH_POINT_WORDS_M4_H

#include "hash/point_words.h"

size_t falcon_m4_point_extend_vartime(int16_t *point, size_t filled, size_t n,
                                      const uint64_t *lanes, size_t stride, bool little_endian);

#endif
