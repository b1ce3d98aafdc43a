/* SPHINCS-256: a hypertree of WOTS+ trees whose bottom leaves sign HORST keys. */
#include "wattle/sphincs256.h"

#include "schemes/sphincs256/blake.h"
#include "schemes/sphincs256/hashes.h"
#include "support/coins.h"
#include "wattle/memory.h"

typedef wt_sphincs_node node;

#define N sizeof(node)
#define MASKS 32
#define LAYERS 12
#define TREE_HEIGHT 5
#define LEAVES (1u << TREE_HEIGHT)
#define INDEX_BITS (LAYERS * TREE_HEIGHT)

#define WOTS_CHAINS 67
#define WOTS_STEPS 15
#define L_TREE_HEIGHT 7

/* The signature holds the 64 nodes of height 10, so the paths end there. */
#define HORST_HEIGHT 16
#define HORST_REVEALED 32
#define HORST_PATH_HEIGHT 10
#define HORST_TOP_NODES (1u << (HORST_HEIGHT - HORST_PATH_HEIGHT))
#define HORST_BYTES (N * (HORST_TOP_NODES + HORST_REVEALED * (1 + HORST_PATH_HEIGHT)))

/* A secret key is the seed, masks and message key; a signature starts with R and the index. */
#define MASKS_AT N
#define MESSAGE_KEY_AT (MASKS_AT + MASKS * N)
#define INDEX_AT N
#define HORST_AT (INDEX_AT + 8)
#define RANDOMIZER_IN_HASH 16

typedef struct {
    node masks[MASKS];
    node root;
} public_key_nodes;

/* Hashes `count` nodes into nodes[0] with the masks of `level` and up. An odd node moves up. */
static void reduce(node *nodes, uint32_t count, const node *masks, uint32_t level) {
    for (; count > 1; count = (count + 1) / 2, level++) {
        for (uint32_t i = 0; i < count / 2; i++) {
            wt_sphincs_h(&nodes[i], &nodes[2 * i], &nodes[2 * i + 1], &masks[2 * level]);
        }
        if (count % 2 != 0) {
            nodes[count / 2] = nodes[count - 1];
        }
    }
}

static const uint8_t *climb(node *value, uint32_t index, const uint8_t *path, uint32_t height,
                            const node *masks) {
    for (; height != 0; height--, index >>= 1, path += N, masks += 2) {
        node sibling;
        memcpy(&sibling, path, N);
        wt_sphincs_h(value, index & 1 ? &sibling : value, index & 1 ? value : &sibling, masks);
    }
    return path;
}

/* `index` is the leaf in its layer: the tree's number, then five bits for the leaf. */
static void derive_key(node *key, const uint8_t *seed, uint32_t layer, uint64_t index) {
    uint8_t input[N + 8];
    memcpy(input, seed, N);
    wt_store64_le(input + N, layer | index >> TREE_HEIGHT << 4 | index << (64 - TREE_HEIGHT));
    wt_blake256_40((uint8_t *)key, input);
    wt_wipe(input, sizeof input);
}

static void wots_digits(uint8_t digits[WOTS_CHAINS], const node *message) {
    uint32_t checksum = 0;
    for (size_t chain = 0; chain < 2 * N; chain++) {
        digits[chain] = message->words[chain / 8] >> (4 * (chain % 8)) & WOTS_STEPS;
        checksum += WOTS_STEPS - digits[chain];
    }
    for (size_t chain = 2 * N; chain < WOTS_CHAINS; chain++, checksum >>= 4) {
        digits[chain] = checksum & WOTS_STEPS;
    }
}

static void walk(node *value, uint32_t start, uint32_t end, const node *masks) {
    for (uint32_t step = start; step < end; step++) {
        wt_sphincs_f(value, value, &masks[step]);
    }
}

/* With digits, the chains pass through the signature on their way to the leaf. */
static void wots_leaf(node *leaf, uint8_t *signature, const uint8_t *digits, const node *key,
                      const node *masks) {
    node chains[WOTS_CHAINS + 1];
    for (uint32_t chain = 0; chain < WOTS_CHAINS; chain++) {
        uint32_t digit = digits ? digits[chain] : 0;
        if (chain % 2 == 0) {
            wt_sphincs_stream(&chains[chain], key, chain / 2);
        }
        if (digits) {
            walk(&chains[chain], 0, digit, masks);
            memcpy(signature + N * chain, &chains[chain], N);
        }
        walk(&chains[chain], digit, WOTS_STEPS, masks);
    }
    /* The chain ends are public; only the stream's spare value is not. */
    wt_wipe(&chains[WOTS_CHAINS], N);
    reduce(chains, WOTS_CHAINS, masks, 0);
    *leaf = chains[0];
}

