/* The AES S-box on 32 bytes at once; plane[n] holds bit n of each.
 * The gates are the 115 of Boyar and Peralta's circuit (2010), under their names: a linear layer
 * (y), an inversion in a tower field (t), products (z) and a second linear layer. */
#ifndef WT_ENGINES_AES_PORTABLE_SBOX_H
#define WT_ENGINES_AES_PORTABLE_SBOX_H

#include "support/bytes.h"

WT_INLINE void wt_aes_sub_bytes(uint32_t plane[8]) {
    const uint32_t x0 = plane[7], x1 = plane[6], x2 = plane[5], x3 = plane[4];
    const uint32_t x4 = plane[3], x5 = plane[2], x6 = plane[1], x7 = plane[0];

    const uint32_t y14 = x3 ^ x5, y13 = x0 ^ x6, y9 = x0 ^ x3, y8 = x0 ^ x5;
    const uint32_t y1 = x1 ^ x2 ^ x7, y4 = y1 ^ x3, y2 = y1 ^ x0, y5 = y1 ^ x6;
    const uint32_t y12 = y13 ^ y14, y3 = y5 ^ y8, y15 = x4 ^ y12 ^ x5, y20 = x4 ^ y12 ^ x1;
    const uint32_t y6 = y15 ^ x7, y10 = y15 ^ (x1 ^ x2), y11 = y20 ^ y9, y7 = x7 ^ y11;
    const uint32_t y17 = y10 ^ y11, y19 = y10 ^ y8, y16 = (x1 ^ x2) ^ y11;
    const uint32_t y21 = y13 ^ y16, y18 = x0 ^ y16;

    /* The norm, down to GF(16). */
    const uint32_t t2 = y12 & y15, t7 = y13 & y16, t12 = y9 & y11;
    const uint32_t t14 = (y14 & y17) ^ t12, t16 = (y8 & y10) ^ t12;
    const uint32_t t21 = (y3 & y6) ^ t2 ^ t14 ^ y20;
    const uint32_t t22 = (y4 & x7) ^ t2 ^ t16 ^ y19;
    const uint32_t t23 = (y5 & y1) ^ t7 ^ t14 ^ y21;
    const uint32_t t24 = (y2 & y7) ^ t7 ^ t16 ^ y18;

    /* Its inverse. */
    const uint32_t t25 = t21 ^ t22, t26 = t21 & t23, t27 = t24 ^ t26;
    const uint32_t t29 = (t25 & t27) ^ t22;
    const uint32_t t33 = ((t22 ^ t26) & (t23 ^ t24)) ^ t24;
    const uint32_t t36 = t24 & (t27 ^ t33);
    const uint32_t t37 = t36 ^ t23 ^ t33;
    const uint32_t t40 = t25 ^ (t29 & (t27 ^ t36));
    const uint32_t t41 = t40 ^ t37, t42 = t29 ^ t33, t43 = t29 ^ t40, t44 = t33 ^ t37;
    const uint32_t t45 = t42 ^ t41;

    /* Back up to GF(256). */
    const uint32_t z0 = t44 & y15, z1 = t37 & y6, z2 = t33 & x7, z3 = t43 & y16, z4 = t40 & y1;
    const uint32_t z5 = t29 & y7, z6 = t42 & y11, z7 = t45 & y17, z8 = t41 & y10, z9 = t44 & y12;
    const uint32_t z10 = t37 & y3, z11 = t33 & y4, z12 = t43 & y13, z13 = t40 & y5;
    const uint32_t z14 = t29 & y2, z15 = t42 & y9, z16 = t45 & y14, z17 = t41 & y8;

    const uint32_t t46 = z15 ^ z16, t48 = z5 ^ z13, t49 = z9 ^ z10, t50 = z2 ^ z12;
    const uint32_t t53 = z0 ^ z3, t57 = t50 ^ t53, t58 = z4 ^ t46, t59 = z3 ^ (z6 ^ z7);
    const uint32_t t61 = z14 ^ t57, t62 = (z7 ^ z8) ^ t58, t63 = t49 ^ t58;
    const uint32_t t64 = z4 ^ t59, t65 = t61 ^ t62, t66 = z1 ^ t63;
    const uint32_t s3 = t53 ^ t66;
    plane[7] = t59 ^ t63;
    plane[6] = ~(t64 ^ s3);
    plane[5] = ~((z16 ^ z17) ^ (t64 ^ t65));
    plane[4] = s3;
    plane[3] = (z2 ^ z5) ^ t66;
    plane[2] = (z10 ^ z11) ^ t65;
    plane[1] = ~((z12 ^ t48) ^ t62);
    plane[0] = ~(t48 ^ (t46 ^ t57));
}

#endif
