/* The transforms of ntt.h.
 *
 * A constant c is held as W = b/q mod 2^32, where b = -2^32 c mod q is centred (Plantard's form).
 * If |ab| < 2^31, then q (aW mod 2^32) / 2^32 rounds to the centred value of ac. One instruction
 * rounds that product and adds it to a word, so a forward butterfly takes three.
 *
 * The last nine levels go three at a time, on eight values in registers. Any level above those, and
 * every level of a toy degree, goes alone. The transforms mod p are the same code, with p in the
 * place of q. Four terms mod p would not fit 16 bits, so those centre more often. */
#include "base/assembly_m4.inc"

at .req r0 /* the first of the eight values, which are r1 to r8 */
spare .req r10
root .req r11
q .req r12
left .req lr

/* The frame: the roots of a block's seven nodes, the factor for its sums, then loop state. */
    .set .Lfactor, 28
    .set .Lnode, 32
    .set .Lfirst, 36
    .set .Lend, 40
    .set .Ltable, 44
    .set .Lframe, 48

/* Sets .Lb and .LW for the constant 2^-halvings. */
.macro find_factor halvings
    .set .Lb, (.Lq - 1) / (1 << \halvings) * (65536 % .Lq) % .Lq * (65536 % .Lq) % .Lq
    .set .Lb, (.Lb + .Lq / 2) % .Lq - .Lq / 2
    .set .LW, (.Lb * .Lq_inverse) & 0xFFFFFFFF
.endm

.macro multiply value, factor
    mul \value, \value, \factor
    smmulr \value, \value, q
.endm

/* Multiplies a root by 2^-halvings. */
.macro scale_root factor, halvings, scratch
    find_factor \halvings
    ldr \scratch, =.Lb
    multiply \factor, \scratch
    ldr \scratch, =.Lq_inverse
    mul \factor, \factor, \scratch
.endm

/* (low, high) = (low + high * factor, low - high * factor) */
.macro forward low, high, factor, scratch
    mul \scratch, \high, \factor
    smmlsr \high, \scratch, q, \low
    smmlar \low, \scratch, q, \low
.endm

/* (low, high) = (low + high, (high - low) * factor) */
.macro inverse low, high, factor
    add.w \low, \low, \high
    rsb \high, \low, \high, lsl #1
    multiply \high, \factor
.endm

