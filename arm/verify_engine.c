/* The engine of libfalcon_verify.a: verification alone, and without falcon_verify_many(). */
#include "base/config.h"

#define REAL_IS_EMULATED
#if FALCON_WITH_M4_ASSEMBLY
#define ENGINE_MANIFEST "manifests/m4.h"
#endif

#include "dispatch/verify_ops.h"
#include "verify/verify.h"

const verify_ops falcon_emulated_verify_ops = {
    .load_key = verify_load_key,
    .start = verify_start,
    .absorb = message_absorb,
    .finish = verify_finish,
    .verify_encoded = verify_encoded,
};
