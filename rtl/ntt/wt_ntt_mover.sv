// The mover: source, unpack, convert, pack, sink, at one cell or word a cycle.
//
// The pipeline never stalls. A value enters only while the FIFO at its end has room for all that
// are in flight, and a dropped one is asked for again, so no more of a stream is read than needed.
// At the end, bytes of SIZE that were not read are discarded and those not written are zeroed.
// clear_i must last 32 cycles to reach every register and FIFO entry.
`default_nettype none

module wt_ntt_mover (
    input  wire logic                   clk_i,
    input  wire logic                   clear_i,
    input  wire logic                   start_i,
    output logic                        done_o,
    output logic                        starved_o,
    output logic                        beyond_o,
    output logic                        different_o,
    output logic                        delivered_o,
    input  wire wt_ntt_pkg::coeff_t     q_i,
    input  wire logic                   wide_i,
    input  wire logic                   paired_i,
    input  wire wt_ntt_pkg::move_t      command_i,
    input  wire wt_ntt_pkg::settings_t  settings_i,

    output logic             slot_read_o,
    input  wire logic        slot_read_ready_i,
    output logic      [12:0] slot_read_place_o,
    input  wire logic [49:0] slot_read_data_i,
    output logic             slot_write_o,
    input  wire logic        slot_write_ready_i,
    output logic      [12:0] slot_write_place_o,
    output logic             slot_write_odd_o,
    output logic      [31:0] word_o,              // for every sink

    output logic             memory_read_start_o,
    input  wire logic        memory_read_busy_i,
    input  wire logic        memory_read_valid_i,
    output logic             memory_read_ready_o,
    input  wire logic [31:0] memory_read_word_i,
    output logic             memory_write_start_o,
    input  wire logic        memory_write_busy_i,
    output logic             memory_write_valid_o,
    input  wire logic        memory_write_ready_i,

    output logic             absorb_valid_o,
    input  wire logic        absorb_ready_i,
    output logic             squeeze_o,
    input  wire logic        squeeze_valid_i,
    output logic             squeeze_ready_o,
    input  wire logic [31:0] squeeze_word_i
);

  localparam int UNPACK_DEPTH = 3;  // polynomial RAM is as deep
  localparam int DEPTH = UNPACK_DEPTH + 6;

  // The command is constant from two cycles before start_i, so its decoding can be registered.
  logic from_slot_q, from_hash_q, to_slot_q, to_memory_q, to_hash_q, compares_q;
  logic copies_q, hints_q, drops_q, flags_q, reads_stream_q;
  logic [5:0] in_width_q, out_width_q;
  logic [24:0] width_mask_q, out_mask_q;
  logic [3:0] second_in_q, second_out_q;  // where the second value of a paired step lies

  wire [5:0] step_width = 6'(settings_i.format.width) << paired_i;
  wire [14:0] steps = paired_i && !copies_q ? settings_i.count >> 1 : settings_i.count;

  always_ff @(posedge clk_i) begin
    from_slot_q <= command_i.source == wt_ntt_regs_pkg::MOVE_SOURCE_SLOT;
    from_hash_q <= command_i.source == wt_ntt_regs_pkg::MOVE_SOURCE_HASH;
    to_slot_q <= command_i.sink == wt_ntt_regs_pkg::MOVE_SINK_SLOT;
    to_memory_q <= command_i.sink == wt_ntt_regs_pkg::MOVE_SINK_MEMORY;
    to_hash_q <= command_i.sink == wt_ntt_regs_pkg::MOVE_SINK_HASH;
    compares_q <= command_i.sink == wt_ntt_regs_pkg::MOVE_SINK_COMPARE;
    hints_q <= settings_i.format.rule == wt_ntt_regs_pkg::FORMAT_RULE_HINT;
    drops_q <= settings_i.format.rule == wt_ntt_regs_pkg::FORMAT_RULE_DROP;
    flags_q <= settings_i.format.rule == wt_ntt_regs_pkg::FORMAT_RULE_FLAG;
    width_mask_q <= ~({25{1'b1}} << settings_i.format.width);

    copies_q <= !from_slot_q && !to_slot_q;
    reads_stream_q <= !from_slot_q || hints_q;
    in_width_q <= from_slot_q ? 6'd1 : to_slot_q ? step_width : 6'd32;
    out_width_q <= to_slot_q ? 6'd32 : step_width;
    second_in_q <= paired_i && !from_slot_q ? settings_i.format.width[3:0] : '0;
    second_out_q <= to_slot_q ? 4'd12 : settings_i.format.width[3:0];
    out_mask_q <= from_slot_q ? width_mask_q : '1;
  end

  // Index 256 * i + j of a narrow polynomial is index j, so that a MOVE stays inside its slot.
  function automatic logic [9:0] position(input logic [9:0] index, input logic wide,
                                          input logic reversed);
    for (int i = 0; i < 10; i++) position[i] = wide && reversed ? index[9-i] : index[i];
    if (!wide) position[9:8] = '0;
  endfunction

  // Source.

  logic running_q, draining_q, wanted_q, needs_word, read_odd_q;
  logic [14:0] remaining_q;
  logic [4:0] in_flight_q;  // in the pipeline or the FIFO; bit 4 means full
  logic [9:0] read_index_q;
  logic [DEPTH-1:0] valid_q;
  logic [UNPACK_DEPTH-1:0] odd_q;
  logic copied_q, beyond, second_beyond, whole, word_valid_q;

  wire stream_valid = from_hash_q ? squeeze_valid_i : memory_read_valid_i;
  wire [31:0] stream_word = from_hash_q ? squeeze_word_i : memory_read_word_i;
  wire takes_word = reads_stream_q && needs_word;
  wire can_step = wanted_q && !in_flight_q[4] && (!from_slot_q || slot_read_ready_i);
  wire step = can_step && (!takes_word || stream_valid);
  wire dropped = valid_q[DEPTH-1] && (paired_i ? !whole : drops_q && beyond);
  wire [9:0] next_read = position(read_index_q, wide_i, command_i.reversed && !to_slot_q);

  assign slot_read_o = wanted_q && from_slot_q;
  assign squeeze_o = running_q && from_hash_q;
  assign squeeze_ready_o = from_hash_q && can_step && takes_word;
  assign memory_read_ready_o = draining_q ||
      (compares_q ? word_valid_q : !from_hash_q && can_step && takes_word);
  assign memory_read_start_o = start_i && !from_hash_q && (reads_stream_q || compares_q);
  assign memory_write_start_o = start_i && to_memory_q;

  always_ff @(posedge clk_i) begin
    if (step || start_i) begin
      read_index_q <= read_index_q + 1'b1;
      slot_read_place_o <= wt_ntt_pkg::locate(command_i.from, next_read[9:1]);
      read_odd_q <= next_read[0];
    end
    if (step != dropped) begin
      remaining_q <= remaining_q + (step ? 15'h7FFF : 15'd1);
      wanted_q <= dropped || remaining_q != 15'd1;
    end
    if (start_i) begin
      remaining_q <= steps;
      wanted_q <= steps != '0;
    end
    valid_q <= {valid_q[DEPTH-2:0], step && !copies_q};
    odd_q <= {odd_q[UNPACK_DEPTH-2:0], read_odd_q};
    copied_q <= step && copies_q;
    if (done_o || clear_i) read_index_q <= '0;
    if (clear_i) begin
      wanted_q <= 1'b0;
      valid_q  <= '0;
      copied_q <= 1'b0;
    end
  end

  // Pipeline.

  logic [31:0] copied_word, packed_word;
  logic [25:0] unpacked, second_unpacked;
  logic [24:0] converted, second_converted;
  logic [23:0] pair;
  logic hint, packed_valid, held;

  wt_ntt_unpack u_unpack (
      .clk_i,
      .clear_i,
      .start_i,
      .width_i(in_width_q),
      .mask_i(width_mask_q),
      .second_at_i(second_in_q),
      .field_i(settings_i.format.field),
      .needs_word_o(needs_word),
      .step_i(step),
      .word_i(stream_word),
      .word_o(copied_word),
      .value_o(unpacked),
      .second_value_o(second_unpacked),
      .low_bit_o(hint)
  );

  wire [24:0] stored = odd_q[UNPACK_DEPTH-1] ? slot_read_data_i[49:25] : slot_read_data_i[24:0];
  wire [25:0] first_stored = paired_i ? 26'(stored[11:0]) : 26'(stored);
  wire [25:0] second_stored = paired_i ? 26'(stored[23:12]) : '0;

  wt_ntt_convert u_convert (
      .clk_i,
      .enable_i(1'b1),
      .q_i,
      .offset_i(settings_i.offset),
      .scale_i(settings_i.scale),
      .point_i(settings_i.format.point),
      .wrap_i(settings_i.format.wrap),
      .rule_i(settings_i.format.rule),
      .bound_i(settings_i.bound),
      .mask_i(out_mask_q),
      .x_i(from_slot_q ? first_stored : unpacked),
      .hint_i(hint),
      .y_o(converted),
      .beyond_o(beyond)
  );

  wt_ntt_convert u_second_convert (
      .clk_i,
      .enable_i(paired_i || clear_i),
      .q_i(25'd3329),
      .offset_i(settings_i.offset),
      .scale_i(settings_i.scale),
      .point_i(settings_i.format.point),
      .wrap_i(settings_i.format.wrap),
      .rule_i(settings_i.format.rule),
      .bound_i(settings_i.bound),
      .mask_i(out_mask_q),
      .x_i(from_slot_q ? second_stored : second_unpacked),
      .hint_i(1'b0),
      .y_o(second_converted),
      .beyond_o(second_beyond)
  );

  wire unused_second = ^second_converted[24:12];

  wt_ntt_join u_join (
      .clk_i,
      .clear_i(clear_i || done_o),
      .valid_i(valid_q[DEPTH-1] && paired_i),
      .keep_i(drops_q ? ~{second_beyond, beyond} : 2'b11),
      .values_i({second_converted[11:0], converted[11:0]}),
      .second_at_i(second_out_q),
      .whole_o(whole),
      .pair_o(pair)
  );

  wt_ntt_pack u_pack (
      .clk_i,
      .clear_i(clear_i || done_o),
      .width_i(out_width_q),
      .valid_i(valid_q[DEPTH-1] && !dropped),
      .value_i(paired_i ? 25'(pair) : converted),
      .word_valid_o(packed_valid),
      .held_o(held),
      .word_o(packed_word)
  );

  // FIFO and sink.

  logic [31:0] fifo[16];
  logic [4:0] fifo_in_q, fifo_out_q;
  logic [3:0] scrub_q;
  logic [1:0] left_q;  // values that left the pipeline or the FIFO in the last cycle
  logic [9:0] write_index_q;

  wire push = packed_valid || copied_q;
  wire sink_ready = to_slot_q ? slot_write_ready_i :
                    to_hash_q ? absorb_ready_i :
                    to_memory_q ? memory_write_ready_i || !memory_write_busy_i : memory_read_valid_i;
  wire word_free = !word_valid_q || sink_ready;
  wire pop = word_free && fifo_in_q != fifo_out_q;
  wire [9:0] next_write = position(write_index_q, wide_i, command_i.reversed && !from_slot_q);
  wire drained = running_q && !wanted_q && in_flight_q == '0 && !word_valid_q;
  wire unused_settings = ^{settings_i.address, settings_i.bytes};

  assign slot_write_o = word_valid_q && to_slot_q;
  assign absorb_valid_o = word_valid_q && to_hash_q;
  assign memory_write_valid_o = (word_valid_q || draining_q) && to_memory_q;

  always_ff @(posedge clk_i) begin
    if (push || clear_i) begin
      fifo[clear_i ? scrub_q : fifo_in_q[3:0]] <= copies_q ? copied_word : packed_word;
    end
    scrub_q <= clear_i ? scrub_q + 1'b1 : '0;
    if (push) fifo_in_q <= fifo_in_q + 1'b1;
    if (word_free) word_valid_q <= pop;
    if (pop) begin
      fifo_out_q <= fifo_out_q + 1'b1;
      word_o <= fifo[fifo_out_q[3:0]];
      write_index_q <= write_index_q + 1'b1;
      slot_write_place_o <= wt_ntt_pkg::locate(command_i.to, next_write[9:1]);
      slot_write_odd_o <= next_write[0];
    end
    if (start_i) write_index_q <= command_i.first >> paired_i;
    if (drained || clear_i) word_o <= '0;

    left_q <= 2'(pop) + 2'(held) + 2'(dropped);
    in_flight_q <= in_flight_q + 5'(step) - 5'(left_q);

    if (clear_i) begin
      fifo_in_q <= '0;
      fifo_out_q <= '0;
      word_valid_q <= 1'b0;
      left_q <= '0;
      in_flight_q <= '0;
    end
  end

  // Progress and findings.

  wire awaits_memory = compares_q ? word_valid_q : wanted_q && takes_word && !from_hash_q;
  wire memory_idle = !memory_read_busy_i && !memory_write_busy_i;
  logic [7:0] nibbles_differ_q;

  assign different_o = nibbles_differ_q != '0;

  always_ff @(posedge clk_i) begin
    if (start_i || drained) running_q <= start_i;
    draining_q <= (drained || draining_q) && !memory_idle;
    done_o <= (drained || draining_q) && memory_idle;
    starved_o <= awaits_memory && !memory_read_busy_i;
    delivered_o <= pop || held;
    beyond_o <= valid_q[DEPTH-1] && flags_q && (beyond || (paired_i && second_beyond));
    for (int i = 0; i < 8; i++) begin
      nibbles_differ_q[i] <= compares_q && word_valid_q && memory_read_valid_i &&
          word_o[4*i+:4] != memory_read_word_i[4*i+:4];
    end
    if (clear_i) begin
      running_q <= 1'b0;
      draining_q <= 1'b0;
      done_o <= 1'b0;
    end
  end

endmodule

`default_nettype wire
