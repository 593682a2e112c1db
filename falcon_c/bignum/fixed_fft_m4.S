/* The transforms of fixed_fft.h.
 *
 * Factors are recoded as two signed words, so that signed products need no correction. That asks
 * for parts below 2^63 - 2^31. A butterfly takes every register but lr, which points at its first
 * slot; the rest of the loop's state lies in the frame. */
#include "base/assembly_m4.inc"

    .set .Lhalf, 0 /* in bytes */
    .set .Lroot, 4
    .set .Lblock_end, 8
    .set .Lend, 12

/* high:low = floor(a1:a0 * b1:b0 / 2^64) */
.macro multiply_high low, high, a0, a1, b0, b1
    smmul \high, \a0, \b0
    asr \low, \high, #31
    smlal \high, \low, \a0, \b1
    smlal \high, \low, \a1, \b0
    asr \high, \low, #31
    smlal \low, \high, \a1, \b1
.endm

/* fixed_complex_multiply_high: {r8, r10, r11, r12} = {r0-r3} * {r4-r7} */
.macro complex_multiply_high
    add r1, r1, r0, lsr #31
    add r3, r3, r2, lsr #31
    add r5, r5, r4, lsr #31
    add r7, r7, r6, lsr #31
    multiply_high r8, r10, r0, r1, r4, r5
    multiply_high r11, r12, r2, r3, r6, r7
    subs r8, r8, r11
    sbc r10, r10, r12
    multiply_high r11, r12, r0, r1, r6, r7
    multiply_high r0, r1, r2, r3, r4, r5
    cmp r0, r0 /* sets the carry, which adds the unit */
    adcs r11, r11, r0
    adc r12, r12, r1
.endm

.macro store_slot base, w, x, y, z
    str \w, [\base]
    str \x, [\base, #4]
    str \y, [\base, #8]
    str \z, [\base, #12]
.endm

.macro forward_butterfly
    ldrd r10, r11, [sp, #.Lhalf]
    add r10, lr
    ldm r11, {r4-r7}
    ldm r10, {r0-r3}
    complex_multiply_high
    adds r8, r8, r8
    adc r10, r10, r10
    adds r11, r11, r11
    adc r12, r12, r12
    ldm lr, {r0-r3}
    adds r4, r0, r8
    adc r5, r1, r10
    adds r6, r2, r11
    adc r7, r3, r12
    store_slot lr, r4, r5, r6, r7
    ldr r4, [sp, #.Lhalf]
    ldr r7, [sp, #.Lblock_end]
    add r5, lr, r4
    subs r0, r0, r8
    sbc r1, r1, r10
    subs r2, r2, r11
    sbc r3, r3, r12
    store_slot r5, r0, r1, r2, r3
.endm

/* Stores half the sum of a part, and leaves the difference in high:low. */
.macro sum_and_difference offset, low, high, other_low, other_high
    adds r8, \low, \other_low
    adc r10, \high, \other_high
    asrs r10, r10, #1
    rrx r8, r8
    str r8, [lr, #\offset]
    str r10, [lr, #\offset + 4]
    subs \low, \other_low
    sbcs \high, \other_high
.endm

.macro inverse_butterfly
    ldrd r10, r11, [sp, #.Lhalf]
    add r10, lr
    ldm lr, {r0-r3}
    ldm r10, {r4-r7}
    sum_and_difference 0, r0, r1, r4, r5
    sum_and_difference 8, r2, r3, r6, r7
    ldm r11, {r4-r7}
    negs r6, r6
    sbc r7, r7, r7, lsl #1
    complex_multiply_high
    ldr r4, [sp, #.Lhalf]
    ldr r7, [sp, #.Lblock_end]
    add r5, lr, r4
    store_slot r5, r8, r10, r11, r12
.endm

/* void NAME(fixed_complex *a, const fixed_complex *end, size_t half_bytes, const uint64_t *roots)
 * One level, whose blocks use the roots in order. */
.macro level name, butterfly
begin \name
    push {r1, r4-r8, r10, r11, lr}
    sub sp, #.Lend
    strd r2, r3, [sp, #.Lhalf]
    mov lr, r0
    mov r4, r2
1:  add r4, lr
    str r4, [sp, #.Lblock_end]
    .balign 4
2:  \butterfly
    add lr, #16
    cmp lr, r7
    bne 2b
    add lr, r4
    ldr r0, [sp, #.Lroot]
    ldr r1, [sp, #.Lend]
    adds r0, #16
    str r0, [sp, #.Lroot]
    cmp lr, r1
    bne 1b
    add sp, #.Lend + 4
    pop {r4-r8, r10, r11, pc}
end \name
.endm

    level fixed_fft_forward_level, forward_butterfly
    level fixed_fft_inverse_level, inverse_butterfly
