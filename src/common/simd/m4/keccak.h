// Cortex-M4: the rounds of Keccak-p[1600] (FIPS 202, section 3.3). In assembly, since they need all
// fourteen registers, and every rotation must ride on another instruction's shifted operand.
//
// keccak/interleaved.h describes the state: half h of lane (x, y), its slot, and the rotation that
// it is owed. A round goes from one copy of the state to the other, half a row at a time.
//
//     r0        the next five words to read        r2 to r6     those words, by their column
//     r1        the copy to write                  r7 to r11    the sums of the new columns
//     r12, lr   temporaries
//
// No branch or address depends on the state.
#pragma once

#include <cstdint>

#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

inline constexpr bool kIsInterleaved = true;

/// Runs a round for each pair of words from `constants` to `end`: an even number, and not none.
[[gnu::naked, gnu::noinline]] inline void runInterleavedRounds(std::uint8_t* /*state*/,
                                                               const std::uint32_t* /*constants*/,
                                                               const std::uint32_t* /*end*/) {
  __asm__(R"(
    .syntax unified
    @ The frame.
    .set .Leven_sums, 0
    .set .Ltheta, 20
    .set .Lconstants, 68
    .set .Lsecond_copy, 76
    .set .Lframe, 276

    @ result = the offset of rho for lane (x, y), from Table 2.
    .macro offset_of result, x, y
      .set .Llane, 0
      .irp count, 0,1,62,28,27, 36,44,6,55,20, 3,10,43,25,39, 41,45,15,21,8, 18,2,61,56,14
        .if .Llane == ((\x) % 5) + 5 * ((\y) % 5)
          .set \result, \count
        .endif
        .set .Llane, .Llane + 1
      .endr
    .endm

    @ result = the rotation to the left that half h of lane (x, y) is owed.
    .macro owed_to result, x, y, h
      offset_of \result, ((\x)+3*(\y)), \x
      .set \result, (\result + 1 - (\h)) >> 1
    .endm

    @ Loads or stores half h of lane (x, y).
    .macro access instruction, word, copy, x, y, h
      offset_of .Loffset, \x, \y
      .set .Lslot, 25 * ((\h + .Loffset) & 1) + 5 * ((2 * \x + 3 * \y) % 5) + \x
      \instruction \word, [\copy, #4 * .Lslot]
    .endm

    @ out = a OP (b rotated left by count), for a count of either sign.
    .macro rotating instruction, out, a, b, count
      .set .Lright, (64 - (\count)) & 31
      .if .Lright == 0
        \instruction \out, \a, \b
      .else
        \instruction \out, \a, \b, ror #.Lright
      .endif
    .endm

    @ Adds a word of a later row to its column's sum, which is owed what the word of row 0 is.
    .macro add_to_sum sum, word, x, y, h
      owed_to .Lword, \x, \y, \h
      owed_to .Lsum, \x, 0, \h
      rotating eor, \sum, \sum, \word, (.Lword-.Lsum)
    .endm

    .macro sum_column sum, x, h
      access ldr, \sum, r0, \x, 0, \h
      .irp y, 1, 2, 3, 4
        access ldr, r12, r0, \x, \y, \h
        add_to_sum \sum, r12, \x, \y, \h
      .endr
    .endm

    .macro sum_columns h
      sum_column r7, 0, \h
      sum_column r8, 1, \h
      sum_column r9, 2, \h
      sum_column r10, 3, \h
      sum_column r11, 4, \h
    .endm

    .macro settle_even_sum sum, x
      owed_to .Lsum, \x, 0, 0
      ror \sum, \sum, #32 - .Lsum
    .endm

    @ Only one operand can be rotated, so the even sums get what they are owed. Column 0 has none.
    .macro put_even_sums_aside
      settle_even_sum r8, 1
      settle_even_sum r9, 2
      settle_even_sum r10, 3
      settle_even_sum r11, 4
      stm sp, {r7-r11}
    .endm

    @ Half h of D[x] = C[x - 1] + ROT(C[x + 1], 1), from one even sum and one odd one.
    .macro theta_word out, x, h, even, odd
      owed_to .Lsum, (\x+1+3*\h), 0, 1
      rotating eor, \out, \even, \odd, (.Lsum+1-\h)
    .endm

    @ D[x] and D[x + 1] stand as even, even, odd, odd, and the first again. So whichever half of each
    @ is wanted, the two are neighbours. The sums are those of columns x - 1 to x + 2.
    .macro theta_pair x, even0, even1, odd2, odd3, even2, even3, odd0, odd1
      theta_word r12, \x, 0, \even0, \odd2
      theta_word lr, (\x+1), 0, \even1, \odd3
      strd r12, lr, [sp, #.Ltheta + 10 * \x]
      str r12, [sp, #.Ltheta + 10 * \x + 16]
      theta_word r12, \x, 1, \even2, \odd0
      theta_word lr, (\x+1), 1, \even3, \odd1
      strd r12, lr, [sp, #.Ltheta + 10 * \x + 8]
    .endm

    @ result = the half of column x that rho and pi bring to half h of row y. Its row is x + 2y.
    .macro source_half result, x, y, h
      offset_of \result, \x, (\x+2*\y)
      .set \result, (\result + \h) & 1
    .endm

    .macro add_theta word, d, x, y, half
      owed_to .Lword, \x, (\x+2*\y), \half
      rotating eor, \word, \d, \word, .Lword
    .endm

    .macro add_theta_pair first, second, x, y, h
      source_half .Lfirst, \x, \y, \h
      source_half .Lsecond, (\x+1), \y, \h
      .if .Lfirst == .Lsecond
        ldrd r12, lr, [sp, #.Ltheta + 10 * \x + 8 * .Lsecond]
      .else
        ldrd lr, r12, [sp, #.Ltheta + 10 * \x + 8 * .Lsecond + 4]
      .endif
      add_theta \first, r12, \x, \y, .Lfirst
      add_theta \second, lr, (\x+1), \y, .Lsecond
    .endm

    @ Half h of the new lane (x, y) is b0 + (b2 and not b1), with iota. It is owed what b0 is.
    .macro chi sum, b0, b1, b2, x, y, h
      owed_to .Lb0, \x, \y, \h
      owed_to .Lb1, (\x+1), \y, \h
      owed_to .Lb2, (\x+2), \y, \h
      rotating bic, r12, \b2, \b1, (.Lb1-.Lb2)
      .if \y == 0
        rotating eor, \sum, \b0, r12, (.Lb2-.Lb0)
        .if \x == 0
          ldr r12, [sp, #.Lconstants]
          ldr lr, [r12], #4
          str r12, [sp, #.Lconstants]
          eor \sum, \sum, lr
        .endif
        access str, \sum, r1, \x, \y, \h
      .else
        rotating eor, r12, \b0, r12, (.Lb2-.Lb0)
        add_to_sum \sum, r12, \x, \y, \h
        access str, r12, r1, \x, \y, \h
      .endif
    .endm

    @ pi gives place x of row y to column x + 3y, whose register is bx.
    .macro half_row y, h, b0, b1, b2, b3, b4
      ldm r0!, {r2-r6}
      add_theta_pair r2, r3, 0, \y, \h
      add_theta_pair r4, r5, 2, \y, \h
      source_half .Lfirst, 4, \y, \h
      ldr r12, [sp, #.Ltheta + 40 + 4 * .Lfirst]
      add_theta r6, r12, 4, \y, .Lfirst
      chi r7, \b0, \b1, \b2, 0, \y, \h
      chi r8, \b1, \b2, \b3, 1, \y, \h
      chi r9, \b2, \b3, \b4, 2, \y, \h
      chi r10, \b3, \b4, \b0, 3, \y, \h
      chi r11, \b4, \b0, \b1, 4, \y, \h
    .endm

    .macro half_round h
      half_row 0, \h, r2, r3, r4, r5, r6
      half_row 1, \h, r5, r6, r2, r3, r4
      half_row 2, \h, r3, r4, r5, r6, r2
      half_row 3, \h, r6, r2, r3, r4, r5
      half_row 4, \h, r4, r5, r6, r2, r3
    .endm

    push {r4-r11, lr}
    sub sp, #.Lframe
    strd r1, r2, [sp, #.Lconstants]
    add r1, sp, #.Lsecond_copy
    sum_columns 0
    put_even_sums_aside
    sum_columns 1

  1:
    ldm sp, {r2-r6}
    theta_pair 0, r6, r2, r8, r9, r3, r4, r11, r7
    theta_pair 2, r3, r4, r10, r11, r5, r6, r8, r9
    theta_word r12, 4, 0, r5, r7
    theta_word lr, 4, 1, r2, r10
    strd r12, lr, [sp, #.Ltheta + 40]

    half_round 0
    put_even_sums_aside
    half_round 1

    sub r12, r0, #200
    mov r0, r1
    mov r1, r12
    ldrd r12, lr, [sp, #.Lconstants]
    cmp r12, lr
    bne 1b

    add sp, #.Lframe
    pop {r4-r11, pc}
  )");
}

PQCPP_END_BACKEND
