/* Converting among signature formats, and NIST's signed messages. */
#include "api/arguments.h"
#include "codec/signature.h"
#include "modq/coefficients.h"
#include "verify/sizes.h"

/* The round-3 envelope is: length, nonce, message, header, body. The length, on two bytes with
 * the high one first, counts the header and body. The padded envelope is: signature, message. */
#define ENVELOPE_LENGTH_BYTES 2
#define ENVELOPE_MESSAGE_OFFSET (ENVELOPE_LENGTH_BYTES + FALCON_NONCE_BYTES)

/* The logn of a signature that is framed as this format, or else 0. */
static unsigned framed_logn(const uint8_t *signature, size_t len, falcon_format format)
{
    unsigned kind = format == FALCON_FORMAT_CT ? HEADER_CT : HEADER_COMPRESSED;
    unsigned logn = len > 0 ? header_logn(signature[0], kind) : 0;
    return logn > 0 && signature_is_framed(signature, len, format, logn) ? logn : 0;
}

falcon_status falcon_convert_signature(const uint8_t *signature, size_t signature_len,
                                       falcon_format format, uint8_t *out, size_t *out_len,
                                       void *work, size_t work_len)
{
    const falcon_scheme scheme = FALCON_SCHEME_FALCON;
    falcon_options wanted;
    TRY(options_resolve(&wanted, scheme, &(falcon_options){.format = format}));
    TRY(check_input(signature, signature_len));
    bool from_ct = framed_logn(signature, signature_len, FALCON_FORMAT_CT) > 0;
    falcon_format from = from_ct ? FALCON_FORMAT_CT : FALCON_FORMAT_DEFAULT;
    falcon_format to = options_signing_format(&wanted);
    unsigned logn = framed_logn(signature, signature_len, from);
    if (logn == 0) {
        return FALCON_ERR_SIGNATURE;
    }
    TRY(check_output(out, out_len, signature_size(to, logn)));
    TRY(check_space(work, work_len, verify_workspace(logn)));
    const region scratch_region = {work, verify_workspace(logn)};
    TRY(CHECK_APART(2, scratch_region, REGION_OF(out_len), REGION(signature, signature_len),
                    REGION(out, signature_size(to, logn))));

    arena scratch = arena_over(work, work_len);
    int16_t *s2 = TAKE(&scratch, int16_t, DEGREE(logn));
    if (!signature_decode_vartime(s2, scheme, from, signature, signature_len, logn)) {
        return FALCON_ERR_SIGNATURE;
    }
    int16_t max_field = signed_fields(ct_field_bits[logn], false).max;
    bool fits = to == FALCON_FORMAT_CT ? bounded_sqnorm(s2, max_field, logn) < SQNORM_OUT_OF_RANGE
                                       : signature_fits(to, s2, logn) != 0;
    if (!fits) { /* known before anything is written, since the output may replace the input */
        return FALCON_ERR_OPTIONS;
    }
    *out_len = signature_encode(out, scheme, to, signature + SIGNATURE_NONCE_OFFSET, s2, logn);
    return FALCON_OK;
}

/* memcpy that allows a source that is empty or already in place, and returns the end of the copy.
 */
static uint8_t *append(uint8_t *out, const uint8_t *bytes, size_t len)
{
    if (len > 0 && bytes != out) {
        memcpy(out, bytes, len);
    }
    return out + len;
}

/* An input that is to be copied to `place`. If it is there already, no overlap can harm it. */
static region unless_in_place(const uint8_t *bytes, size_t len, const uint8_t *place)
{
    return REGION(bytes, bytes == place ? 0 : len);
}

/* Whether a signature of this length and last byte may be in a round-3 envelope. That allows no
 * padding, which would pass unseen once detached; a body's last byte is never zero. */
static bool suits_round3(size_t len, uint8_t last_byte, unsigned logn)
{
    return last_byte != 0 && len <= signature_size(FALCON_FORMAT_COMPRESSED, logn);
}

