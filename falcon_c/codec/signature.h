/* Signatures in the three formats: a header, the nonce, and s2. */
#ifndef FALCON_CODEC_SIGNATURE_H
#define FALCON_CODEC_SIGNATURE_H

#include "codec/compressed.h"
#include "codec/fields.h"

static inline uint8_t signature_header(falcon_format format, unsigned logn)
{
    return (uint8_t)((format == FALCON_FORMAT_CT ? HEADER_CT : HEADER_COMPRESSED) + logn);
}

/* The mask of "signature_encode has room for s2". Constant-time. */
static inline uint32_t signature_fits(falcon_format format, const int16_t *s2, unsigned logn)
{
    uint32_t room = 8 * (uint32_t)(signature_size(format, logn) - SIGNATURE_BODY_OFFSET);
    return format == FALCON_FORMAT_CT ? ~0U : ~ct_sign32(room - compressed_bits(s2, logn));
}

/* Writes into signature_size(format, logn) bytes. Returns the length, or 0 if s2 does not fit.
 * The ct format is constant-time in s2 and always fits; the others are variable-time.
 * Requires: magnitudes of at most 2047, and within a field for ct. A short signature has both. */
static inline size_t signature_encode(uint8_t *out, falcon_scheme scheme, falcon_format format,
                                      const uint8_t *nonce, const int16_t *s2, unsigned logn)
{
    bool low_first = rules_of(scheme)->low_bits_first;
    size_t size = signature_size(format, logn), room = size - SIGNATURE_BODY_OFFSET;
    uint8_t *body = out + SIGNATURE_BODY_OFFSET;
    memmove(out + SIGNATURE_NONCE_OFFSET, nonce, FALCON_NONCE_BYTES); /* first: it may lie in out */
    out[0] = signature_header(format, logn);
    if (format == FALCON_FORMAT_CT) {
        fields_encode(body, s2, DEGREE(logn), signed_fields(ct_field_bits[logn], low_first));
        return size;
    }
    size_t used = compressed_encode_vartime(body, room, s2, low_first, logn);
    memset(body + used, 0, room - used);
    if (used == 0) {
        return 0;
    }
    return format == FALCON_FORMAT_PADDED ? size : SIGNATURE_BODY_OFFSET + used;
}

/* Whether the header and length suit the format and degree. If so, the nonce is there to read. */
static inline bool signature_is_framed(const uint8_t *signature, size_t len, falcon_format format,
                                       unsigned logn)
{
    bool fixed_length = format == FALCON_FORMAT_PADDED || format == FALCON_FORMAT_CT;
    return len > SIGNATURE_BODY_OFFSET && signature[0] == signature_header(format, logn) &&
           (!fixed_length || len == signature_size(format, logn));
}

/* Gives s2, or false unless these are the canonical bytes of the format. The default format is
 * compressed or padded. Requires: signature_is_framed. */
static inline bool signature_decode_vartime(int16_t *s2, falcon_scheme scheme, falcon_format format,
                                            const uint8_t *signature, size_t len, unsigned logn)
{
    bool low_first = rules_of(scheme)->low_bits_first;
    const uint8_t *body = signature + SIGNATURE_BODY_OFFSET;
    size_t body_len = len - SIGNATURE_BODY_OFFSET;
    if (format == FALCON_FORMAT_CT) {
        field_format fields = signed_fields(ct_field_bits[logn], low_first);
        return fields_decode(s2, body, DEGREE(logn), fields) != 0;
    }
    size_t used = compressed_decode_vartime(s2, body, body_len, low_first, logn);
    if (used == 0) {
        return false;
    }
    if (format == FALCON_FORMAT_COMPRESSED || len != padded_signature_bytes[logn]) {
        return used == body_len;
    }
    uint8_t padding = 0;
    /*@ loop assigns i, padding; */
    for (size_t i = used; i < body_len; i++) {
        padding |= body[i];
    }
    return padding == 0;
}

#endif
