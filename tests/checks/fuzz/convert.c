/* Fuzzes format conversion and the envelopes of signed messages. The input is tried as a signature
 * and as an envelope. Whatever is accepted must be canonical: it comes back byte for byte. */
#include "input.h"

#define LONGEST_SIGNATURE 1577

/* Replaces `out` with the converted signature. */
static falcon_status convert(buffer *out, buffer signature, falcon_format format)
{
    uint8_t converted[LONGEST_SIGNATURE];
    size_t len = sizeof converted;
    buffer work = buffer_new(falcon_size(FALCON_SIZE_WORK_VERIFY, FALCON_SCHEME_FALCON, 10));
    falcon_status status = falcon_convert_signature(signature.data, signature.len, format,
                                                    converted, &len, work.data, work.len);
    free(work.data);
    if (status == FALCON_OK) {
        buffer_replace(out, converted, len);
    }
    return status;
}

static bool same(buffer a, buffer b)
{
    return a.len == b.len && memcmp(a.data, b.data, a.len) == 0;
}

/* Bytes that decode are their own conversion to some format, from any other. */
static void try_as_signature(buffer signature)
{
    buffer there = {0}, back = {0};
    for (falcon_format to = FALCON_FORMAT_COMPRESSED; to <= FALCON_FORMAT_CT; to++) {
        falcon_status status = convert(&there, signature, to);
        if (status != FALCON_OK) {
            CHECK(status == FALCON_ERR_SIGNATURE || status == FALCON_ERR_OPTIONS);
            continue;
        }
        bool returns = false;
        for (falcon_format from = FALCON_FORMAT_COMPRESSED; from <= FALCON_FORMAT_CT; from++) {
            returns |= convert(&back, there, from) == FALCON_OK && same(back, signature);
        }
        /* But for a compressed body too long for any valid signature, which is never written. */
        unsigned logn = signature.data[0] & 15U;
        CHECK(returns || (signature.data[0] >> 4 == 3 &&
                          signature.len > falcon_size(FALCON_SIZE_SIGNATURE_COMPRESSED,
                                                      FALCON_SCHEME_FALCON, logn)));
    }
    free(there.data);
    free(back.data);
}

static void try_as_envelope(buffer envelope)
{
    uint8_t detached[LONGEST_SIGNATURE];
    size_t len = sizeof detached;
    falcon_bytes message;
    falcon_status status = falcon_detach(envelope.data, envelope.len, detached, &len, &message);
    if (status != FALCON_OK) {
        CHECK(status == FALCON_ERR_SIGNATURE);
        return;
    }
    bool padded = len + message.len == envelope.len;
    buffer again = buffer_new(envelope.len);
    CHECK(falcon_attach(padded ? FALCON_FORMAT_PADDED : FALCON_FORMAT_COMPRESSED, detached, len,
                        message.data, message.len, again.data, &again.len) == FALCON_OK);
    CHECK(same(again, envelope));
    free(again.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    buffer input = {(uint8_t *)data, len};
    try_as_signature(input);
    try_as_envelope(input);
    return 0;
}
