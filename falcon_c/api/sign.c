/* Signing: whole messages, batches, streams and known answers. */
#include "api/secrets.h"
#include "codec/sizes.h"
#include "sign/sizes.h"

/* Checks all that a request holds, but for the length of its batch, and resolves its options. */
static falcon_status check_request(const sign_ops **ops, sign_request *request,
                                   const falcon_options *options)
{
    TRY(check_private_key(ops, request->key));
    TRY(options_resolve(&request->options, (falcon_scheme)request->key->scheme, options));
    TRY(check_input(request->messages, request->count));
    for (size_t i = 0; i < request->count; i++) {
        TRY(check_input(request->messages[i].data, request->messages[i].len));
        TRY(options_check_length(request->options.input, request->messages[i].len));
    }
    if (request->count == 0) {
        return FALCON_OK;
    }
    TRY(check_input(request->signature_lens, request->count));
    return check_space(
        request->signatures, request->stride,
        signature_size(options_signing_format(&request->options), request->key->logn));
}

/* Signature i may replace its own message and entropy, or earlier ones: those have been read. But a
 * restart under BUFF reads its message again, when a later signature may be written already. */
NO_INLINE falcon_status check_request_overlap(const sign_request *request, region work)
{
    const size_t count = request->count;
    const chosen_randomness none = {.nonce = NULL};
    const chosen_randomness *chosen = request->chosen != NULL ? request->chosen : &none;
    const region key = private_key_region(request->key),
                 context = context_region(&request->options);
    const region lens = {request->signature_lens, count * sizeof(size_t)};
    const region list = {request->messages, count * sizeof(falcon_bytes)};
    TRY(CHECK_APART(
        2, work, lens, key, context, list, REGION(request->entropy, count * FALCON_ENTROPY_BYTES),
        REGION(chosen->seed.data, chosen->seed.len), REGION(chosen->nonce, FALCON_NONCE_BYTES)));

    size_t size = signature_size(options_signing_format(&request->options), request->key->logn);
    region_series signatures = {request->signatures, size, request->stride, count};
    bool overlap =
        series_overlaps(signatures, work) || series_overlaps(signatures, lens) ||
        series_overlaps(signatures, key) ||
        (count > 1 && (series_overlaps(signatures, list) || series_overlaps(signatures, context)));
    const scheme_rules *rules = rules_of((falcon_scheme)request->key->scheme);
    for (size_t i = 0; i < count && !overlap; i++) {
        const region message = {request->messages[i].data, request->messages[i].len};
        const uint8_t *entropy = request->entropy;
        signatures.count = i;
        overlap = regions_overlap(message, work) || regions_overlap(message, lens) ||
                  series_overlaps(signatures, message) ||
                  (entropy != NULL &&
                   series_overlaps(signatures, REGION(entropy + i * FALCON_ENTROPY_BYTES,
                                                      FALCON_ENTROPY_BYTES)));
        if (rules->binds_key && !rules->hashes_twice && i + 1 < count) {
            region_series later = {request->signatures + (i + 1) * request->stride, size,
                                   request->stride, count - i - 1};
            overlap |= series_overlaps(later, message);
        }
    }
    return overlap ? FALCON_ERR_ARGUMENT : FALCON_OK;
}

/* Out of line, so that a microcontroller, which brings its own entropy, saves this frame. */
NO_INLINE falcon_status sign_with_system_entropy(const sign_ops *ops, sign_request *request,
                                                 arena scratch)
{
    uint8_t fresh[SIGN_GROUP * FALCON_ENTROPY_BYTES];
    falcon_status status = falcon_system_random(fresh, request->count * FALCON_ENTROPY_BYTES);
    if (status == FALCON_OK) {
        request->entropy = fresh;
        status = ops->sign(request, scratch);
        request->entropy = NULL;
    }
    wipe(fresh, sizeof fresh);
    return status;
}

/* Signs a checked request, SIGN_GROUP messages at a time, and uses it up. */
static falcon_status serve(const sign_ops *ops, sign_request *request, void *work, size_t needed)
{
    TRY(check_request_overlap(request, REGION(work, needed)));
    timing_mode mode = secret_call_begin();
    falcon_status status = FALCON_OK;
    arena scratch = arena_over(work, needed);
    for (size_t left = request->count; left > 0;) {
        request->count = left < SIGN_GROUP ? left : SIGN_GROUP;
        bool has_randomness = request->entropy != NULL || request->chosen != NULL;
        status = has_randomness ? ops->sign(request, scratch)
                                : sign_with_system_entropy(ops, request, scratch);
        left -= request->count;
        if (status != FALCON_OK || left == 0) {
            break;
        }
        request->messages += SIGN_GROUP;
        request->signatures += SIGN_GROUP * request->stride;
        request->signature_lens += SIGN_GROUP;
        if (request->entropy != NULL) {
            request->entropy += SIGN_GROUP * FALCON_ENTROPY_BYTES;
        }
    }
    secret_call_end(mode, work, needed);
    return status;
}

/* Completes a request that has its key, its randomness and its output, and serves it. */
static falcon_status sign_one(sign_request *request, const falcon_options *options,
                              const falcon_bytes *message, void *work, size_t work_len)
{
    const sign_ops *ops = NULL;
    TRY(check_input(request->signature_lens, 1));
    request->count = 1;
    request->messages = message;
    request->stride = *request->signature_lens;
    TRY(check_request(&ops, request, options));
    size_t needed = sign_workspace(request->key->is_expanded, 1, request->key->logn);
    TRY(check_space(work, work_len, needed));
    return serve(ops, request, work, needed);
}