/* Leaves the root of the tree of leaf `index` in *value. With a signature, first signs *value. */
static void build_tree(node *value, uint8_t *signature, const uint8_t *seed, const node *masks,
                       uint32_t layer, uint64_t index) {
    node nodes[LEAVES];
    node key;
    uint8_t digits[WOTS_CHAINS];
    uint32_t signing_leaf = index % LEAVES;
    if (signature) {
        wots_digits(digits, value);
    }
    for (uint32_t leaf = 0; leaf < LEAVES; leaf++) {
        derive_key(&key, seed, layer, index - signing_leaf + leaf);
        wots_leaf(&nodes[leaf], signature, signature && leaf == signing_leaf ? digits : NULL, &key,
                  masks);
    }
    wt_wipe(&key, sizeof key);
    for (uint32_t height = 0; height < TREE_HEIGHT; height++) {
        if (signature) {
            memcpy(signature + N * (WOTS_CHAINS + height), &nodes[signing_leaf >> height ^ 1], N);
        }
        for (uint32_t i = 0; i < LEAVES >> (height + 1); i++) {
            wt_sphincs_h(&nodes[i], &nodes[2 * i], &nodes[2 * i + 1],
                         &masks[2 * (L_TREE_HEIGHT + height)]);
        }
    }
    *value = nodes[0];
}

static const uint8_t *recover_tree(node *value, const uint8_t *signature, const node *masks,
                                   uint32_t leaf) {
    node chains[WOTS_CHAINS];
    uint8_t digits[WOTS_CHAINS];
    wots_digits(digits, value);
    memcpy(chains, signature, sizeof chains);
    for (uint32_t chain = 0; chain < WOTS_CHAINS; chain++) {
        walk(&chains[chain], digits[chain], WOTS_STEPS, masks);
    }
    reduce(chains, WOTS_CHAINS, masks, 0);
    *value = chains[0];
    return climb(value, leaf, signature + sizeof chains, TREE_HEIGHT, &masks[2 * L_TREE_HEIGHT]);
}

static uint32_t horst_index(const uint8_t *digest, uint32_t revealed) {
    return digest[2 * revealed] | (uint32_t)digest[2 * revealed + 1] << 8;
}

static void horst_leaf(node *leaf, const node *secret) {
    static const node no_mask;
    wt_sphincs_f(leaf, secret, &no_mask);
}

static void horst_root(node *root, const uint8_t *signature, const node *masks) {
    node top[HORST_TOP_NODES];
    memcpy(top, signature, sizeof top);
    reduce(top, HORST_TOP_NODES, masks, HORST_PATH_HEIGHT);
    *root = top[0];
}

/* The revealed leaves under one top node, and where their secrets and paths go. */
typedef struct {
    uint32_t count;
    uint16_t leaves[HORST_REVEALED];
    uint8_t *openings[HORST_REVEALED];
} horst_wanted;

/* Copies a value to `slot` of each opening whose leaf lies under node `index` of this height. */
static void reveal(const horst_wanted *wanted, uint32_t height, uint32_t index, uint32_t slot,
                   const node *value) {
    for (uint32_t i = 0; i < wanted->count; i++) {
        if ((uint32_t)wanted->leaves[i] >> height == index) {
            memcpy(wanted->openings[i] + N * slot, value, N);
        }
    }
}

/* The whole tree would fill 4 MiB, so the part under each top node streams past a stack. */
static void horst_subtree(uint8_t *top_node, uint32_t top, const horst_wanted *wanted,
                          const node *key, const node *masks) {
    node left_nodes[HORST_PATH_HEIGHT + 1];
    node secrets[2];
    for (uint32_t leaf = top << HORST_PATH_HEIGHT; leaf >> HORST_PATH_HEIGHT == top; leaf++) {
        if (leaf % 2 == 0) {
            wt_sphincs_stream(secrets, key, leaf / 2);
        }
        reveal(wanted, 0, leaf, 0, &secrets[leaf % 2]);
        node value;
        uint32_t height = 0;
        horst_leaf(&value, &secrets[leaf % 2]);
        for (; height < HORST_PATH_HEIGHT && (leaf >> height & 1); height++) {
            reveal(wanted, height, leaf >> height, 1 + height, &left_nodes[height]);
            reveal(wanted, height, leaf >> height ^ 1, 1 + height, &value);
            wt_sphincs_h(&value, &left_nodes[height], &value, &masks[2 * height]);
        }
        left_nodes[height] = value;
    }
    memcpy(top_node, &left_nodes[HORST_PATH_HEIGHT], N);
    wt_wipe(secrets, sizeof secrets);
}

