/* What the test firmware shares. Each program exits 0 on success. */
#ifndef ARM_TESTS_CHECK_H
#define ARM_TESTS_CHECK_H

#include "../../tests/c/check.h"
#include "board/board.h"

#define REAL_IS_EMULATED
#if FALCON_WITH_M4_ASSEMBLY
#define ENGINE_MANIFEST "manifests/m4.h"
#endif

#define TEXT(line) #line
#define PLACE(line) __FILE__ ":" TEXT(line)
#undef CHECK
#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            print(PLACE(__LINE__) ": failed: " #condition "\n");                                   \
            board_exit(1);                                                                         \
        }                                                                                          \
    } while (0)

/* Nearly uniform in 0..bound-1. */
static inline uint32_t random_below(uint32_t bound)
{
    return (uint32_t)((test_random() >> 32) * bound >> 32);
}

/* Uniform bits, or long runs of ones and zeros, which reach carries and ties. */
static inline uint64_t random_pattern(void)
{
    uint64_t choice = test_random(), bits = (choice & 1) ? test_random() : 0;
    for (uint64_t runs = choice >> 1 & 3; runs > 0; runs--) {
        choice >>= 8;
        bits ^= UINT64_MAX >> (choice & 63);
    }
    return (choice & 0x300) ? bits : bits & UINT64_MAX << (choice >> 10 & 63);
}

#endif
