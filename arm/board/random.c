/* The hardware random number generator, with the checks that RM0090 asks for. */
#include <string.h>

#include "board/board.h"
#include "board/registers.h"

#define RNG_ERRORS (RNG_SR_CECS | RNG_SR_SECS | RNG_SR_CEIS | RNG_SR_SEIS)

/* Replaces *word. False on a timeout, a clock or seed error, or a repeat of the last word. */
static bool next_word(uint32_t *word)
{
    if (!register_reaches(&RNG_SR, RNG_SR_DRDY, RNG_SR_DRDY)) {
        return false;
    }
    uint32_t last = *word;
    *word = RNG_DR;
    return (RNG_SR & RNG_ERRORS) == 0 && *word != last;
}

bool board_random(uint8_t *out, size_t len)
{
    clock_enable(&RCC_AHB2ENR, RCC_AHB2ENR_RNGEN);
    RNG_CR = RNG_CR_RNGEN;
    uint32_t word = 0;
    bool healthy = next_word(&word); /* the first word serves only for comparison */
    for (size_t done = 0; healthy && done < len; done += sizeof word) {
        healthy = next_word(&word);
        memcpy(out + done, &word, len - done < sizeof word ? len - done : sizeof word);
    }
    /* The reset also clears a seed error, so that a later call may succeed. */
    peripheral_stop(&RCC_AHB2RSTR, &RCC_AHB2ENR, RCC_AHB2ENR_RNGEN);
    *(volatile uint32_t *)&word = 0;
    if (!healthy) {
        memset(out, 0, len);
    }
    return healthy;
}