falcon_status falcon_sign(const falcon_private_key *key, const falcon_options *options,
                          const uint8_t *entropy, const uint8_t *message, size_t message_len,
                          uint8_t *signature, size_t *signature_len, void *work, size_t work_len)
{
    sign_request request = {
        .key = key, .entropy = entropy, .signatures = signature, .signature_lens = signature_len};
    return sign_one(&request, options, &(falcon_bytes){message, message_len}, work, work_len);
}

falcon_status falcon_hazmat_sign(const falcon_private_key *key, falcon_format format,
                                 const uint8_t *seed, size_t seed_len, const uint8_t *nonce,
                                 const uint8_t *message, size_t message_len, uint8_t *signature,
                                 size_t *signature_len, void *work, size_t work_len)
{
    const sign_ops *ops = NULL;
    TRY(check_private_key(&ops, key));
    TRY(key->scheme == FALCON_SCHEME_FALCON ? check_input(seed, seed_len) : FALCON_ERR_OPTIONS);
    chosen_randomness chosen = {.seed = {seed, seed_len}, .nonce = nonce};
    sign_request request = {
        .key = key, .chosen = &chosen, .signatures = signature, .signature_lens = signature_len};
    return sign_one(&request, &(falcon_options){.format = format},
                    &(falcon_bytes){message, message_len}, work, work_len);
}

falcon_status falcon_sign_many(const falcon_private_key *key, const falcon_options *options,
                               const uint8_t *entropy, const falcon_bytes *messages, size_t count,
                               uint8_t *signatures, size_t stride, size_t *signature_lens,
                               void *work, size_t work_len)
{
    const sign_ops *ops = NULL;
    sign_request request = {.key = key,
                            .count = count,
                            .messages = messages,
                            .entropy = entropy,
                            .signatures = signatures,
                            .stride = stride,
                            .signature_lens = signature_lens};
    TRY(check_request(&ops, &request, options));
    size_t needed = sign_many_workspace(key->logn);
    TRY(check_space(work, work_len, needed));
    return serve(ops, &request, work, needed);
}

falcon_status falcon_signer_start(falcon_signer *signer, size_t signer_size,
                                  const falcon_private_key *key, const falcon_options *options,
                                  const uint8_t *entropy)
{
    const sign_ops *ops = NULL;
    falcon_options resolved;
    TRY(check_object_space(signer, signer_size, sizeof *signer));
    falcon_status key_status = check_private_key(&ops, key);
    TRY(CHECK_APART(
        1, REGION_OF(signer), key_status == FALCON_OK ? private_key_region(key) : REGION(NULL, 0),
        REGION_OF(options), context_region(options), REGION(entropy, FALCON_ENTROPY_BYTES)));
    wipe(signer, sizeof *signer); /* so that a failure leaves no earlier signer alive */
    TRY(key_status);
    TRY(options_resolve(&resolved, (falcon_scheme)key->scheme, options));

    uint8_t fresh[FALCON_ENTROPY_BYTES];
    if (entropy == NULL) {
        TRY(falcon_system_random(fresh, sizeof fresh));
        entropy = fresh;
    }
    timing_mode mode = secret_call_begin();
    ops->start(signer, key, &resolved, entropy);
    secret_call_end(mode, fresh, sizeof fresh);
    return FALCON_OK;
}

static falcon_status check_signer(const sign_ops **ops, const falcon_signer *signer)
{
    TRY(check_object_address(signer));
    bool live = signer->tag == SIGNER_TAG && (unsigned)signer->format - 1 < FALCON_FORMAT_CT;
    return live ? check_private_key(ops, signer->key) : FALCON_ERR_OBJECT;
}

falcon_status falcon_signer_update(falcon_signer *signer, const uint8_t *chunk, size_t chunk_len)
{
    const sign_ops *ops = NULL;
    TRY(check_signer(&ops, signer));
    TRY(check_input(chunk, chunk_len));
    TRY(CHECK_APART(1, REGION_OF(signer), REGION(chunk, chunk_len)));
    if (signer->format == FALCON_FORMAT_CT) { /* the message is a secret */
        timing_mode mode = secret_call_begin();
        ops->absorb(signer, chunk, chunk_len);
        secret_call_end(mode, NULL, 0);
    } else {
        ops->absorb(signer, chunk, chunk_len);
    }
    return FALCON_OK;
}

falcon_status falcon_signer_finish(falcon_signer *signer, uint8_t *signature, size_t *signature_len,
                                   void *work, size_t work_len)
{
    const sign_ops *ops = NULL;
    TRY(check_signer(&ops, signer));
    const falcon_private_key *key = signer->key;
    size_t needed = sign_workspace(key->is_expanded, 1, key->logn);
    size_t size = signature_size(signer->format, key->logn);
    TRY(check_output(signature, signature_len, size));
    TRY(check_space(work, work_len, needed));
    TRY(CHECK_APART(3, REGION(work, needed), REGION(signature, size), REGION_OF(signature_len),
                    REGION_OF(signer), private_key_region(key)));

    timing_mode mode = secret_call_begin();
    falcon_status status = ops->finish(signer, signature, signature_len, arena_over(work, needed));
    wipe(signer, sizeof *signer);
    secret_call_end(mode, work, needed);
    return status;
}
