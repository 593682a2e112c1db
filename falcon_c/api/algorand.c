/* The plain signer, and Algorand's framing of it (Lazar and Peikert, Deterministic Falcon
 * Signatures, 2021). */
#include "api/algorand.h"

#include "api/key_checksum.h"
#include "codec/private_key.h"
#include "dispatch/plain_ops.h"

#define ALGORAND_LOGN 10
#define ALGORAND_HEADER 0xBA
#define ALGORAND_SALT_VERSION 0

size_t falcon_plain_workspace(unsigned logn)
{
    if (!scheme_has_degree(FALCON_SCHEME_FALCON, logn)) {
        return 0;
    }
    size_t encoded_key = ARENA_BLOCK(private_key_size(FALCON_SCHEME_FALCON, logn));
    return ARENA_WORKSPACE(encoded_key + plain_blocks(logn));
}

static falcon_status check_plain_request(const plain_request *request, const void *work,
                                         size_t work_len)
{
    const falcon_private_key *key = request->key;
    const sign_ops *ops = NULL;
    TRY(check_private_key(&ops, key));
    if (key->is_expanded) {
        return FALCON_ERR_OBJECT;
    }
    if (key->scheme != FALCON_SCHEME_FALCON ||
        (request->format != FALCON_FORMAT_COMPRESSED && request->format != FALCON_FORMAT_PADDED)) {
        return FALCON_ERR_OPTIONS;
    }
    TRY(check_input(request->nonce, FALCON_NONCE_BYTES));
    TRY(check_input(request->message.data, request->message.len));
    TRY(check_output(request->signature, request->signature_len,
                     signature_size(request->format, key->logn)));
    const region scratch = {work, falcon_plain_workspace(key->logn)};
    TRY(check_space(work, work_len, scratch.len));
    return CHECK_APART(3, scratch,
                       REGION(request->signature, signature_size(request->format, key->logn)),
                       REGION_OF(request->signature_len), private_key_region(key),
                       REGION(request->nonce, FALCON_NONCE_BYTES),
                       REGION(request->message.data, request->message.len));
}

/* Nothing is hedged, so a damaged G would sign a point that the sound key signs otherwise. */
static falcon_status sign_if_intact(const plain_request *request, const falcon_bytes *seed_parts,
                                    size_t count, arena scratch)
{
    falcon_engine engine = (falcon_engine)request->key->engine;
    if (!key_is_intact(sign_ops_for(engine), request->key)) {
        return FALCON_ERR_OBJECT;
    }
    return plain_ops_for(engine)->sign(request, seed_parts, count, scratch);
}

falcon_status falcon_plain_sign(const falcon_private_key *key, falcon_format format,
                                const uint8_t *seed, size_t seed_len, const uint8_t *nonce,
                                const uint8_t *message, size_t message_len, uint8_t *signature,
                                size_t *signature_len, void *leaves, void *work, size_t work_len)
{
    plain_request request = {key,       format,        nonce, {message, message_len},
                             signature, signature_len, leaves};
    TRY(check_plain_request(&request, work, work_len));
    TRY(check_input(seed, seed_len));
    size_t needed = falcon_plain_workspace(key->logn);
    TRY(CHECK_APART(1, REGION(work, needed), REGION(seed, seed_len)));
    timing_mode mode = secret_call_begin();
    falcon_status status =
        sign_if_intact(&request, &(falcon_bytes){seed, seed_len}, 1, arena_over(work, needed));
    secret_call_end(mode, work, needed);
    return status;
}

falcon_status falcon_algorand_sign(const falcon_private_key *key, const uint8_t *message,
                                   size_t message_len, uint8_t *signature, size_t *signature_len,
                                   void *leaves, void *work, size_t work_len)
{
    static const uint8_t logn = ALGORAND_LOGN;
    static const uint8_t nonce[FALCON_NONCE_BYTES] = {
        ALGORAND_SALT_VERSION, ALGORAND_LOGN, 'F', 'A', 'L', 'C', 'O', 'N', '_', 'D', 'E', 'T'};
    plain_request request = {
        key,   FALCON_FORMAT_COMPRESSED, nonce, {message, message_len}, signature, signature_len,
        leaves};
    TRY(check_plain_request(&request, work, work_len));
    TRY(key->logn == logn ? FALCON_OK : FALCON_ERR_OPTIONS);

    size_t needed = falcon_plain_workspace(logn);
    size_t encoded_len = private_key_size(FALCON_SCHEME_FALCON, logn);
    timing_mode mode = secret_call_begin();
    arena scratch = arena_over(work, needed);
    uint8_t *encoded = TAKE(&scratch, uint8_t, encoded_len);
    key_parts parts = key_parts_of(key);
    private_key_encode(encoded, FALCON_SCHEME_FALCON, parts.f, parts.g, parts.F, logn);

    const falcon_bytes seed[] = {{&logn, 1}, {encoded, encoded_len}, request.message};
    falcon_status status = sign_if_intact(&request, seed, 3, scratch);
    secret_call_end(mode, work, needed);
    if (status == FALCON_OK) { /* the salt version stands for the whole nonce */
        size_t body_len = *signature_len - SIGNATURE_BODY_OFFSET;
        memmove(signature + 2, signature + SIGNATURE_BODY_OFFSET, body_len);
        signature[0] = ALGORAND_HEADER;
        signature[1] = ALGORAND_SALT_VERSION;
        *signature_len = 2 + body_len;
    }
    return status;
}