/* Only the first value is never multiplied, so centring it keeps all within 4 * 6144. */
.macro forward_eight
    ldr spare, [sp, #.Lfactor]
    ldr root, [sp]
    .if .Lq < 16384
    multiply r1, spare
    .endif
    forward r1, r5, root, spare
    forward r2, r6, root, spare
    forward r3, r7, root, spare
    forward r4, r8, root, spare
    ldr root, [sp, #4]
    forward r1, r3, root, spare
    forward r2, r4, root, spare
    ldr root, [sp, #8]
    forward r5, r7, root, spare
    forward r6, r8, root, spare
    .if .Lstride == 1 || .Lq > 16384 /* with centred addends, the results are below q */
    ldr root, [sp, #.Lfactor]
    .irp value, r1, r3, r5, r7
    multiply \value, root
    .endr
    .endif
    ldrd spare, root, [sp, #12]
    forward r1, r2, spare, spare
    forward r3, r4, root, root
    ldrd spare, root, [sp, #20]
    forward r5, r6, spare, spare
    forward r7, r8, root, root
.endm

/* The same bound holds; a multiplicand is at most 32 * 6144. The frame has the roots of the mirror
 * image of the block. The widest pass divides by 512, which also centres every result. */
.macro inverse_eight
    ldr spare, [sp, #24]
    ldr root, [sp, #20]
    inverse r1, r2, spare
    inverse r3, r4, root
    ldrd root, spare, [sp, #12]
    inverse r5, r6, spare
    inverse r7, r8, root
    ldrd root, spare, [sp, #4]
    inverse r1, r3, spare
    inverse r2, r4, spare
    inverse r5, r7, root
    inverse r6, r8, root
    ldr root, [sp]
    ldr spare, [sp, #.Lfactor]
    inverse r1, r5, root
    inverse r2, r6, root
    inverse r3, r7, root
    inverse r4, r8, root
    multiply r1, spare
    .if .Lstride == 64
    .irp value, r2, r3, r4
    multiply \value, spare
    .endr
    .elseif .Lq > 16384
    multiply r2, spare
    .endif
.endm

/* Three levels, on values a stride apart. The polynomial has n / (8 * stride) blocks, which are the
 * nodes from that number on; an inverse pass meets their mirror images. */
.macro pass direction, log_stride, step, halvings=0
    .set .Lstride, 1 << \log_stride
    find_factor \halvings
    ldr r1, =.LW
    ldr at, [sp, #.Lfirst]
    ldr left, [sp, #.Lend]
    str r1, [sp, #.Lfactor]
    sub left, left, at
    lsr left, left, #4 + \log_stride
    .if \step < 0
    add left, left, left
    sub left, left, #1
    .endif
    ldr r7, [sp, #.Ltable]
    .balign 4
1:  add r3, r7, left, lsl #3
    add r4, r7, left, lsl #4
    ldr r1, [r7, left, lsl #2]
    ldr r2, [r3]
    ldr r3, [r3, #4]
    ldr r7, [r4, #12]
    ldr r6, [r4, #8]
    ldr r5, [r4, #4]
    ldr r4, [r4]
    .if \halvings
    scale_root r1, \halvings, r8
    .endif
    .irp i, 1, 2, 3, 4, 5, 6, 7
    str r\i, [sp, #4 * (\i - 1)]
    .endr
    add left, left, #\step
    .if .Lstride > 1
    str left, [sp, #.Lnode]
    mov left, #.Lstride
    .endif
    .balign 4
2:  .irp i, 1, 2, 3, 4, 5, 6, 7, 8
    ldrsh.w r\i, [at, #2 * .Lstride * (\i - 1)]
    .endr
    \direction\()_eight
    .irp i, 2, 3, 4, 5, 6, 7, 8
    strh.w r\i, [at, #2 * .Lstride * (\i - 1)]
    .endr
    .if .Lstride > 1
    strh r1, [at], #2
    subs left, left, #1
    bne 2b
    add at, at, #14 * .Lstride
    ldr left, [sp, #.Lnode]
    .else
    strh r1, [at], #16
    .endif
    ldr r1, [sp, #.Lend]
    ldr r7, [sp, #.Ltable]
    cmp at, r1
    bne 1b
.endm

/* One level, whose blocks have halves of r5 bytes and roots from r6 on. Results are below q. An
 * inverse level divides by 2, which centres them. */
.macro level direction, step, halvings
    find_factor \halvings
    ldr spare, =.LW
    ldr at, [sp, #.Lfirst]
    ldr left, [sp, #.Lend]
1:  ldr root, [r6], #4 * \step
    .if \halvings
    scale_root root, \halvings, r1
    .endif
    adds r3, at, r5
    mov r4, r3
    .balign 4
2:  ldrsh r1, [at]
    ldrsh r2, [r3]
    .if \halvings
    inverse r1, r2, root
    multiply r1, spare
    .else
    multiply r1, spare
    forward r1, r2, root, r7
    .endif
    strh r1, [at], #2
    strh r2, [r3], #2
    cmp at, r4
    bne 2b
    mov at, r3
    cmp at, left
    bne 1b
.endm

/* Leaves the polynomial's size in bytes in r5. */
.macro enter
    push {r4-r8, r10, r11, lr}
    sub sp, #.Lframe
    movs r5, #2
    lsls r5, r1
    adds r1, r0, r5
    str r0, [sp, #.Lfirst]
    str r1, [sp, #.Lend]
    str r2, [sp, #.Ltable]
    movw q, #.Lq
.endm

.macro leave
    add sp, #.Lframe
    pop {r4-r8, r10, r11, pc}
.endm

/* void NAME(int16_t *a, unsigned logn, const uint32_t roots[1024]), for each of the two names. */
.macro transforms forward_name, inverse_name, prime
    .set .Lq, \prime
    .set .Lq_inverse, 1 - (.Lq - 1) + (.Lq - 1) * (.Lq - 1) /* (q - 1)^3 = 0 mod 2^32 */

begin \forward_name
    enter
    adds r6, r2, #4
3:  cmp r5, #1024
    beq 4f
    lsrs r5, #1
    level forward, 1, 0
    cmp r5, #2
    bne 3b
    leave
4:  pass forward, 6, 1
    pass forward, 3, 1
    pass forward, 0, 1
    leave
end \forward_name

begin \inverse_name
    enter
    add r6, r2, r5, lsl #1
    subs r6, #4
    cmp r5, #1024
    mov r5, #2
    blo.w 3f
    pass inverse, 0, -1
    pass inverse, 3, -1
    pass inverse, 6, -1, 9
    adds r6, r7, #4
    mov r5, #1024
3:  ldrd r1, r2, [sp, #.Lfirst]
    add r1, r5
    cmp r1, r2
    beq 4f
    level inverse, -1, 1
    lsls r5, #1
    b 3b
4:  leave
end \inverse_name
.endm

    transforms ntt_forward, ntt_inverse, 12289
    transforms modp_forward, modp_inverse, 18433
