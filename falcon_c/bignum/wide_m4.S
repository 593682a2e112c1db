/* The kernel of wide.h. */
#include "base/assembly_m4.inc"

.macro four_terms
    ldm r0!, {r4-r7}
    ldm r1!, {r8, r10, r11, lr}
    smlal r3, r12, r4, r8
    smlal r3, r12, r5, r10
    smlal r3, r12, r6, r11
    smlal r3, r12, r7, lr
.endm

/* int64_t limbs_dot(const int32_t *a, const int32_t *b, size_t count) */
begin limbs_dot
    push {r4-r8, r10, r11, lr}
    movs r3, #0
    mov r12, r3
    subs r2, #16
    blo 2f
    .balign 4
1:  .rept 4
    four_terms
    .endr
    subs r2, #16
    bhs 1b
2:  lsls r4, r2, #29 /* bit 3 of the count to the carry, and bit 2 to the sign */
    bcc 3f
    four_terms
    four_terms
3:  bpl 4f
    four_terms
4:  lsls r2, #31
    bcc 5f
    ldm r0!, {r4, r5}
    ldm r1!, {r6, r7}
    smlal r3, r12, r4, r6
    smlal r3, r12, r5, r7
5:  bpl 6f
    ldr r4, [r0]
    ldr r5, [r1]
    smlal r3, r12, r4, r5
6:  mov r0, r3
    mov r1, r12
    pop {r4-r8, r10, r11, pc}
end limbs_dot
