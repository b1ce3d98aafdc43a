/* Generated from rtl/field/programs by `make generate`. */
#ifndef WT_ENGINES_FIELD_PROGRAM_H
#define WT_ENGINES_FIELD_PROGRAM_H

/* Index registers */
#define WT_FIELD_NUMBER_OF_RESULT 1u
#define WT_FIELD_NUMBER_OF_A 2u
#define WT_FIELD_NUMBER_OF_B 3u
#define WT_FIELD_NUMBER_OF_CURSOR 4u
#define WT_FIELD_NUMBER_OF_STRIDE 6u
#define WT_FIELD_NUMBER_OF_SQUARE 7u
#define WT_FIELD_NUMBER_OF_ROUNDS 8u
#define WT_FIELD_NUMBER_OF_COUNT 10u
#define WT_FIELD_NUMBER_OF_WINDOW 11u
#define WT_FIELD_NUMBER_OF_WORDS 12u
#define WT_FIELD_NUMBER_OF_MULTIPLY 13u
#define WT_FIELD_NUMBER_OF_BIT 15u

/* Places in the register file */
#define WT_FIELD_AT_CURVE_A 2u
#define WT_FIELD_AT_CURVE_B 3u
#define WT_FIELD_AT_MODULUS 16u
#define WT_FIELD_AT_ROW 32u
#define WT_FIELD_AT_R_SQUARED 144u
#define WT_FIELD_AT_ONE 160u
#define WT_FIELD_AT_VARIABLES 176u
#define WT_FIELD_AT_TABLE 256u

/* Zeroes the pipeline's registers. */
#define WT_FIELD_DO_FLUSH 0u

/* RESULT[0] = INPUT, the lowest word of a number. */
#define WT_FIELD_DO_TAKE 4u

/* The word above the one just taken = INPUT. */
#define WT_FIELD_DO_TAKE_NEXT 6u

/* Zeroes COUNT words at RESULT. */
#define WT_FIELD_DO_CLEAR 9u

/* RESULT[0] = 1. */
#define WT_FIELD_DO_ONE 13u

/* Copies COUNT words from A to RESULT. */
#define WT_FIELD_DO_COPY 15u

/* RESULT = A + B, in WORDS words. */
#define WT_FIELD_DO_ADD 20u

/* RESULT = A - B, in WORDS words. */
#define WT_FIELD_DO_SUBTRACT 28u

/* RESULT += A * B[0], cut to COUNT words. */
#define WT_FIELD_DO_ADD_PRODUCT 36u

/* OUTPUT = the next word, from the lowest, of what reduce left. */
#define WT_FIELD_DO_GIVE 45u

/* Readies A mod MODULUS for give. Needs |A| < MODULUS. */
#define WT_FIELD_DO_REDUCE 52u

/* Derives the constant that the products need from MODULUS. */
#define WT_FIELD_DO_PREPARE 70u

/* Then the one for unrolled products, of 2 to 8 words. */
#define WT_FIELD_DO_PREPARE_FOLD 79u

/* RESULT = A * B / R in one word. */
#define WT_FIELD_DO_MULTIPLY_1 88u

/* Readies a MODULUS of one word, whose R^2 is in INPUT. */
#define WT_FIELD_DO_PREPARE_1 97u

/* OUTPUT = A * B / R in one word, fully reduced. */
#define WT_FIELD_DO_GIVE_PRODUCT 102u

/* RESULT = A to the low 2 * ROUNDS scalar bits. B holds R mod MODULUS. */
#define WT_FIELD_DO_POWER_1 110u

/* RESULT = A * B / R in 2 words. */
#define WT_FIELD_DO_MULTIPLY_2 166u

/* RESULT = A * B / R in 4 words. */
#define WT_FIELD_DO_MULTIPLY_4 187u

/* RESULT = A * B / R in 6 words. */
#define WT_FIELD_DO_MULTIPLY_6 258u

/* RESULT = A * B / R in 8 words. */
#define WT_FIELD_DO_MULTIPLY_8 301u

/* RESULT = A * B / R in 12 words. */
#define WT_FIELD_DO_MULTIPLY_12 356u

/* RESULT = A * B / R in 16 words. */
#define WT_FIELD_DO_MULTIPLY_16 428u

