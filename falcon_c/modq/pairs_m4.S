/* Kernels of pointwise.h and coefficients.h, which take values two to a word. */
#include "base/assembly_m4.inc"

.macro products
    smulbb r4, r6, r5
    smultt r5, r6, r5
.endm

.macro halves operation
    \operation r5, r6, r5
    sxth r4, r5
    asrs r5, #16
.endm

/* void NAME(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn)
 * Barrett's reduction of r4 and r5. Its quotient is exact for sums and differences, which it thus
 * centres, and within 1/25 for products. */
.macro pointwise name, prime, combine:vararg
begin \name
    push {r4-r7, lr}
    movs r4, #2
    lsls r4, r3
    adds r3, r0, r4
    movw r12, #\prime
    constant lr, ((1<<32)+\prime/2)/\prime
    .balign 4
1:  ldr r6, [r1], #4
    ldr r5, [r2], #4
    \combine
    smmulr r6, r4, lr
    smmulr r7, r5, lr
    mls r4, r6, r12, r4
    mls r5, r7, r12, r5
    pkhbt r4, r4, r5, lsl #16
    str r4, [r0], #4
    cmp r0, r3
    bne 1b
    pop {r4-r7, pc}
end \name
.endm

    pointwise ntt_multiply, 12289, products
    pointwise modp_multiply, 18433, products
    pointwise modq_subtract, 12289, halves ssub16

.macro square_pair
    ldr r4, [r3], #4
    smlald r0, r1, r4, r4
    qsub16 r5, lr, r4
    qadd16 r6, lr, r4
    orrs r2, r5
    orrs r2, r6
.endm

/* uint64_t bounded_sqnorm(const int16_t *a, int16_t limit, unsigned logn) */
begin bounded_sqnorm
    push {r4-r6, lr}
    pkhbt lr, r1, r1, lsl #16
    mov r3, r0
    movs r4, #2
    lsls r4, r2
    add r12, r3, r4
    movs r0, #0
    movs r1, #0
    movs r2, #0
    cmp r4, #4
    beq 2f /* degree 2 has one pair */
    .balign 4
1:  square_pair
2:  square_pair
    cmp r3, r12
    bne 1b
    orr r2, r2, r2, lsl #16
    lsrs r2, #31
    orr r1, r1, r2, lsl #48 - 32
    pop {r4-r6, pc}
end bounded_sqnorm
