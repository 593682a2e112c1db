/* Room for the sampler of any engine in this build. */
#ifndef FALCON_SAMPLER_SIZES_H
#define FALCON_SAMPLER_SIZES_H

#include "base/config.h"

#define SAMPLER_BYTES (TRAIT_VECTOR_KERNELS ? 2464 : 608)

#endif
