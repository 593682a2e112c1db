/* Kernels of poly.h and node.h, with the arithmetic of binary64_m4.inc in line. That leaves r10, r11 and lr
 * for pointers; other loop state and all intermediate values lie in the frame. */
#include "base/assembly_m4.inc"
#include "real/binary64_m4.inc"

    .set RE, 0
    .set IM, 8
    .set SLOT, 16

    .set .Lterm, 0 /* a real */
    .set .Lheld, 8 /* a complex number */
    .set .Lsecret_bytes, 24
    .set .Lend, 24
    .set .Lrho, 32
    .set .Lsign, 36
    .set .Lframe, 40

.macro load_x base, offset
    ldr r0, [\base, #\offset]
    ldr r1, [\base, #\offset + 4]
.endm

.macro load_y base, offset
    ldr r2, [\base, #\offset]
    ldr r3, [\base, #\offset + 4]
.endm

.macro store_x base, offset
    str r0, [\base, #\offset]
    str r1, [\base, #\offset + 4]
.endm

.macro store_y base, offset
    str r2, [\base, #\offset]
    str r3, [\base, #\offset + 4]
.endm

.macro negate high
    eor \high, \high, #0x80000000
.endm

.macro halve high
    ubfx r4, \high, #20, #11
    usat r4, #1, r4
    sub \high, \high, r4, lsl #20
.endm

/* x = a1 b1 + a2 b2, or with sign -1 their difference. Those are offsets from a and from b. */
.macro two_products a, b, a1, b1, sign, a2, b2
    load_x \a, \a2
    load_y \b, \b2
    binary64_mul
    .if \sign < 0
    negate r1
    .endif
    store_x sp, .Lterm
    load_x \a, \a1
    load_y \b, \b1
    binary64_mul
    load_y sp, .Lterm
    binary64_add
.endm

/* The loop runs until r10 reaches r1. */
.macro enter
    push {r4-r8, r10, r11, lr}
    sub sp, #.Lframe
    str r1, [sp, #.Lend]
    mov r10, r0
.endm

/* lr moves by `step`. */
.macro next_slot step
    ldr r0, [sp, #.Lend]
    add r10, #SLOT
    add r11, #SLOT
    add lr, #\step
    cmp r10, r0
    bne 1b
    wipe_frame .Lsecret_bytes, r0
    add sp, #.Lframe - .Lsecret_bytes
    pop {r4-r8, r10, r11, pc}
.endm

/* void poly_merge(cplx *first_half, cplx *second_half, const cplx *roots) */
begin poly_merge
    enter
    mov r11, r1
    mov lr, r2
    .balign 4
1:  two_products r11, lr, RE, RE, -1, IM, IM
    store_x sp, .Lheld
    two_products r11, lr, RE, IM, 1, IM, RE
    mov r2, r0
    mov r3, r1
    load_x r10, IM
    binary64_add_sub
    store_x r10, IM
    store_y r11, IM
    load_x r10, RE
    load_y sp, .Lheld
    binary64_add_sub
    store_x r10, RE
    store_y r11, RE
    next_slot SLOT
end poly_merge

/* void poly_split(cplx *first_half, cplx *second_half, const cplx *roots) */
begin poly_split
    enter
    mov r11, r1
    mov lr, r2
    .balign 4
1:  .irp part, RE, IM
    load_x r10, \part
    load_y r11, \part
    binary64_add_sub
    halve r1
    store_x r10, \part
    store_y sp, .Lheld+\part
    .endr
    two_products sp, lr, .Lheld+RE, RE, 1, .Lheld+IM, IM
    halve r1
    store_x r11, RE
    two_products sp, lr, .Lheld+IM, RE, -1, .Lheld+RE, IM
    halve r1
    store_x r11, IM
    next_slot SLOT
end poly_split

/* x = the slot at r11's part, times the real at `rho` with its sign flipped by .Lsign. */
.macro shift_part part, rho
    load_y \rho, 0
    ldr r4, [sp, #.Lsign]
    load_x r11, \part
    eors r3, r4
    binary64_mul
.endm

/* void node_shift(cplx *first_half, cplx *second_half, const real *rho, uint32_t sign,
 *                 const cplx *roots) */
begin node_shift
    enter
    mov r11, r1
    strd r2, r3, [sp, #.Lrho]
    ldr lr, [sp, #.Lframe + 32]
    .balign 4
1:  two_products r11, lr, RE, RE, -1, IM, IM
    store_x sp, .Lheld
    two_products r11, lr, RE, IM, 1, IM, RE
    load_y sp, .Lheld
    store_x r11, IM
    store_y r11, RE
    .irp part, RE, IM
    ldr r5, [sp, #.Lrho]
    shift_part \part, r5
    load_y r10, \part
    binary64_add
    store_x r10, \part
    .endr
    ldr r5, [sp, #.Lrho]
    adds r5, #8
    str r5, [sp, #.Lrho]
    next_slot SLOT
end node_shift

/* void node_merge(cplx *first_half, cplx *second_half, const real *rho, uint32_t sign) */
begin node_merge
    enter
    mov r11, r1
    mov lr, r2
    str r3, [sp, #.Lsign]
    .balign 4
1:  .irp part, RE, IM
    shift_part \part, lr
    load_y r10, \part
    binary64_add
    load_y r11, \part
    binary64_add_sub
    store_x r10, \part
    store_y r11, \part
    .endr
    next_slot 8
end node_merge
