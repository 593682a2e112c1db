/* CPU features. */
#ifndef FALCON_BASE_CPU_H
#define FALCON_BASE_CPU_H

#include "base/compiler.h"
#include "base/config.h"

/* Whether the CPU has all that AVX2_BEGIN allows, and the operating system saves its registers.
 * Every call on a key asks, and CPUID costs microseconds under a hypervisor. So this reads the
 * answer that the compiler's runtime stored when the program started. */
#if !FALCON_WITH_AVX2
static inline bool cpu_has_avx2(void)
{
    return false;
}
#elif FALCON_GNU_C && !defined(_MSC_VER)
static inline bool cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}
#else
#include <isa_availability.h>

extern int __isa_available; /* NOLINT(bugprone-reserved-identifier): Microsoft's runtime has it */

/* That runtime keeps only a level, at which Microsoft's own code also uses BMI and POPCNT. */
static inline bool cpu_has_avx2(void)
{
    return __isa_available >= __ISA_AVAILABLE_AVX2;
}
#endif

#endif