/* RESULT = A * A / R in 4 words. */
#define WT_FIELD_DO_SQUARE_4 520u

/* RESULT = A * A / R in 8 words. */
#define WT_FIELD_DO_SQUARE_8 587u

/* The same as windows, for residues of four words and digits of five bits. */
#define WT_FIELD_DO_WINDOWS_4 816u

/* Extends TABLE's entries 0 and 1 by ROUNDS further powers. */
#define WT_FIELD_DO_TABULATE 891u

/* Squares RESULT, which must equal A and B, ROUNDS times. */
#define WT_FIELD_DO_SQUARE_TIMES 901u

/* Works ROUNDS digits of WINDOW bits, from BIT down, into RESULT, which must equal A. */
#define WT_FIELD_DO_WINDOWS 908u

/* The same for digits of four bits that lie 1 - WINDOW apart, one squaring to a digit. */
#define WT_FIELD_DO_COMB 924u

/* Part of the divisions. It needs prepare, and keeps RESULT and B. */
#define WT_FIELD_DO_DIVIDE_STATE 948u

/* RESULT = B / A modulo a prime of one word; zero if A is. */
#define WT_FIELD_DO_DIVIDE_1 1017u

/* RESULT = the plain inverse of A, or zero for zero. */
#define WT_FIELD_DO_INVERT_1 1022u

/* MODULUS = 2^255 - 19, of one word. */
#define WT_FIELD_DO_PREPARE_25519 1033u

/* Part of the square root. */
#define WT_FIELD_DO_POWER_25519 1045u

/* OUTPUT = X25519 of INPUT, for the scalar k ^ k >> 1. */
#define WT_FIELD_DO_X25519 1114u

/* RESULT = A * B modulo 2^255 - 19. */
#define WT_FIELD_DO_MULTIPLY_25519 1167u

/* RESULT = A + B. CURVE_B holds 2d. */
#define WT_FIELD_DO_EDWARDS_ADD 1170u

/* RESULT = 2A. */
#define WT_FIELD_DO_EDWARDS_DOUBLE 1197u

/* RESULT = the x and y of A. */
#define WT_FIELD_DO_EDWARDS_AFFINE 1219u

/* For y at A and d at B: RESULT = a candidate x, v x^2 - u and v x^2 + u (RFC 8032, 5.1.3). */
#define WT_FIELD_DO_EDWARDS_ROOT 1231u

/* RESULT = A + B on any curve. */
#define WT_FIELD_DO_CURVE_ADD 1264u

/* RESULT = x^3 + b, for plain x, y and b at A. */
#define WT_FIELD_DO_CURVE_SIDE_0 1416u

/* RESULT = x^3 - 3x + b, likewise. */
#define WT_FIELD_DO_CURVE_SIDE_MINUS_3 1442u

/* After either: OUTPUT is zero if y^2 = RESULT. */
#define WT_FIELD_DO_CURVE_DEFECT 1448u

/* RESULT = the point whose plain x and y are at A. */
#define WT_FIELD_DO_P256_ENTER 1468u

/* RESULT = A + B, for finite points of different x. */
#define WT_FIELD_DO_P256_ADD 1476u

/* RESULT = 2A, for a RESULT that is not A. */
#define WT_FIELD_DO_P256_DOUBLE 1508u

/* VARIABLES = the running sum, as curve_add holds points. */
#define WT_FIELD_DO_P256_PROJECT 1534u

/* Sets ROUNDS entries from RESULT on to those from A on, plus B. */
#define WT_FIELD_DO_P256_EXTEND 1541u

/* Fills a table's lower half from its entry 16, at A, on. */
#define WT_FIELD_DO_P256_MIRROR 1548u

/* Fills the table whose entry 16 is RESULT with odd multiples of the plain point at A. */
#define WT_FIELD_DO_P256_TABULATE 1559u

/* VARIABLES = TABLE's point times the scalar. */
#define WT_FIELD_DO_P256_MULTIPLY 1572u

/* The same plus the second table's point times the second scalar. The law may fail. */
#define WT_FIELD_DO_P256_MULTIPLY_TWO 1743u

/* Multiplies the generator, given its comb in TABLE. */
#define WT_FIELD_DO_P256_COMB 1944u

/* The same as invert_1, a little faster. */
#define WT_FIELD_DO_P256_INVERT 2028u

#endif
