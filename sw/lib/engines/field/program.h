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
#define WT_FIELD_DO_SQUARE_8 525u

/* The same as windows, for residues of four words and digits of five bits. */
#define WT_FIELD_DO_WINDOWS_4 754u

/* Extends TABLE's entries 0 and 1 by ROUNDS further powers. */
#define WT_FIELD_DO_TABULATE 829u

/* Squares RESULT, which must equal A and B, ROUNDS times. */
#define WT_FIELD_DO_SQUARE_TIMES 839u

/* Works ROUNDS digits of WINDOW bits, from BIT down, into RESULT, which must equal A. */
#define WT_FIELD_DO_WINDOWS 846u

/* The same for digits of four bits that lie 1 - WINDOW apart, one squaring to a digit. */
#define WT_FIELD_DO_COMB 862u

/* Part of the divisions. It needs prepare, and keeps RESULT and B. */
#define WT_FIELD_DO_DIVIDE_STATE 886u

/* RESULT = B / A modulo a prime of one word; zero if A is. */
#define WT_FIELD_DO_DIVIDE_1 955u

/* Part of X25519 and of ECDSA. */
#define WT_FIELD_DO_GIVE_QUOTIENT 960u

/* MODULUS = 2^255 - 19, of one word. */
#define WT_FIELD_DO_PREPARE_25519 968u

/* Part of the square root. */
#define WT_FIELD_DO_POWER_25519 980u

/* OUTPUT = X25519 of INPUT, for the scalar k ^ k >> 1. */
#define WT_FIELD_DO_X25519 1049u

/* RESULT = A * B modulo 2^255 - 19. */
#define WT_FIELD_DO_MULTIPLY_25519 1098u

/* RESULT = A + B. CURVE_B holds 2d. */
#define WT_FIELD_DO_EDWARDS_ADD 1101u

/* RESULT = 2A. */
#define WT_FIELD_DO_EDWARDS_DOUBLE 1128u

/* RESULT = the x and y of A. */
#define WT_FIELD_DO_EDWARDS_AFFINE 1150u

/* For y at A and d at B: RESULT = a candidate x, v x^2 - u and v x^2 + u (RFC 8032, 5.1.3). */
#define WT_FIELD_DO_EDWARDS_ROOT 1162u

/* RESULT = A + B on any curve. */
#define WT_FIELD_DO_CURVE_ADD 1195u

/* RESULT = x^3 + b, for plain x, y and b at A. */
#define WT_FIELD_DO_CURVE_SIDE_0 1347u

/* RESULT = x^3 - 3x + b, likewise. */
#define WT_FIELD_DO_CURVE_SIDE_MINUS_3 1373u

/* After either: OUTPUT is zero if y^2 = RESULT. */
#define WT_FIELD_DO_CURVE_DEFECT 1379u

/* RESULT = the point whose plain x and y are at A. */
#define WT_FIELD_DO_P256_ENTER 1399u

/* RESULT = A + B, for finite points of different x. */
#define WT_FIELD_DO_P256_ADD 1407u

/* RESULT = 2A, for a RESULT that is not A. */
#define WT_FIELD_DO_P256_DOUBLE 1439u

/* VARIABLES = the running sum, as curve_add holds points. */
#define WT_FIELD_DO_P256_PROJECT 1465u

/* Sets ROUNDS entries from RESULT on to those from A on, plus B. */
#define WT_FIELD_DO_P256_EXTEND 1472u

/* Fills ROUNDS entries below A with the opposites of those from A on. */
#define WT_FIELD_DO_P256_REFLECT 1479u

/* Fills a table's lower half from its entry 16, at A, on. */
#define WT_FIELD_DO_P256_MIRROR 1489u

/* Fills the table whose entry 16 is RESULT with odd multiples of the plain point at A. */
#define WT_FIELD_DO_P256_TABULATE 1493u

/* VARIABLES = TABLE's point times the scalar. */
#define WT_FIELD_DO_P256_MULTIPLY 1506u

/* The same plus the second table's point times the second scalar. The law may fail. */
#define WT_FIELD_DO_P256_MULTIPLY_TWO 1677u

/* Readies p and the comb, from p, R^2, entry 32 and the five steps in VARIABLES. */
#define WT_FIELD_DO_P256_TABLE 1878u

/* Multiplies the generator, given its comb in TABLE. */
#define WT_FIELD_DO_P256_COMB 1907u

/* RESULT = the plain inverse of A, or zero for zero. */
#define WT_FIELD_DO_P256_INVERT 1993u

/* After p256_table: OUTPUT = the x of the scalar times G. */
#define WT_FIELD_DO_ECDSA_COMMIT 1998u

/* Then OUTPUT = (z + x d) / k mod n, for n, d, z, k and -1 / n mod 2^256 in VARIABLES. */
#define WT_FIELD_DO_ECDSA_RESPOND 2004u

#endif
