/* Contracts for Frama-C's WP, which proves these functions for inputs of every length and content,
 * at every degree. It proves each from the contracts of those that it calls. */
#include "source.h"

/* WP keeps types apart, so it needs the contract of memcpy for the type that is copied. */
/*@ requires writable(out, len) && readable(in, len);
    requires \separated(out + (0 .. len - 1), in + (0 .. len - 1));
    assigns out[0 .. len - 1]; */
void memcpy_of_bytes(uint8_t *out, const uint8_t *in, size_t len);

#define memcpy memcpy_of_bytes
#include "api/signature.c"

/* ---- Sizes ---- */

/*@ requires len >= 31;
    assigns \nothing;
    ensures (uint8_t *)work <= \result.next <= (uint8_t *)work + 31;
    ensures \result.left == len - 31; */
static arena arena_over(void *work, size_t len);

/*@ requires 1 <= logn <= 10; assigns \nothing; */
static size_t signature_size(falcon_format format, unsigned logn);

/*@ requires 1 <= logn <= 10; assigns \nothing; */
static size_t public_key_size(unsigned logn);

/*@ requires 1 <= logn <= 10 && 0 <= scheme <= FALCON_SCHEME_FN_DSA_2026_07; assigns \nothing; */
static size_t private_key_size(falcon_scheme scheme, unsigned logn);

/*@ assigns \nothing; ensures \result <= 10; */
static unsigned header_logn(uint8_t header, unsigned kind);

/*@ assigns \nothing; ensures \result ==> 1 <= logn <= 10; */
static bool scheme_has_degree(falcon_scheme scheme, unsigned logn);

/* ---- Compressed and padded signatures ---- */

/*@ requires count < 64; assigns \nothing; */
static bit_window window_skip(bit_window window, unsigned count, bool low_first);

/*@ requires 1 <= width < 32; assigns \nothing; */
static uint32_t window_field(bit_window window, unsigned width, bool low_first);

/*@ assigns \nothing; */
static unsigned compressed_count_zeros(bit_window window, bool low_first);

/*@ requires readable(in, len); assigns \nothing; */
static bit_window bits_peek(const uint8_t *in, size_t len, size_t position, bool low_first);

/*@ requires 1 <= logn <= 10 && readable(signature, len);
    assigns \nothing;
    ensures \result ==> len > SIGNATURE_BODY_OFFSET; */
static bool signature_is_framed(const uint8_t *signature, size_t len, falcon_format format,
                                unsigned logn);

/*@ requires 1 <= logn <= 10 && \valid(s2 + (0 .. degree(logn) - 1));
    requires 0 <= scheme <= FALCON_SCHEME_FN_DSA_2026_07 && format != FALCON_FORMAT_CT;
    requires len > SIGNATURE_BODY_OFFSET && readable(signature, len); */
static bool signature_decode_vartime(int16_t *s2, falcon_scheme scheme, falcon_format format,
                                     const uint8_t *signature, size_t len, unsigned logn);

/*@ requires 0 <= scheme <= FALCON_SCHEME_FN_DSA_2026_07;
    assigns \nothing;
    ensures \valid_read(\result) && \result->min_logn >= 1; */
static const scheme_rules *rules_of(falcon_scheme scheme);

/* ---- Keys: only the length that any_content.c takes gets past this ---- */

/*@ requires 0 <= scheme <= FALCON_SCHEME_FN_DSA_2026_07 && \valid(logn) && readable(encoded, len);
    assigns *logn;
    ensures \result == FALCON_OK ==> 1 <= *logn <= 10; */
static falcon_status key_check_frame(unsigned *logn, unsigned kind, falcon_scheme scheme,
                                     const uint8_t *encoded, size_t len);

/* ---- Signed messages ---- */

/*@ requires \valid_read(regions + (0 .. count - 1)) && written <= count; assigns \nothing; */
static falcon_status check_regions(size_t written, const region *regions, size_t count);

/*@ requires len == 0 || (writable(out, len) && readable(bytes, len));
    requires \separated(out + (0 .. len - 1), bytes + (0 .. len - 1));
    assigns out[0 .. len - 1];
    ensures \result == out + len; */
static uint8_t *append(uint8_t *out, const uint8_t *bytes, size_t len);

/*@ requires \valid_read(capacity);
    assigns \nothing;
    ensures \result == FALCON_OK ==> needed <= *capacity; */
static falcon_status check_output(const void *out, const size_t *capacity, size_t needed);

/*@ requires 1 <= logn <= 10; assigns \nothing; */
static bool suits_round3(size_t len, uint8_t last_byte, unsigned logn);

/*@ assigns \nothing; */
static region unless_in_place(const uint8_t *bytes, size_t len, const uint8_t *place);

/*@ predicate lies_in(falcon_bytes part, uint8_t *whole, integer len) =
        \base_addr(part.data) == \base_addr(whole) && whole <= part.data &&
        part.data + part.len <= whole + len;
    predicate can_detach(uint8_t *in, integer len, uint8_t *out, size_t *out_len, falcon_bytes
   *message) = readable(in, len) && \valid(out_len) && \valid(message) && writable(out, *out_len) &&
        \separated(in + (0 .. len - 1), out + (0 .. *out_len - 1)); */

/*@ requires can_detach(envelope.data, envelope.len, signature, signature_len, message);
    requires 1 <= logn <= 10;
    ensures \result == FALCON_OK ==> lies_in(*message, envelope.data, envelope.len); */
static falcon_status detach_padded(falcon_bytes envelope, unsigned logn, uint8_t *signature,
                                   size_t *signature_len, falcon_bytes *message);

/*@ requires can_detach(envelope.data, envelope.len, signature, signature_len, message);
    requires envelope.len > ENVELOPE_MESSAGE_OFFSET;
    ensures \result == FALCON_OK ==> lies_in(*message, envelope.data, envelope.len); */
static falcon_status detach_round3(falcon_bytes envelope, uint8_t *signature, size_t *signature_len,
                                   falcon_bytes *message);

/*@ requires can_detach(signed_message, signed_len, signature, signature_len, message);
    ensures \result == FALCON_OK ==> lies_in(*message, signed_message, signed_len); */
falcon_status falcon_detach(const uint8_t *signed_message, size_t signed_len, uint8_t *signature,
                            size_t *signature_len, falcon_bytes *message);
