/* The source that is proved: the library's own files, with the portable manifest. */
#define FALCON_WITH_NATIVE 0
#define ENGINE(name) falcon_emulated_##name

#include <stdint.h>

/*@ logic integer degree(integer logn) = (uint64_t)(1 << logn);
    predicate readable(uint8_t *in, integer len) = \valid_read(in + (0 .. len - 1));
    predicate writable(uint8_t *out, integer len) = \valid(out + (0 .. len - 1)); */

#include "api/verify.c"
#include "codec/private_key.h"
#include "engines/verify_table.h"

/* ---- Contracts that long_loops() of any_content.c proves, and the other proofs use ---- */

/*@ requires readable(in, 8); assigns \result \from in[0 .. 7]; */
static uint64_t load_le64(const uint8_t *in);

/*@ requires readable(in, 4); assigns \result \from in[0 .. 3]; */
static uint32_t load_le32(const uint8_t *in);

/*@ requires \valid(lanes + (0 .. 24)); assigns lanes[0 .. 24] \from lanes[0 .. 24]; */
static void keccak_permute_portable(uint64_t *lanes);

/*@ requires logn == LOGN && \valid(a + (0 .. degree(LOGN) - 1));
    assigns a[0 .. degree(LOGN) - 1] \from a[0 .. degree(LOGN) - 1]; */
static void ntt_forward_portable(int16_t *a, unsigned logn);

/*@ requires logn == LOGN && \valid(a + (0 .. degree(LOGN) - 1));
    assigns a[0 .. degree(LOGN) - 1] \from a[0 .. degree(LOGN) - 1]; */
static void ntt_inverse_portable(int16_t *a, unsigned logn);

/* ---- Contracts that any_length.c proves, and any_content.c uses ---- */

/*@ requires \valid(shake) && shake->position < SHAKE_RATE && readable((uint8_t *)data, len);
    assigns shake->lanes[0 .. 24], shake->position \from *shake, ((uint8_t *)data)[0 .. len - 1],
   len; ensures shake->position < SHAKE_RATE; */
static void shake_absorb(shake256 *shake, const void *data, size_t len);

/*@ requires 1 <= logn <= 10 && \valid(s2 + (0 .. degree(logn) - 1)) && readable(in, len);
    assigns \result, s2[0 .. degree(logn) - 1] \from in[0 .. len - 1], len;
    ensures \result <= len; */
static size_t compressed_decode_vartime_portable(int16_t *s2, const uint8_t *in, size_t len,
                                                 bool low_first, unsigned logn);
