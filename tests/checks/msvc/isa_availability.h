/* What the core uses of MSVC's <isa_availability.h>, and of the variable that its runtime sets. */
#ifndef FALCON_CHECKS_MSVC_ISA_AVAILABILITY_H
#define FALCON_CHECKS_MSVC_ISA_AVAILABILITY_H

#define __ISA_AVAILABLE_AVX2 5

__attribute__((weak)) int __isa_available;

__attribute__((constructor)) static void set_isa_available(void)
{
    __isa_available = __builtin_cpu_supports("avx2") ? __ISA_AVAILABLE_AVX2 : 0;
}

#endif
