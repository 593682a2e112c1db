/* Keccak-f[1600].
 *
 * Between entry and exit a lane is two words, its even bits (half 0) and its odd bits (half 1), so
 * that a rotation of the lane is a rotation of each word. Those of rho are never carried out: a
 * word is stored with its rotation pending, and the instruction that reads it applies that for
 * free. The amount pending depends on the word's place alone, and so is the same in every round.
 * Rounds go from the caller's state to a copy on the stack, and back. */
#include "base/assembly_m4.inc"

state .req r0
b0 .req r1 /* one half of a row, by the column that each word comes from */
b1 .req r2
b2 .req r3
b3 .req r4
b4 .req r5
spare .req r6
mix1 .req r7 /* what theta adds to each column: one half at a time, but both for column 0 */
mix2 .req r8
mix3 .req r10
mix4 .req r11
mix0_0 .req r12
mix0_1 .req lr

    .set .Lsaved_mix, 200 - 8 /* the frame: the copy, then mix1 to mix4, then a pointer */
    .set .Lround_constants, 232
    .set .Lframe, 240

/* Sets .Lrho to the rotation of the lane that pi moves to (x, y). */
.macro find_rho x, y
    .set .Lrho, 0
    .set .Lx, 1
    .set .Ly, 0
    .set .Lstep, 1
    .rept 24
    .set .Lnext_y, (2 * .Lx + 3 * .Ly) % 5
    .set .Lx, .Ly
    .set .Ly, .Lnext_y
    .if .Lx == (\x) && .Ly == (\y)
    .set .Lrho, .Lstep * (.Lstep + 1) / 2 % 64
    .endif
    .set .Lstep, .Lstep + 1
    .endr
.endm

/* Sets a symbol to the left rotation pending on a stored word. */
.macro find_pending symbol, x, y, half
    find_rho (\x), (\y)
    .set \symbol, (.Lrho + 1 - (\half)) / 2
.endm

/* out = a `op` (b rotated left). */
.macro rotated op, out, a, b, left
    \op\().w \out, \a, \b, ror #(-(\left)) & 31
.endm

