/* What every Cortex-M4 assembly file starts with.
 *
 * Routines follow the AAPCS and are reentrant. They use neither r9, nor `it`, nor a division, nor
 * the floating-point unit, and no branch or address depends on a secret. */
#if !defined(__ARM_FEATURE_DSP) || defined(__ARM_BIG_ENDIAN)
#error "this assembly needs a little-endian core with the DSP extension"
#endif
    .syntax unified
    .thumb

/* A routine in a section of its own, so that the linker can drop it. */
.macro begin name
    .section .text.falcon_m4_\name, "ax", %progbits
    .balign 4
    .global falcon_m4_\name
    .type falcon_m4_\name, %function
falcon_m4_\name:
.endm

.macro end name
    .ltorg
    .size falcon_m4_\name, . - falcon_m4_\name
.endm

.macro constant reg, value
    movw \reg, #(\value) & 0xFFFF
    movt \reg, #((\value) >> 16) & 0xFFFF
.endm

/* Zeroes the lowest `bytes` of the stack, a multiple of 4, and releases them. */
.macro wipe_frame bytes, scratch
    mov \scratch, #0
    .set .Lwiped, 0
    .rept (\bytes) / 4
    str \scratch, [sp, #.Lwiped]
    .set .Lwiped, .Lwiped + 4
    .endr
    add sp, #\bytes
.endm
