/* Workspaces of key generation. */
#ifndef FALCON_KEYGEN_SIZES_H
#define FALCON_KEYGEN_SIZES_H

#include "base/arena.h"
#include "base/config.h"
#include "base/scheme.h"

/* The solver recomputes what it has no room to keep, and finds the same key in any workspace.
 * Builds with ample memory give it this many more bytes per coefficient, so that it keeps all. */
#define KEYGEN_COMFORT (TRAIT_AMPLE_MEMORY ? 42 : 0)

/* Below least_logn, room is added for the blocks that do not shrink with the degree. */
static inline size_t keygen_workspace_of(size_t bytes_per_coefficient, unsigned least_logn,
                                         unsigned logn)
{
    size_t small_blocks = logn < least_logn ? 2048 : 0;
    return ARENA_WORKSPACE(((bytes_per_coefficient + KEYGEN_COMFORT) << logn) + small_blocks);
}

static inline size_t keygen_workspace(unsigned logn)
{
    return keygen_workspace_of(22, 8, logn);
}

static inline size_t keygen_from_seed_workspace(unsigned logn)
{
    return keygen_workspace_of(30, 9, logn) + 256; /* and the state of SHAKE256 */
}

#endif
