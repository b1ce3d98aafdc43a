#include "schemes/slh_dsa/trees.h"

#include "support/bytes.h"

#define NODE_BYTES sizeof(wt_slh_node)
#define WOTS_BYTES (WT_SLH_WOTS_CHAINS * NODE_BYTES)

/* A tree is built as batches of up to 64 leaves and then one tree of their roots, which covers the
 * greatest height, 12. The engine is much faster on a whole level than node by node. */
#define BATCH_HEIGHT 6
#define BATCH (1u << BATCH_HEIGHT)

/* One FORS or XMSS tree, and the signature to collect while building it. */
typedef struct {
    uint32_t type;
    uint32_t key_pair;
    uint32_t height;
    uint32_t first_leaf;
    uint32_t signing_leaf;
    uint8_t *path;           /* null if there is no signature */
    uint8_t *wots_signature; /* for XMSS */
    const uint8_t *digits;
} tree;

static void select_tree(wt_slh_engine *slh, const wt_slh_position *position) {
    slh->address.layer = wt_slh_word(position->layer);
    slh->address.tree[0] = 0;
    slh->address.tree[1] = wt_slh_word((uint32_t)(position->tree >> 32));
    slh->address.tree[2] = wt_slh_word((uint32_t)position->tree);
}

WT_INLINE void set_type(wt_slh_engine *slh, uint32_t type, uint32_t key_pair, uint32_t index) {
    slh->address.type = wt_slh_word(type);
    slh->address.key_pair = wt_slh_word(key_pair);
    slh->address.height = 0;
    slh->address.index = wt_slh_word(index);
}

/* Algorithm 7, lines 1 to 7: the message's nibbles, high first, then three of checksum. */
static void wots_digits(uint8_t digits[WT_SLH_WOTS_CHAINS], const wt_slh_node *message) {
    const uint8_t *bytes = (const uint8_t *)message;
    uint32_t checksum = 2 * NODE_BYTES * WT_SLH_WOTS_STEPS;
    for (size_t i = 0; i < NODE_BYTES; i++) {
        digits[2 * i] = bytes[i] >> 4;
        digits[2 * i + 1] = bytes[i] & 15;
        checksum -= digits[2 * i] + digits[2 * i + 1];
    }
    digits[2 * NODE_BYTES] = (uint8_t)(checksum >> 8);
    digits[2 * NODE_BYTES + 1] = checksum >> 4 & 15;
    digits[2 * NODE_BYTES + 2] = checksum & 15;
}

static void compress_chains(wt_slh_engine *slh, wt_slh_node *leaf) {
    slh->address.type = wt_slh_word(WT_SLH_WOTS_PK);
    wt_keccak_engine_slh_compress(slh, leaf, WT_SLH_WOTS_CHAINS);
}

/* The signing leaf's chains pause at the signature, which saves walking them a second time. */
static void wots_leaf(wt_slh_engine *slh, wt_slh_node *leaf, const tree *t, uint32_t index) {
    set_type(slh, WT_SLH_WOTS_HASH, index, 0);
    if (t->path && index == t->signing_leaf) {
        wt_keccak_engine_slh_start_chains(slh, t->digits);
        memcpy(t->wots_signature, slh->values, WOTS_BYTES);
        wt_keccak_engine_slh_finish_chains(slh, t->digits);
    } else {
        wt_keccak_engine_slh_start_chains(slh, NULL);
    }
    compress_chains(slh, leaf);
}

