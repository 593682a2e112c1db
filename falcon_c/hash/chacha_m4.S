/* The kernels of chacha.h, one block at a time.
 *
 * Rows a, b and d of the state stay in registers, and row c passes through lr. No rotation is
 * carried out: the next reader applies it for free. Between quarter rounds, a left rotation by 7 is
 * pending on row b, and one by 8 on row d. */
#include "base/assembly_m4.inc"

    .set .Linput, 0 /* the frame of chacha_blocks: sixteen words, row c, then single values */
    .set .Lrow_c, 64
    .set .Lcounter, 80
    .set .Lkey, 88
    .set .Lrounds_left, 92
    .set .Lout, 96
    .set .Lout_end, 100
    .set .Lframe, 104
    .set .Lrounds, .Lframe + 32

.macro quarter_round a, b, d
    add \a, \a, \b, ror #32 - 7
    eor \d, \a, \d, ror #32 - 8
    add lr, lr, \d, ror #32 - 16
    eor \b, lr, \b, ror #32 - 7
    add \a, \a, \b, ror #32 - 12
    eor \d, \a, \d, ror #32 - 16
    add lr, lr, \d, ror #32 - 8
    eor \b, lr, \b, ror #32 - 12
.endm

.macro swap_c old, new
    str lr, [sp, #.Lrow_c + 4 * \old]
    ldr lr, [sp, #.Lrow_c + 4 * \new]
.endm

/* Takes row a in r0-r3, row b in r4-r7, row d in r8 and r10-r12, and the first word of row c in lr.
 * The frame holds the rest of row c, and the number of rounds. */
.macro all_rounds
    .irp b, r4, r5, r6, r7
    ror \b, \b, #7
    .endr
    .irp d, r8, r10, r11, r12
    ror \d, \d, #8
    .endr

    .balign 4
2:  quarter_round r0, r4, r8
    str lr, [sp, #.Lrow_c]
    ldr lr, [sp, #.Lrounds_left]
    subs lr, lr, #2 /* nothing else in the loop sets the flags */
    str lr, [sp, #.Lrounds_left]
    ldr lr, [sp, #.Lrow_c + 4]
    quarter_round r1, r5, r10
    swap_c 1, 2
    quarter_round r2, r6, r11
    swap_c 2, 3
    quarter_round r3, r7, r12
    quarter_round r1, r6, r8
    swap_c 3, 1
    quarter_round r3, r4, r11
    swap_c 1, 2
    quarter_round r0, r5, r12
    swap_c 2, 0
    quarter_round r2, r7, r10
    bne 2b
.endm

/* Adds a row to its input in r0-r3, and stores it through lr, with its words `stride` bytes apart. */
.macro store_row stride, first, pending, w, x, y, z
    .irp pair, "r0, r0, \w", "r1, r1, \x", "r2, r2, \y", "r3, r3, \z"
    add \pair, ror #(32 - \pending) & 31
    .endr
    .irp i, 0, 1, 2, 3
    str r\i, [lr, #\stride * (\first + \i)]
    .endr
.endm

/* The same with the input in the frame of chacha_blocks. Row a's registers are free by then. */
.macro output_row first, pending, w, x, y, z
    add r0, sp, #.Linput + 4 * \first
    ldm r0, {r0-r3}
    store_row 32, \first, \pending, \w, \x, \y, \z
.endm

/* void chacha_blocks(uint8_t out[512], const uint32_t key[12], uint64_t counter, unsigned rounds) */
begin chacha_blocks
    push {r4-r8, r10, r11, lr}
    sub sp, #.Lframe
    strd r2, r3, [sp, #.Lcounter]
    str r1, [sp, #.Lkey]
    add r2, r0, #32
    strd r0, r2, [sp, #.Lout]
    mov r12, r1
    mov lr, sp
    adr r0, 3f
    ldm r0, {r0-r3}
    ldm r12!, {r4-r8, r10}
    stm lr!, {r0-r8, r10}
    ldm r12, {r0-r3}
    stm lr, {r0-r3}

1:  ldr r4, [sp, #.Lkey]
    ldr r0, [sp, #.Lcounter]
    ldr r1, [sp, #.Lcounter + 4]
    ldr r2, [sp, #.Lrounds]
    ldr r11, [r4, #40]
    ldr r12, [r4, #44]
    ldr lr, [r4, #16]
    ldr r5, [r4, #20]
    ldr r6, [r4, #24]
    ldr r7, [r4, #28]
    ldr r8, [r4, #32]
    ldr r10, [r4, #36]
    eor r11, r11, r0
    eor r12, r12, r1
    adds r0, #1
    adc r1, r1, #0
    str r0, [sp, #.Lcounter]
    str r1, [sp, #.Lcounter + 4]
    str r2, [sp, #.Lrounds_left]
    str r11, [sp, #.Linput + 56]
    str r12, [sp, #.Linput + 60]
    str r5, [sp, #.Lrow_c + 4]
    str r6, [sp, #.Lrow_c + 8]
    str r7, [sp, #.Lrow_c + 12]
    ldm sp, {r0-r7}
    all_rounds

    str lr, [sp, #.Lrow_c]
    .irp i, 0, 1, 2, 3
    ldr lr, [sp, #.Linput + 4 * \i]
    add r\i, r\i, lr
    .endr
    ldr lr, [sp, #.Lout]
    .irp i, 0, 1, 2, 3
    str r\i, [lr, #32 * \i]
    .endr
    output_row 4, 7, r4, r5, r6, r7
    output_row 12, 8, r8, r10, r11, r12
    add r4, sp, #.Lrow_c
    ldm r4, {r4-r7}
    output_row 8, 0, r4, r5, r6, r7
    ldr r0, [sp, #.Lout_end]
    add lr, #4
    str lr, [sp, #.Lout]
    cmp lr, r0
    bne 1b
    wipe_frame .Lframe, r0
    pop {r4-r8, r10, r11, pc}

    .balign 4
3:  .ascii "expand 32-byte k"
end chacha_blocks

    .set .Lrow_c, 0 /* the frame of chacha_block: row c, the last two words of input, single values */
    .set .Llast_input, 16
    .set .Lrounds_left, 24
    .set .Lout, 28
    .set .Lkey, 32
    .set .Lframe, 36
    .set .Lrounds, .Lframe + 32

/* void chacha_block(uint8_t out[64], const uint32_t key[12], uint64_t counter, unsigned rounds) */
begin chacha_block
    push {r4-r8, r10, r11, lr}
    sub sp, #.Lframe
    ldr r4, [sp, #.Lrounds]
    ldr r8, [r1, #32]
    ldr r10, [r1, #36]
    ldr r11, [r1, #40]
    ldr r12, [r1, #44]
    ldr lr, [r1, #16]
    ldr r5, [r1, #20]
    ldr r6, [r1, #24]
    ldr r7, [r1, #28]
    str r4, [sp, #.Lrounds_left]
    eor r11, r11, r2
    eor r12, r12, r3
    str r11, [sp, #.Llast_input]
    str r12, [sp, #.Llast_input + 4]
    str r5, [sp, #.Lrow_c + 4]
    str r6, [sp, #.Lrow_c + 8]
    str r7, [sp, #.Lrow_c + 12]
    str r0, [sp, #.Lout]
    str r1, [sp, #.Lkey]
    adr r0, 3f
    ldm r1, {r4-r7}
    ldm r0, {r0-r3}
    all_rounds

    str lr, [sp, #.Lrow_c]
    .irp i, 0, 1, 2, 3
    ldr lr, 3f + 4 * \i
    add r\i, r\i, lr
    .endr
    ldr lr, [sp, #.Lout]
    .irp i, 0, 1, 2, 3
    str r\i, [lr, #4 * \i]
    .endr
    ldr r0, [sp, #.Lkey]
    ldm r0, {r0-r3}
    store_row 4, 4, 7, r4, r5, r6, r7
    ldr r4, [sp, #.Lkey]
    ldr r2, [sp, #.Llast_input]
    ldr r3, [sp, #.Llast_input + 4]
    ldr r0, [r4, #32]
    ldr r1, [r4, #36]
    add r4, #16
    store_row 4, 12, 8, r8, r10, r11, r12
    ldm r4, {r0-r3}
    ldm sp, {r4-r7}
    store_row 4, 8, 0, r4, r5, r6, r7
    wipe_frame .Lframe, r0
    pop {r4-r8, r10, r11, pc}

    .balign 4
3:  .ascii "expand 32-byte k"
end chacha_block
