/* BLAKE-256 and BLAKE-512, the SHA-3 finalist with no salt, as far as SPHINCS-256 needs them. */
#ifndef WT_SPHINCS256_BLAKE_H
#define WT_SPHINCS256_BLAKE_H

#include <stddef.h>
#include <stdint.h>

/* Of 40 bytes, the one length that SPHINCS-256 hashes. */
void wt_blake256_40(uint8_t digest[32], const uint8_t data[40]);

typedef struct {
    uint64_t state[8];
    uint64_t length;
    uint8_t block[128];
} wt_blake512;

void wt_blake512_init(wt_blake512 *hash);
void wt_blake512_update(wt_blake512 *hash, const uint8_t *data, size_t len);
/* Wipes *hash. */
void wt_blake512_final(uint8_t digest[64], wt_blake512 *hash);

#endif
