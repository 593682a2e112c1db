/* The transforms of ntt31.h. */
#include "base/assembly_m4.inc"

at .req r0
last .req r1 /* the end of the values */
half .req r2 /* in bytes */
roots .req r3
root .req r8
p .req r10
minus_inverse .req r11
block_end .req r12
first .req lr

.macro make_positive value, scratch
    and \scratch, p, \value, asr #31
    add \value, \scratch
.endm

/* r5 = r5 * root / 2^32, in 0..p-1. */
.macro multiply
    smull r6, r5, r5, root
    mul r7, r6, minus_inverse
    smlal r6, r5, r7, p
    make_positive r5, r6
.endm

.macro add_mod out, a, b
    sub \out, \a, p
    add \out, \b
    make_positive \out, r7
.endm

.macro forward_butterfly
    multiply
    add_mod r6, r4, r5
    subs r5, r4, r5
    make_positive r5, r7
    str r5, [at, half]
    str r6, [at], #4
.endm

.macro inverse_butterfly
    add_mod r6, r4, r5
    subs r5, r5, r4
    str r6, [at]
    multiply
    str r5, [at, half]
    adds at, #4
.endm

.macro level butterfly, load_root:vararg
    mov at, first
2:  \load_root
    add block_end, at, half
    .balign 4
3:  ldr r4, [at]
    ldr r5, [at, half]
    \butterfly
    cmp at, block_end
    bne 3b
    add at, half
    cmp at, last
    bne 2b
.endm

/* Takes (int32_t *a, unsigned logn, const prime31 *modulus), and leaves a's size in r4. */
.macro enter
    push {r4-r8, r10, r11, lr}
    ldm r2, {r4-r7}
    ldr r7, [r7, r1, lsl #2]
    push {r7} /* the last factor of an inverse transform */
    mov p, r4
    rsb minus_inverse, r5, #0
    mov roots, r6
    movs r4, #4
    lsls r4, r1
    mov first, at
    adds last, at, r4
.endm

begin ntt31_forward
    enter
    mov half, r4
    adds roots, #4
1:  ldr r4, [at]
    make_positive r4, r5
    str r4, [at], #4
    cmp at, last
    bne 1b
    b 5f
4:  level forward_butterfly, ldr root, [roots], #4
5:  lsrs half, #1
    cmp half, #4
    bhs 4b
    pop {r3-r8, r10, r11, pc}
end ntt31_forward

begin ntt31_inverse
    enter
    add roots, r4
    movs half, #4
    b 5f
4:  level inverse_butterfly, ldr root, [roots, #-4]!
    lsls half, #1
5:  add r4, first, half
    cmp r4, last
    bne 4b
    pop {root}
    mov at, first
    lsr half, p, #1
1:  ldr r5, [at]
    multiply
    subs r4, half, r5 /* negative if the value must be lowered */
    and r4, p, r4, asr #31
    subs r5, r4
    str r5, [at], #4
    cmp at, last
    bne 1b
    pop {r4-r8, r10, r11, pc}
end ntt31_inverse