/* The parity of half a column, which leaves .Lparity_HALF pending: nothing, for an even half. */
.macro parity out, from, x, half
    ldr.w \out, [\from, #8 * \x + 4 * \half]
    .irp y, 1, 2, 3, 4
    ldr.w b\y, [\from, #40 * \y + 8 * \x + 4 * \half]
    .endr
    find_pending .Lparity_\half, \x, 0, \half
    .irp y, 1, 2, 3, 4
    find_pending .Lpending, \x, \y, \half
    rotated eor, \out, \out, b\y, .Lpending-.Lparity_\half
    .endr
    .if \half == 0 && .Lparity_0 != 0
    ror.w \out, \out, #32 - .Lparity_0
    .endif
.endm

/* Half of what theta adds to column x, from the even and odd parities of its two neighbours. */
.macro theta_word x, half, even, odd
    .if \x == 0
    rotated eor, mix0_\half, \even, \odd, .Lparity_1+1-\half
    .else
    rotated eor, mix\x, \even, \odd, .Lparity_1+1-\half
    str.w mix\x, [sp, #.Lsaved_mix + 8 * \x + 4 * \half]
    .set .Lheld_\x, \half
    .endif
.endm

/* Each parity serves two words of theta, and in this order it serves them at once. */
.macro theta from
    parity mix0_1, \from, 1, 0
    parity spare, \from, 3, 1
    theta_word 2, 0, mix0_1, spare
    theta_steps \from, 0, 4, 2, 1
    theta_steps \from, 4, 3, 1, 0
    theta_steps \from, 3, 2, 0, 4
    theta_steps \from, 2, 1, 4, 3
    theta_word 0, 1, mix0_1, spare
.endm

.macro theta_steps from, even_column, first, odd_column, second
    parity b0, \from, \even_column, 0
    theta_word \first, 1, b0, spare
    parity spare, \from, \odd_column, 1
    theta_word \second, 0, b0, spare
.endm

/* One word of chi, from the registers of three successive columns, then iota if it is due. */
.macro chi to, y, half, this, next, last
    rotated bic, spare, b\last, b\next, .Lturn_\next-.Lturn_\last
    rotated eor, spare, b\this, spare, .Lturn_\last-.Lturn_\this
    .if \y == 0 && \this == 0
    ldr.w b0, [sp, #.Lround_constants]
    ldr.w b0, [b0, #8 * .Lodd_round + 4 * \half]
    eor.w spare, spare, b0
    .endif
    str.w spare, [\to, #40 * \y + 8 * ((\this + 2 * \y) % 5) + 4 * \half]
.endm

/* One half of row y of the next state. Its word from column x comes from row (x + 2y) mod 5, and
 * goes to the column of that number. */
.macro half_row from, to, y, half
    .irp x, 0, 1, 2, 3, 4
    .set .Lrow, (\x + 2 * \y) % 5
    find_pending .Lturn_\x, .Lrow, \y, \half
    .set .Lhalf_\x, \half ^ (.Lrho & 1)
    find_pending .Lpending_\x, \x, .Lrow, .Lhalf_\x
    ldr.w b\x, [\from, #40 * .Lrow + 8 * \x + 4 * .Lhalf_\x]
    .endr
    .irp x, 1, 2, 3, 4
    .if .Lheld_\x != .Lhalf_\x
    ldr.w mix\x, [sp, #.Lsaved_mix + 8 * \x + 4 * .Lhalf_\x]
    .set .Lheld_\x, .Lhalf_\x
    .endif
    .endr
    .if .Lhalf_0
    rotated eor, b0, mix0_1, b0, .Lpending_0
    .else
    rotated eor, b0, mix0_0, b0, .Lpending_0
    .endif
    .irp x, 1, 2, 3, 4
    rotated eor, b\x, mix\x, b\x, .Lpending_\x
    .endr
    chi \to, \y, \half, 4, 0, 1
    chi \to, \y, \half, 3, 4, 0
    chi \to, \y, \half, 2, 3, 4
    chi \to, \y, \half, 1, 2, 3
    chi \to, \y, \half, 0, 1, 2
.endm

/* This order of the half rows reloads the fewest words of theta. */
.macro round from, to, odd
    .set .Lodd_round, \odd
    theta \from
    half_row \from, \to, 1, 0
    half_row \from, \to, 4, 1
    half_row \from, \to, 0, 0
    half_row \from, \to, 2, 0
    half_row \from, \to, 3, 1
    half_row \from, \to, 0, 1
    half_row \from, \to, 4, 0
    half_row \from, \to, 1, 1
    half_row \from, \to, 3, 0
    half_row \from, \to, 2, 1
.endm

/* Swaps the bits of `high` under the mask with those of `low` that lie `distance` higher. */
.macro exchange low, high, distance, mask
    eor.w spare, \high, \low, lsr #\distance
    and.w spare, spare, #\mask
    eor.w \high, \high, spare
    eor.w \low, \low, spare, lsl #\distance
.endm

/* Loads a lane into b0 and b1, and its two entries of the table at mix1 into b3 and b4. */
.macro load_lane
    ldr.w b0, [state]
    ldr.w b1, [state, #4]
    ldrb b3, [mix1], #1
    ldrb b4, [mix1], #1
.endm

/* Stores a lane, and goes back to the label until state reaches mix2. Then it rewinds state. */
.macro store_lane low, high, label
    str.w \high, [state, #4]
    str.w \low, [state], #8
    cmp.n state, mix2
    bne.n \label
    sub.w state, state, #200
.endm

/* The rotation pending on each word, times `sign`. */
.macro pending_table sign
    .irp y, 0, 1, 2, 3, 4
    .irp x, 0, 1, 2, 3, 4
    .irp half, 0, 1
    find_pending .Lpending, \x, \y, \half
    .byte (\sign * .Lpending) & 31
    .endr
    .endr
    .endr
.endm

/* The constants of iota, from the shift register that defines them. Of the bits 2^j - 1 that it
 * sets, only bit 0 is even. */
.macro round_constants
    .set .Lregister, 1
    .rept 24
    .word .Lregister & 1
    .set .Lodd, 0
    .irp j, 1, 2, 3, 4, 5, 6, 7
    .set .Lregister, (.Lregister << 1) ^ (0x171 * (.Lregister >> 7))
    .if \j < 7
    .set .Lodd, .Lodd | (.Lregister & 1) << ((1 << (\j - 1)) - 1)
    .endif
    .endr
    .word .Lodd
    .endr
.endm

/* void keccak_permute(uint64_t state[25]) */
begin keccak_permute
    push.w {r4-r8, r10, r11, lr}
    sub.w sp, sp, #.Lframe
    adr.w mix1, .Lundo_pending
    add.w mix2, state, #200
1:  load_lane
    pkhtb b2, b1, b0, asr #16
    pkhbt b0, b0, b1, lsl #16
    exchange b0, b2, 8, 0x00FF00FF
    exchange b0, b2, 4, 0x0F0F0F0F
    exchange b0, b2, 2, 0x33333333
    exchange b0, b2, 1, 0x55555555
    rors.n b0, b3
    rors.n b2, b4
    store_lane b0, b2, 1b

    adr.w b0, .Lfirst_constant
2:  str.w b0, [sp, #.Lround_constants]
    round state, sp, 0
    round sp, state, 1
    ldr.w b0, [sp, #.Lround_constants]
    adr.w mix1, .Lapply_pending
    adds.n b0, #16
    cmp.n b0, mix1
    bne.w 2b

    add.w mix2, state, #200
3:  load_lane
    rors.n b0, b3
    rors.n b1, b4
    exchange b0, b1, 1, 0x55555555
    exchange b0, b1, 2, 0x33333333
    exchange b0, b1, 4, 0x0F0F0F0F
    exchange b0, b1, 8, 0x00FF00FF
    pkhtb b2, b1, b0, asr #16
    pkhbt b0, b0, b1, lsl #16
    store_lane b0, b2, 3b
    wipe_frame .Lframe, r1
    pop {r4-r8, r10, r11, pc}

    .balign 4
.Lfirst_constant:
    round_constants
.Lapply_pending:
    pending_table -1
.Lundo_pending:
    pending_table 1
end keccak_permute