falcon_status falcon_attach(falcon_format format, const uint8_t *signature, size_t signature_len,
                            const uint8_t *message, size_t message_len, uint8_t *out,
                            size_t *out_len)
{
    TRY(check_input(signature, signature_len));
    TRY(check_input(message, message_len));
    if ((unsigned)format >= FALCON_FORMAT_CT) {
        return format == FALCON_FORMAT_CT ? FALCON_ERR_OPTIONS : FALCON_ERR_ARGUMENT;
    }
    bool padded = format == FALCON_FORMAT_PADDED;
    unsigned logn = framed_logn(signature, signature_len, format);
    size_t counted = signature_len - FALCON_NONCE_BYTES;
    if (logn == 0 ||
        (!padded && !suits_round3(signature_len, signature[signature_len - 1], logn))) {
        return FALCON_ERR_SIGNATURE;
    }
    size_t overhead = signature_len + (padded ? 0 : ENVELOPE_LENGTH_BYTES);
    if (message_len > SIZE_MAX - overhead) {
        return FALCON_ERR_SIZE;
    }
    TRY(check_output(out, out_len, overhead + message_len));
    const uint8_t *message_place = out + (padded ? signature_len : ENVELOPE_MESSAGE_OFFSET);
    TRY(CHECK_APART(2, REGION(out, overhead + message_len), REGION_OF(out_len),
                    unless_in_place(signature, signature_len, padded ? out : NULL),
                    unless_in_place(message, message_len, message_place)));
    if (padded) {
        append(append(out, signature, signature_len), message, message_len);
    } else {
        *out++ = (uint8_t)(counted >> 8);
        *out++ = (uint8_t)counted;
        out = append(out, signature + SIGNATURE_NONCE_OFFSET, FALCON_NONCE_BYTES);
        out = append(out, message, message_len);
        *out++ = (uint8_t)(HEADER_ENVELOPED + logn);
        append(out, signature + SIGNATURE_BODY_OFFSET, counted - 1);
    }
    *out_len = overhead + message_len;
    return FALCON_OK;
}

static falcon_status detach_padded(falcon_bytes envelope, unsigned logn, uint8_t *signature,
                                   size_t *signature_len, falcon_bytes *message)
{
    size_t len = signature_size(FALCON_FORMAT_PADDED, logn);
    if (envelope.len < len) {
        return FALCON_ERR_SIGNATURE;
    }
    TRY(check_output(signature, signature_len, len));
    TRY(CHECK_APART(3, REGION_OF(signature_len), REGION_OF(message),
                    unless_in_place(signature, len, envelope.data),
                    REGION(envelope.data, envelope.len)));
    append(signature, envelope.data, len);
    *signature_len = len;
    *message = (falcon_bytes){envelope.data + len, envelope.len - len};
    return FALCON_OK;
}

static falcon_status detach_round3(falcon_bytes envelope, uint8_t *signature, size_t *signature_len,
                                   falcon_bytes *message)
{
    size_t counted = (size_t)envelope.data[0] << 8 | envelope.data[1];
    if (counted < 2 || counted > envelope.len - ENVELOPE_MESSAGE_OFFSET) {
        return FALCON_ERR_SIGNATURE;
    }
    const uint8_t *header = envelope.data + (envelope.len - counted);
    unsigned logn = header_logn(*header, HEADER_ENVELOPED);
    size_t len = FALCON_NONCE_BYTES + counted;
    if (logn == 0 || !suits_round3(len, header[counted - 1], logn)) {
        return FALCON_ERR_SIGNATURE;
    }
    TRY(check_output(signature, signature_len, len));
    TRY(CHECK_APART(3, REGION_OF(signature_len), REGION_OF(message), REGION(signature, len),
                    REGION(envelope.data, envelope.len)));
    *signature++ = signature_header(FALCON_FORMAT_COMPRESSED, logn);
    signature = append(signature, envelope.data + ENVELOPE_LENGTH_BYTES, FALCON_NONCE_BYTES);
    append(signature, header + 1, counted - 1);
    *signature_len = len;
    *message = (falcon_bytes){envelope.data + ENVELOPE_MESSAGE_OFFSET,
                              envelope.len - ENVELOPE_MESSAGE_OFFSET - counted};
    return FALCON_OK;
}

falcon_status falcon_detach(const uint8_t *signed_message, size_t signed_len, uint8_t *signature,
                            size_t *signature_len, falcon_bytes *message)
{
    TRY(check_input(signed_message, signed_len));
    if (message == NULL) {
        return FALCON_ERR_ARGUMENT;
    }
    if (signed_len <= ENVELOPE_MESSAGE_OFFSET) {
        return FALCON_ERR_SIGNATURE;
    }
    /* As the top of a length, a padded signature's header would be far beyond any signature's. */
    falcon_bytes envelope = {signed_message, signed_len};
    unsigned padded_logn = header_logn(signed_message[0], HEADER_COMPRESSED);
    return padded_logn > 0 ? detach_padded(envelope, padded_logn, signature, signature_len, message)
                           : detach_round3(envelope, signature, signature_len, message);
}
