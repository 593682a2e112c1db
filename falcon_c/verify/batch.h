/* Verifying a few signatures together, so that their points share Keccak permutations. */
#ifndef FALCON_VERIFY_BATCH_H
#define FALCON_VERIFY_BATCH_H

#include "verify/verify.h"

/* Verify, for each job. Requires: count <= POINT_BATCH, and no job in the ct format. */
static inline void verify_batch_vartime(const verify_job *jobs, size_t count, arena scratch)
{
    message_hash hashes[POINT_BATCH];
    point_request requests[POINT_BATCH] = {0};
    for (size_t i = 0; i < count; i++) {
        const signature_claim *claim = &jobs[i].claim;
        verify_start(&hashes[i], claim, jobs[i].key->hash);
        message_absorb(&hashes[i], jobs[i].message.data, jobs[i].message.len);
        (void)message_finish(&hashes[i], claim_nonce(claim)); /* the length has been checked */
        requests[i] = (point_request){TAKE(&scratch, int16_t, DEGREE(claim->logn)),
                                      &hashes[i].stream, claim->scheme, claim->logn};
    }
    hash_to_points_vartime(requests, count);
    for (size_t i = 0; i < count; i++) {
        const signature_claim *claim = &jobs[i].claim;
        arena rest = scratch;
        opened_signature opened = {TAKE(&rest, int16_t, DEGREE(claim->logn)), 0};
        *jobs[i].status = (uint8_t)(verify_open(&opened, claim, jobs[i].key->h)
                                        ? verify_judge(requests[i].point, &opened, claim)
                                        : FALCON_ERR_SIGNATURE);
    }
}

#endif
