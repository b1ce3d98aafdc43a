/* Walks trees of the heights in the input. A node's value is its own number, counted from 1 at the
 * root, so that a wrong one shows at once and tall trees cost no hashing. */
#include "schemes/stateful/traversal.h"

#include "program/program.h"
#include "support/bytes.h"

enum { NODE_BYTES = 4, GUARD = 0xA5 };

static uint32_t leaves_made;

static void make_leaf(wt_tree *tree, uint8_t *out, uint32_t index) {
    leaves_made++;
    wt_store32_le(out, (1u << tree->height) + index);
}

static void make_parent(wt_tree *tree, uint8_t *out, const uint8_t *left, const uint8_t *right,
                        uint32_t height, uint32_t index) {
    uint32_t number = (1u << (tree->height - height)) + index;
    if (wt_load32_le(left) != 2 * number || wt_load32_le(right) != 2 * number + 1) {
        wt_tree_record(tree, WT_ERR_SELF_CHECK);
    }
    wt_store32_le(out, number);
}

static bool walks(uint32_t height) {
    uint8_t state[WT_TRAVERSAL_BYTES(WT_TREE_MAX_HEIGHT, NODE_BYTES) + 1];
    uint8_t node[NODE_BYTES];
    wt_tree tree = {height, NODE_BYTES, make_leaf, make_parent, WT_OK};
    memset(state, GUARD, sizeof state);
    wt_tree_generate(&tree, node, state);
    for (uint32_t leaf = 0; leaf < 1u << height; leaf++) {
        make_leaf(&tree, node, leaf);
        wt_tree_climb(&tree, node, leaf, state);
        leaves_made = 0;
        wt_tree_advance(&tree, state, leaf, NULL);
        if (leaves_made > height / 2) {
            return false;
        }
    }
    return tree.status == WT_OK && state[WT_TRAVERSAL_BYTES(height, NODE_BYTES)] == GUARD;
}

int main(void) {
    size_t count;
    const uint8_t *heights = wt_program_input(&count);
    for (size_t i = 0; i < count; i++) {
        if (!walks(heights[i])) {
            wt_print_number(heights[i]);
            return 1;
        }
    }
    return count == 0;
}
