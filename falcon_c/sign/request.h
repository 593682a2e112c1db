/* What api/ asks of an engine's signer, with every argument already checked. */
#ifndef FALCON_SIGN_REQUEST_H
#define FALCON_SIGN_REQUEST_H

#include "sign/objects.h"
#include "sign/trace.h"

/* Unhedged randomness, for known answers. See falcon_hazmat_sign. */
typedef struct {
    falcon_bytes seed;
    const uint8_t *nonce; /* or null */
    falcon_bytes trials;  /* for research/: whole ones, in place of each attempt's first */
} chosen_randomness;

typedef struct {
    const falcon_private_key *key;
    falcon_options options; /* from options_resolve */

    /* 1 to SIGN_GROUP messages. The workspace is sign_workspace() for as many. */
    size_t count;
    const falcon_bytes *messages;
    const uint8_t *entropy; /* FALCON_ENTROPY_BYTES for each */
    uint8_t *signatures;    /* `stride` bytes apart, each with room for its format */
    size_t stride;
    size_t *signature_lens;

    /* These may be null. If one is not, there is one message. */
    const chosen_randomness *chosen; /* in place of the entropy; FALCON_SCHEME_FALCON only */
    leaf_trace *trace;               /* n entries */
    uint8_t *traced_seed;            /* takes the sampler's seed in the attempt that succeeds */
} sign_request;

#endif
