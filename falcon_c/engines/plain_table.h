/* This engine's plain_ops. */
#ifndef FALCON_ENGINES_PLAIN_TABLE_H
#define FALCON_ENGINES_PLAIN_TABLE_H

#include "dispatch/plain_ops.h"
#include "real/environment.h"
#include "sign/plain.h"

static falcon_status engine_plain_sign(const plain_request *request, const falcon_bytes *seed_parts,
                                       size_t count, arena scratch)
{
    shake256 seeds;
    shake_init(&seeds);
    for (size_t i = 0; i < count; i++) {
        shake_absorb(&seeds, seed_parts[i].data, seed_parts[i].len);
    }
    shake_finish(&seeds);
    real_environment saved = real_environment_enter();
    falcon_status status = plain_sign(request, &seeds, scratch);
    real_environment_leave(saved);
    wipe(&seeds, sizeof seeds);
    return status;
}

const plain_ops ENGINE(plain_ops) = {engine_plain_sign};

#endif