static void make_leaves(wt_slh_engine *slh, wt_slh_node *leaves, const tree *t, uint32_t first,
                        uint32_t count) {
    if (t->type == WT_SLH_FORS_TREE) {
        set_type(slh, WT_SLH_FORS_TREE, t->key_pair, first);
        wt_keccak_engine_slh_fors_leaves(slh, leaves, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        wots_leaf(slh, &leaves[i], t, first + i);
    }
}

/* Hashes the nodes of height `bottom` above the leaves from `first_leaf` on into one of height
 * `top`, and copies out the siblings of the signing leaf that pass by. */
static void reduce(wt_slh_engine *slh, wt_slh_node *nodes, const tree *t, uint32_t first_leaf,
                   uint32_t bottom, uint32_t top) {
    bool on_path = t->path && t->signing_leaf >> top == first_leaf >> top;
    set_type(slh, t->type, t->key_pair, 0);
    for (uint32_t height = bottom; height < top; height++) {
        if (on_path) {
            uint32_t sibling = (t->signing_leaf - first_leaf) >> height ^ 1;
            memcpy(t->path + height * NODE_BYTES, &nodes[sibling], NODE_BYTES);
        }
        slh->address.height = wt_slh_word(height + 1);
        wt_keccak_engine_slh_parents(slh, nodes, first_leaf >> (height + 1),
                                     1u << (top - height - 1));
    }
}

/* Algorithms 9 and 15. Every node here is public. */
static void build(wt_slh_engine *slh, wt_slh_node *root, const tree *t) {
    wt_slh_node leaves[BATCH];
    wt_slh_node roots[BATCH];
    uint32_t batch_height = t->height < BATCH_HEIGHT ? t->height : BATCH_HEIGHT;
    for (uint32_t batch = 0; batch < 1u << (t->height - batch_height); batch++) {
        uint32_t first = t->first_leaf + (batch << batch_height);
        make_leaves(slh, leaves, t, first, 1u << batch_height);
        reduce(slh, leaves, t, first, 0, batch_height);
        roots[batch] = leaves[0];
    }
    reduce(slh, roots, t, t->first_leaf, batch_height, t->height);
    *root = roots[0];
}

/* From a leaf to the root; the address has the tree's type. */
static const uint8_t *climb(wt_slh_engine *slh, wt_slh_node *node, uint32_t index,
                            const uint8_t *path, uint32_t tree_height) {
    for (uint32_t height = 1; height <= tree_height; height++, path += NODE_BYTES) {
        wt_slh_node pair[2];
        pair[index & 1] = *node;
        memcpy(&pair[~index & 1], path, NODE_BYTES);
        index >>= 1;
        slh->address.height = wt_slh_word(height);
        wt_keccak_engine_slh_parents(slh, pair, index, 1);
        *node = pair[0];
    }
    return path;
}

/* The leaf that the digest picks in one FORS tree, numbered across the forest (algorithm 4). The
 * three bytes read may run past the last index, into the digest's tree number. */
static uint32_t fors_leaf(const uint8_t *digest, uint32_t number, uint32_t height) {
    uint32_t bit = number * height;
    const uint8_t *at = digest + bit / 8;
    uint32_t window = (uint32_t)at[0] << 16 | (uint32_t)at[1] << 8 | at[2];
    return number << height | (window >> (24 - bit % 8 - height) & ((1u << height) - 1));
}

static void compress_roots(wt_slh_engine *slh, wt_slh_node *node, uint32_t key_pair,
                           uint32_t count) {
    set_type(slh, WT_SLH_FORS_ROOTS, key_pair, 0);
    wt_keccak_engine_slh_compress(slh, node, count);
}

uint8_t *wt_slh_fors_sign(wt_slh_engine *slh, wt_slh_node *node, uint8_t *signature,
                          const wt_slh_dsa_parameters *set, const wt_slh_position *position,
                          const uint8_t *digest) {
    tree t = {.type = WT_SLH_FORS_TREE, .key_pair = position->leaf, .height = set->fors_height};
    select_tree(slh, position);
    for (uint32_t number = 0; number < set->fors_trees; number++) {
        t.first_leaf = number << t.height;
        t.signing_leaf = fors_leaf(digest, number, t.height);
        t.path = signature + NODE_BYTES;
        set_type(slh, WT_SLH_FORS_TREE, t.key_pair, t.signing_leaf);
        wt_keccak_engine_slh_fors_secret(slh, node);
        memcpy(signature, node, NODE_BYTES);
        build(slh, &slh->values[number], &t);
        signature = t.path + t.height * NODE_BYTES;
    }
    compress_roots(slh, node, t.key_pair, set->fors_trees);
    return signature;
}

const uint8_t *wt_slh_fors_recover(wt_slh_engine *slh, wt_slh_node *node, const uint8_t *signature,
                                   const wt_slh_dsa_parameters *set,
                                   const wt_slh_position *position, const uint8_t *digest) {
    select_tree(slh, position);
    for (uint32_t number = 0; number < set->fors_trees; number++) {
        wt_slh_node *root = &slh->values[number];
        uint32_t leaf = fors_leaf(digest, number, set->fors_height);
        set_type(slh, WT_SLH_FORS_TREE, position->leaf, leaf);
        memcpy(root, signature, NODE_BYTES);
        wt_keccak_engine_slh_fors_leaf(slh, root);
        signature = climb(slh, root, leaf, signature + NODE_BYTES, set->fors_height);
    }
    compress_roots(slh, node, position->leaf, set->fors_trees);
    return signature;
}

void wt_slh_tree_root(wt_slh_engine *slh, wt_slh_node *root, const wt_slh_dsa_parameters *set,
                      const wt_slh_position *position) {
    tree t = {.type = WT_SLH_TREE, .height = set->tree_height};
    select_tree(slh, position);
    build(slh, root, &t);
}

uint8_t *wt_slh_xmss_sign(wt_slh_engine *slh, wt_slh_node *node, uint8_t *signature,
                          const wt_slh_dsa_parameters *set, const wt_slh_position *position) {
    uint8_t digits[WT_SLH_WOTS_CHAINS];
    tree t = {
        .type = WT_SLH_TREE,
        .height = set->tree_height,
        .signing_leaf = position->leaf,
        .path = signature + WOTS_BYTES,
        .wots_signature = signature,
        .digits = digits,
    };
    wots_digits(digits, node);
    select_tree(slh, position);
    build(slh, node, &t);
    return t.path + t.height * NODE_BYTES;
}

const uint8_t *wt_slh_xmss_recover(wt_slh_engine *slh, wt_slh_node *node, const uint8_t *signature,
                                   const wt_slh_dsa_parameters *set,
                                   const wt_slh_position *position) {
    uint8_t digits[WT_SLH_WOTS_CHAINS];
    wots_digits(digits, node);
    select_tree(slh, position);
    set_type(slh, WT_SLH_WOTS_HASH, position->leaf, 0);
    memcpy(slh->values, signature, WOTS_BYTES);
    wt_keccak_engine_slh_finish_chains(slh, digits);
    compress_chains(slh, node);
    set_type(slh, WT_SLH_TREE, 0, 0);
    return climb(slh, node, position->leaf, signature + WOTS_BYTES, set->tree_height);
}
