/* PQClean's sampler, for docs/examples/sampler_driver.c. Its generator's buffer is replaced by
 * the driver's bytes. Compile with a folder of PQClean's as the include path, LOGN and SAMPLER. */
#include "inner.h"

static unsigned (*source)(void);

static uint64_t next_word(void)
{
    uint64_t word = 0;
    for (int shift = 0; shift < 64; shift += 8) {
        word |= (uint64_t)source() << shift;
    }
    return word;
}

#define prng_get_u64(generator) next_word()
#define prng_get_u8(generator) source()
#include "sign.c"

int sampler_z(double mu, double sigma, unsigned (*next_byte)(void))
{
    const double reals[] = {mu, 1 / sigma};
    fpr bits[2]; /* its numbers are the bits of binary64 */
    memcpy(bits, reals, sizeof bits);
    sampler_context context = {.sigma_min = fpr_sigma_min[LOGN]};
    source = next_byte;
    return SAMPLER(&context, bits[0], bits[1]);
}