static void horst_sign(uint8_t *signature, const uint8_t *digest, const node *key,
                       const node *masks) {
    for (uint32_t top = 0; top < HORST_TOP_NODES; top++) {
        horst_wanted wanted;
        uint8_t *opening = signature + N * HORST_TOP_NODES;
        wanted.count = 0;
        for (uint32_t i = 0; i < HORST_REVEALED; i++, opening += N * (1 + HORST_PATH_HEIGHT)) {
            if (horst_index(digest, i) >> HORST_PATH_HEIGHT == top) {
                wanted.leaves[wanted.count] = (uint16_t)horst_index(digest, i);
                wanted.openings[wanted.count++] = opening;
            }
        }
        horst_subtree(signature + N * top, top, &wanted, key, masks);
    }
}

static bool horst_paths_match(const uint8_t *signature, const uint8_t *digest, const node *masks) {
    const uint8_t *opening = signature + N * HORST_TOP_NODES;
    for (uint32_t i = 0; i < HORST_REVEALED; i++) {
        uint32_t leaf = horst_index(digest, i);
        node value;
        memcpy(&value, opening, N);
        horst_leaf(&value, &value);
        opening = climb(&value, leaf, opening + N, HORST_PATH_HEIGHT, masks);
        if (!wt_equal(&value, signature + N * (leaf >> HORST_PATH_HEIGHT), N)) {
            return false;
        }
    }
    return true;
}

/* BLAKE-512 of a 32-byte value, the public key if one is given, and the message. */
static void hash_message(uint8_t digest[64], const uint8_t *first, const public_key_nodes *key,
                         const uint8_t *data, size_t len) {
    wt_blake512 hash;
    wt_blake512_init(&hash);
    wt_blake512_update(&hash, first, N);
    wt_blake512_update(&hash, (const uint8_t *)key, key ? sizeof *key : 0);
    wt_blake512_update(&hash, data, len);
    wt_blake512_final(digest, &hash);
}

static void derive_public_key(public_key_nodes *key, const uint8_t *secret) {
    memcpy(key->masks, secret + MASKS_AT, sizeof key->masks);
    build_tree(&key->root, NULL, secret, key->masks, LAYERS - 1, 0);
}

wt_status wt_sphincs256_keygen(uint8_t public_key[WT_SPHINCS256_PUBLIC_BYTES],
                               uint8_t secret[WT_SPHINCS256_SECRET_BYTES], const uint8_t *coins) {
    wt_status status = wt_take_coins(secret, coins, WT_SPHINCS256_SECRET_BYTES);
    if (status == WT_OK) {
        public_key_nodes key;
        derive_public_key(&key, secret);
        memcpy(public_key, &key, sizeof key);
    }
    return status;
}

wt_status wt_sphincs256_sign(uint8_t signature[WT_SPHINCS256_SIGNATURE_BYTES],
                             const uint8_t secret[WT_SPHINCS256_SECRET_BYTES], const uint8_t *data,
                             size_t len) {
    public_key_nodes key;
    uint8_t digest[64];
    derive_public_key(&key, secret);
    hash_message(digest, secret + MESSAGE_KEY_AT, NULL, data, len);
    uint64_t index = wt_load64_le(digest) & ((1ull << INDEX_BITS) - 1);
    memcpy(signature, digest + RANDOMIZER_IN_HASH, N);
    wt_store64_le(signature + INDEX_AT, index);
    hash_message(digest, signature, &key, data, len);

    /* This holds the HORST key, and then each root in turn. */
    node value;
    signature += HORST_AT;
    derive_key(&value, secret, LAYERS, index);
    horst_sign(signature, digest, &value, key.masks);
    horst_root(&value, signature, key.masks);
    signature += HORST_BYTES;
    for (uint32_t layer = 0; layer < LAYERS; layer++, index >>= TREE_HEIGHT) {
        build_tree(&value, signature, secret, key.masks, layer, index);
        signature += N * (WOTS_CHAINS + TREE_HEIGHT);
    }
    return WT_OK;
}

wt_status wt_sphincs256_verify(const uint8_t public_key[WT_SPHINCS256_PUBLIC_BYTES],
                               const uint8_t *signature, size_t signature_len, const uint8_t *data,
                               size_t len) {
    if (signature_len != WT_SPHINCS256_SIGNATURE_BYTES) {
        return WT_ERR_SIGNATURE;
    }
    public_key_nodes key;
    uint8_t digest[64];
    uint64_t index = wt_load64_le(signature + INDEX_AT);
    memcpy(&key, public_key, sizeof key);
    hash_message(digest, signature, &key, data, len);
    signature += HORST_AT;
    if (index >> INDEX_BITS != 0 || !horst_paths_match(signature, digest, key.masks)) {
        return WT_ERR_SIGNATURE;
    }
    node value;
    horst_root(&value, signature, key.masks);
    signature += HORST_BYTES;
    for (uint32_t layer = 0; layer < LAYERS; layer++, index >>= TREE_HEIGHT) {
        signature = recover_tree(&value, signature, key.masks, index % LEAVES);
    }
    return wt_equal(&value, &key.root, N) ? WT_OK : WT_ERR_SIGNATURE;
}
