/* This engine's verify_ops. */
#include "dispatch/verify_ops.h"
#include "verify/batch.h"

const verify_ops ENGINE(verify_ops) = {
    .load_key = verify_load_key,
    .start = verify_start,
    .absorb = message_absorb,
    .finish = verify_finish,
    .verify_encoded = verify_encoded,
    .verify_batch_vartime = verify_batch_vartime,
};
