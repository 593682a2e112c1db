/* The Cortex-M4 kernel of hash/keccak.h, in keccak_m4.S. */
#ifndef FALCON_HASH_KECCAK_M4_H
#define FALCON_HASH_KECCAK_M4_H

#include "hash/keccak.h"

void falcon_m4_keccak_permute(uint64_t *state);

#endif
