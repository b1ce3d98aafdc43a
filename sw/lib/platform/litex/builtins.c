/* GCC calls these on RV32, and LiteX's selection from compiler-rt lacks them. */
#include <stdint.h>

uint32_t __bswapsi2(uint32_t word);
uint64_t __bswapdi2(uint64_t pair);

__attribute__((weak)) uint32_t __bswapsi2(uint32_t word) {
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

__attribute__((weak)) uint64_t __bswapdi2(uint64_t pair) {
    return (uint64_t)__bswapsi2((uint32_t)pair) << 32 | __bswapsi2((uint32_t)(pair >> 32));
}
