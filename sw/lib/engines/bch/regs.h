/* Generated from rtl/bch/core.toml by `make generate`.
 * Offsets are in bytes; field values are already shifted. */
#ifndef WT_BCH_REGS_H
#define WT_BCH_REGS_H

#define WT_BCH_ID_VALUE 0x42434801u
#define WT_BCH_ERROR_NONE 0u
#define WT_BCH_ERROR_BUSY 1u
#define WT_BCH_ERROR_COMMAND 2u
#define WT_BCH_ERROR_BUS 3u
#define WT_BCH_ERROR_DECODE 4u
#define WT_BCH_ID 0x0000u
#define WT_BCH_STATUS 0x0004u
#define WT_BCH_STATUS_BUSY_LSB 0
#define WT_BCH_STATUS_BUSY_MASK 0x1u
#define WT_BCH_STATUS_DONE_LSB 1
#define WT_BCH_STATUS_DONE_MASK 0x2u
#define WT_BCH_STATUS_ERROR_LSB 4
#define WT_BCH_STATUS_ERROR_MASK 0xf0u
#define WT_BCH_CONTROL 0x0008u
#define WT_BCH_CONTROL_WIPE_LSB 0
#define WT_BCH_CONTROL_WIPE_MASK 0x1u
#define WT_BCH_COMMAND 0x000cu
#define WT_BCH_COMMAND_STRENGTH_LSB 0
#define WT_BCH_COMMAND_STRENGTH_MASK 0xfu
#define WT_BCH_WORD 0x0010u
#define WT_BCH_WORD_WORDS 4u
#define WT_BCH_DATA 0x0020u
#define WT_BCH_DATA_WORDS 2u
#define WT_BCH_ERRORS 0x0028u

#endif
