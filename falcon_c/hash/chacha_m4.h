/* The Cortex-M4 kernels of hash/chacha.h, in chacha_m4.S. */
#ifndef FALCON_HASH_CHACHA_M4_H
#define FALCON_HASH_CHACHA_M4_H

#include "hash/chacha.h"

void falcon_m4_chacha_blocks(uint8_t *out, const uint32_t *key, uint64_t counter, unsigned rounds);
void falcon_m4_chacha_block(uint8_t *out, const uint32_t *key, uint64_t counter, unsigned rounds);

#endif
