/* The ChaCha12 hashes and generator of SPHINCS-256, on 32-byte nodes. */
#ifndef WT_SPHINCS256_HASHES_H
#define WT_SPHINCS256_HASHES_H

#include <stdint.h>

typedef struct {
    uint32_t words[8];
} wt_sphincs_node;

/* F(in ^ mask), and H(left ^ masks[0], right ^ masks[1]). out may be an input. */
void wt_sphincs_f(wt_sphincs_node *out, const wt_sphincs_node *in, const wt_sphincs_node *mask);
void wt_sphincs_h(wt_sphincs_node *out, const wt_sphincs_node *left, const wt_sphincs_node *right,
                  const wt_sphincs_node masks[2]);

/* Values 2 * block and 2 * block + 1 of the key's stream. */
void wt_sphincs_stream(wt_sphincs_node out[2], const wt_sphincs_node *key, uint32_t block);

#endif
