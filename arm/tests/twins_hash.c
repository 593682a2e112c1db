/* The kernels of hash/ against their portable twins. */
#include "tests/check.h"

#include "hash/chacha.h"
#include "hash/keccak.h"
#include "hash/point_words.h"

static void check_keccak(void)
{
    uint64_t ours[KECCAK_LANES], twin[KECCAK_LANES];
    for (size_t i = 0; i < KECCAK_LANES; i++) {
        ours[i] = twin[i] = random_pattern();
    }
    keccak_permute(ours);
    keccak_permute_portable(twin);
    CHECK(memcmp(ours, twin, sizeof ours) == 0);
}

static void check_chacha(void)
{
    uint8_t ours[CHACHA_OUTPUT_BYTES + 4] = {0}, twin[CHACHA_OUTPUT_BYTES + 4] = {0};
    uint32_t key[CHACHA_KEY_WORDS];
    test_random_bytes(key, sizeof key);
    uint64_t counter = random_pattern() - random_below(8);
    unsigned rounds = 2 + 2 * random_below(10), offset = random_below(4);
    chacha_blocks(ours + offset, key, counter, rounds);
    chacha_blocks_portable(twin + offset, key, counter, rounds);
    CHECK(memcmp(ours, twin, sizeof ours) == 0);
    chacha_block(ours + offset, key, counter, rounds);
    chacha_block_portable(twin + offset, key, counter, rounds);
    CHECK(memcmp(ours, twin, sizeof ours) == 0);
}

/* Words near the multiples of q, in both byte orders, among uniform ones. */
static void check_point(void)
{
    uint16_t words[4 * 4 * SHAKE_RATE_LANES];
    uint64_t lanes[4 * SHAKE_RATE_LANES];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        uint16_t edge = (uint16_t)(FALCON_Q * random_below(6) + random_below(3) - 1);
        const uint16_t choices[] = {(uint16_t)test_random(), edge, __builtin_bswap16(edge)};
        words[i] = choices[random_below(3)];
    }
    memcpy(lanes, words, sizeof lanes);
    int16_t ours[129] = {0}, twin[129] = {0};
    size_t n = 1 + random_below(128), filled = random_below(n), stride = 1 + 3 * random_below(2);
    bool little_endian = test_random() & 1;
    size_t count = point_extend_vartime(ours, filled, n, lanes, stride, little_endian);
    CHECK(count == point_extend_vartime_portable(twin, filled, n, lanes, stride, little_endian));
    CHECK(memcmp(ours, twin, count * sizeof *ours) == 0 && ours[n] == 0);
}

int main(void)
{
    for (unsigned round = 0; round < 1000; round++) {
        check_keccak();
        check_chacha();
        check_point();
    }
    return 0;
}
