/* Binds the kernels' names. A translation unit chooses its manifest by defining ENGINE_MANIFEST at
 * its top, and may then include the other headers in any order. */
#ifndef FALCON_BASE_KERNELS_H
#define FALCON_BASE_KERNELS_H

#ifndef ENGINE_MANIFEST
#define ENGINE_MANIFEST "manifests/portable.h"
#endif
#include ENGINE_MANIFEST

#endif
