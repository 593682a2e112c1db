/* Room for a sampler of any engine in this build, or for the byte_stream of sampler_z.h. */
#ifndef FALCON_SAMPLER_SIZES_H
#define FALCON_SAMPLER_SIZES_H

#include "base/config.h"

#define SAMPLER_BYTES (TRAIT_VECTOR_KERNELS ? 3904 : 608)

#endif
