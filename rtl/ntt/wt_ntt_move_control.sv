// Takes the mover's commands in order. Settings are collected while a move runs, and hold from the
// next one. The hash of an EXPAND starts as soon as a Keccak state is free, before the command is
// due; and two EXPANDs of one format and function run together.
`define WT_NTT_FIELD(word, name) word[wt_ntt_regs_pkg::name``_LSB+:wt_ntt_regs_pkg::name``_BITS]

module wt_ntt_move_control #(
  parameter int KECCAK_STATES = 2
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                wide_i,
  input  logic                waiting_i,
  input  logic                offered_i,
  input  logic [3:0]          code_i,
  input  logic [31:0]         operand_i,
  output logic                taken_o,
  output logic                finished_o,
  output logic                idle_o,
  output logic                marks_o,
  output logic                bad_command_o,  // these two stay up until clear_i
  output logic                unwritten_o,

  output logic                begins_o,       // a MOVE; what follows holds from the next cycle
  output logic                moving_o,
  output logic                expanding_o,
  input  logic                moved_i,
  output wt_ntt_pkg::route_t  route_o,
  output wt_ntt_pkg::format_t format_o,
  output logic [31:0]         address_o,      // for that cycle only
  output logic [14:0]         bytes_o,
  output logic [4:0]          from_o,
  output logic                seed_o,
  output logic                points_o,       // a SECOND_ADDRESS
  input  logic                second_busy_i,

  output logic                opens_o,        // an input slot
  output logic [1:0]          open_tag_o,
  output logic [5:0]          open_slot_o,
  output logic [3:0]          open_part_o,
  input  logic [1:0]          active_i,

  input  logic                absorb_idle_i,
  output logic                hash_starts_o,
  output logic                hash_restarts_o,  // its output is the next to be read
  output logic                hash_which_o,
  output logic [1:0]          hash_mode_o,
  output logic                hash_seeded_o,
  output logic                hash_long_seed_o,
  output logic [15:0]         hash_tail_o,
  output logic [1:0]          hash_tail_bytes_o
);
  logic is_move, is_hash, is_expand, is_mark, is_pointer, is_setting, unused_bits;
  logic [31:0] layout_q, scale_q;
  logic [25:0] offset_q;
  logic [24:0] bound_q;

  assign is_move = code_i == 4'(wt_ntt_regs_pkg::REG_MOVE);
  assign is_hash = code_i == 4'(wt_ntt_regs_pkg::REG_HASH);
  assign is_expand = code_i == 4'(wt_ntt_regs_pkg::REG_EXPAND);
  assign is_mark = code_i == 4'(wt_ntt_regs_pkg::REG_MARK);
  assign is_pointer = code_i == 4'(wt_ntt_regs_pkg::REG_SECOND_ADDRESS);
  assign is_setting = !(is_move || is_hash || is_expand || is_mark || is_pointer);
  assign unused_bits = ^layout_q;

  // ---- What the command at the head asks for, and whether that is possible.

  wt_ntt_pkg::route_t route;
  wt_ntt_pkg::format_t format;
  logic [1:0] source;
  logic [2:0] sink, rule;
  logic [14:0] copied, streamed;
  logic from_memory, to_slot, packs, joins;

  assign source = is_expand ? wt_ntt_regs_pkg::MOVE_SOURCE_HASH
                  : `WT_NTT_FIELD(operand_i, MOVE_SOURCE);
  assign sink = is_expand ? wt_ntt_regs_pkg::MOVE_SINK_SLOT : `WT_NTT_FIELD(operand_i, MOVE_SINK);
  assign copied = `WT_NTT_FIELD(operand_i, MOVE_BYTES);
  assign rule = `WT_NTT_FIELD(layout_q, FORMAT_RULE);
  assign to_slot = sink == wt_ntt_regs_pkg::MOVE_SINK_SLOT
                   || sink == wt_ntt_regs_pkg::MOVE_SINK_SLOT_AND_HASH;
  assign from_memory = source == wt_ntt_regs_pkg::MOVE_SOURCE_MEMORY;

  always_comb begin
    route.from_slot = source == wt_ntt_regs_pkg::MOVE_SOURCE_SLOT;
    route.from_hash = source == wt_ntt_regs_pkg::MOVE_SOURCE_HASH;
    route.to_slot = to_slot;
    route.to_memory = sink == wt_ntt_regs_pkg::MOVE_SINK_MEMORY
                      || sink == wt_ntt_regs_pkg::MOVE_SINK_MEMORY_AND_HASH;
    route.to_hash = sink == wt_ntt_regs_pkg::MOVE_SINK_HASH
                    || sink == wt_ntt_regs_pkg::MOVE_SINK_MEMORY_AND_HASH
                    || sink == wt_ntt_regs_pkg::MOVE_SINK_SLOT_AND_HASH;
    route.to_seed = sink == wt_ntt_regs_pkg::MOVE_SINK_SEED;
    route.compares = sink == wt_ntt_regs_pkg::MOVE_SINK_COMPARE;
    route.copies = source != wt_ntt_regs_pkg::MOVE_SOURCE_SLOT && !to_slot;
    route.last = is_move && `WT_NTT_FIELD(operand_i, MOVE_LAST) != '0;

    format.width = `WT_NTT_FIELD(layout_q, FORMAT_WIDTH);
    format.field = source == wt_ntt_regs_pkg::MOVE_SOURCE_SLOT
                   ? wt_ntt_regs_pkg::FORMAT_FIELD_PLAIN : `WT_NTT_FIELD(layout_q, FORMAT_FIELD);
    format.complement = `WT_NTT_FIELD(layout_q, FORMAT_COMPLEMENT);
    format.wrap = `WT_NTT_FIELD(layout_q, FORMAT_WRAP);
    format.point = `WT_NTT_FIELD(layout_q, FORMAT_POINT);
    format.drops = rule == wt_ntt_regs_pkg::FORMAT_RULE_DROP;
    format.flags = rule == wt_ntt_regs_pkg::FORMAT_RULE_FLAG;
    format.zeroes = rule >= wt_ntt_regs_pkg::FORMAT_RULE_ZERO;
    format.hints = rule == wt_ntt_regs_pkg::FORMAT_RULE_HINT;
    format.length = `WT_NTT_FIELD(layout_q, FORMAT_LENGTH);
    format.reversed = wide_i && `WT_NTT_FIELD(layout_q, FORMAT_REVERSED) != '0;
    format.buckets = `WT_NTT_FIELD(layout_q, FORMAT_BUCKETS);
    format.second = `WT_NTT_FIELD(layout_q, FORMAT_SECOND);
    format.offset = offset_q;
    format.scale = scale_q;
    format.bound = bound_q;
  end

  logic [5:0] bits;  // of memory or of the hash, for each value

  assign packs = route.to_memory || route.to_hash || route.compares;
  assign joins = format.field == wt_ntt_regs_pkg::FORMAT_FIELD_BINOMIAL_32;
  assign bits = format.hints ? 6'd1 : joins ? 6'd32 : 6'(format.width);
  assign streamed = format.length == wt_ntt_regs_pkg::FORMAT_LENGTH_N64 ? {6'b0, bits, 3'b0} :
                    format.length == wt_ntt_regs_pkg::FORMAT_LENGTH_N256 ? {4'b0, bits, 5'b0} :
                    {2'b0, bits, 7'b0};

  localparam logic [31:0] PackedWidths = wt_ntt_pkg::PackedWidths;
  localparam logic [31:0] UnpackedWidths = wt_ntt_pkg::UnpackedWidths;
  localparam logic [31:0] BlockWidths = wt_ntt_pkg::BlockWidths;

  logic absorbing_q, squeezing_q, interleaves, bad_second, bad_format, bad_route, refused;

  assign interleaves = is_expand && hash_mode_o == wt_ntt_regs_pkg::HASH_MODE_SHAKE128;
  assign bad_second =
      format.length != wt_ntt_regs_pkg::FORMAT_LENGTH_N256 || format.reversed
      || (format.second < wt_ntt_regs_pkg::FORMAT_SECOND_LOW_12 ? !to_slot || interleaves
                                                                : !(route.from_slot && packs))
      || (format.second == wt_ntt_regs_pkg::FORMAT_SECOND_SPLIT_13 && format.width != 5'd10)
      || format.second > wt_ntt_regs_pkg::FORMAT_SECOND_SPLIT_13;
  assign bad_format =
      (route.from_slot ? packs && !PackedWidths[format.width] : !UnpackedWidths[format.width])
      || format.field > wt_ntt_regs_pkg::FORMAT_FIELD_BALL || (joins && format.width != 5'd16)
      || (format.field == wt_ntt_regs_pkg::FORMAT_FIELD_BALL
          && (is_expand || !route.from_hash || format.drops
              || format.length != wt_ntt_regs_pkg::FORMAT_LENGTH_N256))
      || rule > wt_ntt_regs_pkg::FORMAT_RULE_HINT
      || format.length > wt_ntt_regs_pkg::FORMAT_LENGTH_N1024
      || (format.drops && (!route.from_hash || format.point != wt_ntt_regs_pkg::FORMAT_POINT_NONE))
      || (format.hints && (!route.from_slot || route.to_memory || route.compares))
      || (interleaves && !BlockWidths[format.width])
      || (format.second != wt_ntt_regs_pkg::FORMAT_SECOND_NONE && bad_second);
  // There is one memory address, and one hash that moves can reach.
  assign bad_route =
      source > wt_ntt_regs_pkg::MOVE_SOURCE_HASH || (to_slot && route.to_hash && !from_memory)
      || (from_memory && route.to_memory) || (route.from_slot && route.to_seed)
      || (!route.from_slot && (route.compares || sink == wt_ntt_regs_pkg::MOVE_SINK_NONE))
      || (route.from_hash && !squeezing_q) || (route.to_hash ? !absorbing_q : route.last)
      || (route.copies && route.to_hash && !route.last && copied[2:0] != '0)
      || (route.to_seed && copied != 15'd32 && copied != 15'd64);

  // ---- Hashes. They are numbered, and take the two states and the two open polynomials by turns.

  logic [1:0] number_q, pending_q, seeded_q, long_seeds_q, seed;
  logic fed_q, changed_q, oldest_q, mode_q, feeds, expands, hashes, state_free, retires;

  assign seed = 2'b01 << open_slot_o[0];
  assign hash_which_o = number_q[0];
  assign hash_seeded_o = is_expand;
  assign hash_mode_o = is_expand ? 2'(`WT_NTT_FIELD(operand_i, EXPAND_MODE))
                       : `WT_NTT_FIELD(operand_i, HASH_MODE);
  assign hash_long_seed_o = `WT_NTT_FIELD(operand_i, EXPAND_LONG_SEED);
  assign hash_tail_o = is_expand ? `WT_NTT_FIELD(operand_i, EXPAND_COUNTER)
                       : `WT_NTT_FIELD(operand_i, HASH_TAIL);
  assign hash_tail_bytes_o = is_expand ? `WT_NTT_FIELD(operand_i, EXPAND_COUNTER_BYTES)
                                       : `WT_NTT_FIELD(operand_i, HASH_TAIL_BYTES);

  assign expanding_o = pending_q != '0;
  assign idle_o = !moving_o && !expanding_o && !second_busy_i;
  assign state_free = moving_o ? !(route_o.from_hash || route_o.to_hash || route_o.to_seed) :
                      KECCAK_STATES == 2 ? !active_i[number_q[0]] : active_i == '0;
  assign feeds = KECCAK_STATES != 0 && waiting_i && is_expand && !fed_q && state_free
                 && absorb_idle_i;
  assign expands = offered_i && fed_q && absorb_idle_i && !moving_o && !pending_q[number_q[0]]
                   && !bad_command_o && !unwritten_o
                   && (expanding_o ? !changed_q && mode_q == hash_mode_o[0] : !second_busy_i);
  assign hashes = KECCAK_STATES != 0 && offered_i && is_hash && idle_o && absorb_idle_i;
  assign retires = pending_q[oldest_q] && !active_i[oldest_q];
  assign hash_starts_o = feeds || hashes;
  assign hash_restarts_o = hashes || (expands && !expanding_o);

  // ---- Taking a command. A refused MOVE begins, and is called off before it can do anything.

  assign refused = is_move ? bad_route || (!route.copies && bad_format) : bad_format;
  assign begins_o = offered_i && is_move && idle_o && !bad_command_o && !unwritten_o;
  assign marks_o = offered_i && is_mark && idle_o && !bad_command_o;
  assign points_o = offered_i && is_pointer && idle_o;
  assign taken_o = begins_o || expands || hashes || marks_o || points_o
                   || (offered_i && is_setting);
  assign finished_o = (moving_o && moved_i) || retires;

  assign opens_o = expands || (begins_o && route.to_slot);
  assign open_tag_o = is_expand ? number_q : '0;
  assign open_slot_o = `WT_NTT_FIELD(operand_i, MOVE_TO);
  assign open_part_o = format.length != wt_ntt_regs_pkg::FORMAT_LENGTH_N64 ? '0 :
                       is_expand ? `WT_NTT_FIELD(operand_i, EXPAND_PART) : copied[3:0];

  always_ff @(posedge clk_i) begin
    if (offered_i) begin
      if (code_i == 4'(wt_ntt_regs_pkg::REG_ADDRESS)) address_o <= operand_i;
      else if (is_setting) changed_q <= 1'b1;
      if (code_i == 4'(wt_ntt_regs_pkg::REG_FORMAT)) layout_q <= operand_i;
      if (code_i == 4'(wt_ntt_regs_pkg::REG_OFFSET)) offset_q <= operand_i[25:0];
      if (code_i == 4'(wt_ntt_regs_pkg::REG_SCALE)) scale_q <= operand_i;
      if (code_i == 4'(wt_ntt_regs_pkg::REG_BOUND)) bound_q <= operand_i[24:0];
    end

    if (idle_o && waiting_i) begin
      {route_o, format_o} <= {route, format};
      bytes_o <= route.copies ? copied : streamed;
      from_o <= `WT_NTT_FIELD(operand_i, MOVE_FROM);
      seed_o <= open_slot_o[0];
      {oldest_q, mode_q} <= {number_q[0], hash_mode_o[0]};
    end

    if (moved_i) moving_o <= 1'b0;
    if (begins_o) moving_o <= !refused;
    if (begins_o && route.last) {absorbing_q, squeezing_q} <= 2'b01;
    if (begins_o && route.to_seed) begin
      seeded_q <= seeded_q | seed;
      long_seeds_q <= copied == 15'd64 ? long_seeds_q | seed : long_seeds_q & ~seed;
    end
    if (hash_starts_o) {absorbing_q, squeezing_q, fed_q} <= {hashes, 1'b0, feeds};
    if (hashes || expands) number_q <= number_q + 2'd1;
    if (retires) oldest_q <= !oldest_q;
    if (expands) {fed_q, changed_q} <= '0;
    pending_q <= pending_q & ~(2'(retires) << oldest_q) | 2'(expands) << number_q[0];

    if ((begins_o || expands) && refused) bad_command_o <= 1'b1;
    if (waiting_i && (is_hash || is_expand)
        && (KECCAK_STATES == 0 || hash_tail_bytes_o == 2'd3)) begin
      bad_command_o <= 1'b1;
    end
    if (feeds
        && !(seeded_q[hash_mode_o[0]] && (long_seeds_q[hash_mode_o[0]] || !hash_long_seed_o))) begin
      unwritten_o <= 1'b1;
    end

    if (clear_i) begin
      {layout_q, offset_q, scale_q, bound_q, address_o, route_o, format_o, bytes_o} <= '0;
      {moving_o, pending_q, number_q, fed_q, changed_q, absorbing_q, squeezing_q} <= '0;
      {seeded_q, long_seeds_q, bad_command_o, unwritten_o} <= '0;
    end
  end
endmodule

`undef WT_NTT_FIELD
