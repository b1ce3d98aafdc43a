// The mover: source, unpack, convert, and place or pack, at half a row or a word a cycle.
//
// The pipeline up to the FIFO never stalls: a step enters only while the FIFO has room for all that
// are in flight. Sampling reads on until the slot is full, and drops what it has read too much.
// Zeros flow through everything during clear_i, and wipe_i writes them to the FIFO and the seeds.
// Otherwise a stage loads only as a step passes, which saves energy.
module wt_ntt_mover #(
  parameter int LANES = 8,
  parameter int KECCAK_STATES = 2,
  localparam int Columns = LANES / 2,
  localparam int RowBits = 10 - $clog2(LANES)
) (
  input  logic                     clk_i,
  input  logic                     rst_i,
  input  logic                     clear_i,
  input  logic                     wipe_i,
  input  logic [RowBits-2:0]       wipe_index_i,
  input  logic [1:0]               ring_i,
  input  logic                     waiting_i,
  input  logic                     offered_i,
  input  logic [3:0]               code_i,
  input  logic [31:0]              operand_i,
  output logic                     taken_o,
  output logic                     finished_o,
  output logic                     idle_o,
  output logic                     marks_o,
  output logic                     bad_command_o,
  output logic                     unwritten_o,
  output logic                     beyond_o,
  output logic                     different_o,
  output logic                     stepped_o,

  output logic                     lend_o,
  output logic [4:0]               lend_slot_o,
  output logic [RowBits-1:0]       lend_row_o,
  input  logic [25*LANES-1:0]      lent_data_i,
  output logic [LANES-1:0]         input_write_o,
  output logic [Columns-1:0][10:0] input_write_row_o,
  output logic [Columns-1:0][24:0] input_data_o,

  output logic [31:0]              address_o,
  output logic [14:0]              bytes_o,
  output logic                     read_start_o,
  input  logic                     read_busy_i,
  input  logic                     read_valid_i,
  output logic                     read_ready_o,
  input  logic [63:0]              read_data_i,
  output logic                     write_start_o,
  input  logic                     write_busy_i,
  output logic                     write_valid_o,
  input  logic                     write_ready_i,
  output logic [63:0]              write_data_o,

  output logic                     second_start_o,
  output logic [31:0]              second_address_o,
  output logic [15:0]              second_bytes_o,
  input  logic                     second_busy_i,
  output logic                     second_valid_o,
  input  logic                     second_ready_i,
  output logic [63:0]              second_data_o,

  output logic                     keccak_start_o,
  output logic [1:0]               keccak_mode_o,
  output logic                     keccak_in_channel_o,
  output logic                     keccak_in_valid_o,
  input  logic                     keccak_in_ready_i,
  output logic [63:0]              keccak_in_data_o,
  output logic                     keccak_in_last_o,
  output logic [2:0]               keccak_in_bytes_o,
  output logic                     keccak_out_channel_o,
  input  logic                     keccak_out_valid_i,
  output logic                     keccak_out_ready_o,
  input  logic [127:0]             keccak_out_data_i
);
  // Places in valid_q: the values are decoded, then moved, and two cycles later scaled.
  localparam int Moved = 3, Scaled = 5;

  wt_ntt_pkg::route_t route;
  wt_ntt_pkg::format_t format;
  logic wide, begins, moving, expanding, moved, seed, opens, absorb_idle, points, second_busy;
  logic hash_starts, hash_restarts, hash_which, hash_seeded, hash_long_seed;
  logic [1:0] open_tag, active, turns, hash_mode, hash_tail_bytes;
  logic [5:0] open_slot;
  logic [3:0] open_part;
  logic [15:0] hash_tail;

  assign wide = ring_i == wt_ntt_regs_pkg::RING_MODULUS_Q12289;

  wt_ntt_move_control #(.KECCAK_STATES(KECCAK_STATES)) u_control (
    .clk_i, .clear_i, .wide_i(wide), .waiting_i, .offered_i, .code_i, .operand_i, .taken_o,
    .finished_o, .idle_o, .marks_o, .bad_command_o, .unwritten_o,
    .begins_o(begins), .moving_o(moving), .expanding_o(expanding), .moved_i(moved),
    .route_o(route), .format_o(format), .address_o, .bytes_o, .from_o(lend_slot_o), .seed_o(seed),
    .points_o(points), .second_busy_i(second_busy),
    .opens_o(opens), .open_tag_o(open_tag), .open_slot_o(open_slot), .open_part_o(open_part),
    .active_i(active), .absorb_idle_i(absorb_idle), .hash_starts_o(hash_starts),
    .hash_restarts_o(hash_restarts), .hash_which_o(hash_which), .hash_mode_o(hash_mode),
    .hash_seeded_o(hash_seeded), .hash_long_seed_o(hash_long_seed), .hash_tail_o(hash_tail),
    .hash_tail_bytes_o(hash_tail_bytes)
  );

  // ---- Words, from memory or the hash.

  logic [63:0] squeezed, word;
  logic [12:0] words_left_q;
  logic [2:0] seed_word_q;
  logic [1:0] squeezed_tag, word_tag, stream_tag_q;
  logic began_q, wants_word_q, flush, squeezed_valid, word_valid, word_ready, takes_word;
  logic unpack_ready, out_valid, out_ready, endless, shuffles, ball_ready;

  assign flush = idle_o || clear_i;
  assign shuffles = !route.copies && format.field == wt_ntt_regs_pkg::FORMAT_FIELD_BALL;
  assign endless = shuffles || (format.drops && !route.copies);
  assign word = route.from_hash ? squeezed : read_data_i;
  assign word_tag = expanding ? squeezed_tag : '0;
  assign word_valid = (wants_word_q || expanding)
                      && (route.from_hash ? squeezed_valid : read_valid_i);
  assign word_ready = (wants_word_q || expanding)
                      && (shuffles ? ball_ready : route.copies || unpack_ready)
                      && (route.from_slot || out_ready);
  assign takes_word = word_valid && word_ready;

  assign read_start_o = began_q && moving
                        && (route.from_slot ? route.compares || format.hints : !route.from_hash);
  assign read_ready_o = route.compares ? out_valid : word_ready && !route.from_hash;
  assign write_start_o = began_q && moving && route.to_memory;

  wt_ntt_squeeze #(.KECCAK_STATES(KECCAK_STATES)) u_squeeze (
    .clk_i, .clear_i, .restart_i(hash_restarts), .which_i(hash_which), .mode_i(hash_mode),
    .reads_i(moving && route.from_hash), .expanding_i(expanding), .active_i(active),
    .turns_i(turns),
    .valid_o(squeezed_valid), .ready_i(word_ready && route.from_hash), .word_o(squeezed),
    .tag_o(squeezed_tag), .keccak_out_channel_o, .keccak_out_valid_i, .keccak_out_ready_o,
    .keccak_out_data_i
  );

  always_ff @(posedge clk_i) begin
    began_q <= begins;
    if (takes_word) begin
      words_left_q <= words_left_q - 13'd1;
      wants_word_q <= endless || words_left_q != 13'd1;
      seed_word_q <= seed_word_q + 3'd1;
      stream_tag_q <= word_tag;
    end
    if (began_q) begin
      words_left_q <= 13'(bytes_o[14:3]) + 13'(bytes_o[2:0] != '0);
      wants_word_q <= bytes_o != '0 && (!route.from_slot || format.hints);
    end
    if (flush || moved) {wants_word_q, seed_word_q, stream_tag_q} <= '0;
  end

  // ---- Steps. A row of a work slot makes two, in consecutive cycles.

  logic [RowBits-1:0] last_row;
  logic [4:0] in_flight_q;
  logic [Scaled:0] valid_q;
  logic [Moved:0] live;
  logic [Scaled:0][1:0] tags_q;
  logic [Scaled:0][Columns-1:0] hints_q;
  logic rows_done_q, lent_q, early_q, room_q, has_step, ball_step, step, freed, scales;

  assign last_row = format.length == wt_ntt_regs_pkg::FORMAT_LENGTH_N1024 ? '1 :
                    format.length == wt_ntt_regs_pkg::FORMAT_LENGTH_N256
                    ? RowBits'(256 / LANES - 1) : RowBits'(64 / LANES - 1);
  assign scales = format.point != wt_ntt_regs_pkg::FORMAT_POINT_NONE;
  assign lend_o = moving && route.from_slot && !rows_done_q && !lent_q && room_q
                  && (has_step || !format.hints);
  assign step = route.from_slot ? lend_o || lent_q : ball_step || (has_step && room_q);
  assign live = valid_q[Moved:0] | {Moved + 1{clear_i}};

  logic [Columns-1:0][24:0] unpacked, fields, results;
  logic [Columns-1:0][1:0] ball_values;
  logic [Columns-1:0][25:0] values;
  logic [Columns-1:0] hint_bits, beyond, keep;

  wt_ntt_unpack #(.COLUMNS(Columns)) u_unpack (
    .clk_i, .clear_i, .flush_i(flush), .width_i(route.from_slot ? 5'd1 : format.width),
    .gives_fields_i(!route.from_slot && !shuffles), .live_i(live[0]),
    .valid_i(takes_word && !route.copies && !shuffles), .ready_o(unpack_ready),
    .word_i(word), .fresh_i(word_tag != stream_tag_q), .has_step_o(has_step),
    .step_i(step && has_step), .bits_o(hint_bits), .fields_o(unpacked)
  );

  wt_ntt_ball #(.COLUMNS(Columns)) u_ball (
    .clk_i, .enable_i(moving && shuffles), .wipe_i, .wipe_index_i, .weight_i(format.buckets),
    .valid_i(word_valid), .ready_o(ball_ready), .word_i(word), .room_i(room_q), .step_o(ball_step),
    .values_o(ball_values)
  );

  wt_ntt_decode #(.COLUMNS(Columns)) u_decode (
    .clk_i, .width_i(format.width), .field_i(format.field), .complement_i(format.complement),
    .live_i(live[1]), .fields_i(fields), .row_i(lent_data_i), .values_o(values)
  );

  for (genvar column = 0; column < Columns; column++) begin : g_column
    wt_ntt_convert u_convert (
      .clk_i, .ring_i, .format_i(format), .x_i(values[column]), .hint_i(hints_q[Scaled][column]),
      .live_i({live[Moved] && (scales || clear_i), live[2]}), .y_o(results[column]),
      .beyond_o(beyond[column])
    );

    assign fields[column] = unpacked[column] | 25'(ball_values[column]);
    assign keep[column] = !(format.drops && beyond[column])
                          && !(column % 2 == 1
                               && format.field == wt_ntt_regs_pkg::FORMAT_FIELD_BINOMIAL_32);
  end

  always_ff @(posedge clk_i) begin
    lent_q <= lend_o;
    if (lend_o) {rows_done_q, lend_row_o} <= {lend_row_o == last_row, lend_row_o + 1'b1};
    // A row takes a cycle longer to come than a field.
    early_q <= step;
    valid_q <= {valid_q[Scaled-1:0], route.from_slot ? early_q : step};
    tags_q <= {tags_q[Scaled-1:0], stream_tag_q};
    hints_q <= {hints_q[Scaled-1:0], hint_bits};
    in_flight_q <= in_flight_q + 5'(step) - 5'(freed);
    room_q <= in_flight_q < 5'd14;
    beyond_o <= valid_q[Moved] && format.flags && (beyond & keep) != '0;
    stepped_o <= !flush && (route.copies ? takes_word : step);
    if (flush) {lent_q, rows_done_q, lend_row_o, early_q, valid_q, in_flight_q, beyond_o} <= '0;
  end

  // ---- The FIFO, and the sinks.

  logic [Columns-1:0][24:0] head_values, packed_values;
  logic [Columns-1:0] head_keep;
  logic [1:0] head_tag;
  logic [63:0] packed_word;
  logic packs, head_valid, fifo_empty, place_ready, pack_ready, packed_valid, pack_empty;
  logic absorb_ready, second_ready, passes, splits, is_short, unused_full;

  assign packs = route.from_slot && (route.to_memory || route.to_hash || route.compares);
  assign passes = head_valid && second_ready;
  assign splits = format.second == wt_ntt_regs_pkg::FORMAT_SECOND_SPLIT_13;

  for (genvar column = 0; column < Columns; column++) begin : g_split
    assign packed_values[column] = {head_values[column][24:10],
                                    splits ? head_values[column][22:13] : head_values[column][9:0]};
  end

  wt_ntt_fifo #(.WIDTH(26 * Columns + 2)) u_fifo (
    .clk_i, .flush_i(flush), .scrub_i(wipe_i), .scrub_index_i(wipe_index_i[3:0]),
    .push_i(scales ? valid_q[Scaled] : valid_q[Moved]),
    .entry_i({scales ? tags_q[Scaled] : tags_q[Moved], keep, results}),
    .full_o(unused_full), .freed_o(freed), .empty_o(fifo_empty), .valid_o(head_valid),
    .pop_i(second_ready && (route.to_slot ? place_ready : pack_ready)),
    .head_o({head_tag, head_keep, head_values})
  );

  wt_ntt_place #(.COLUMNS(Columns)) u_place (
    .clk_i, .clear_i, .flush_i(flush), .wide_i(wide), .length_i(format.length),
    .reversed_i(format.reversed), .open_i(opens), .open_tag_i(open_tag), .open_slot_i(open_slot),
    .open_part_i(open_part), .active_o(active), .turns_o(turns),
    .valid_i(passes && route.to_slot), .ready_o(place_ready), .tag_i(head_tag),
    .keep_i(head_keep), .values_i(head_values),
    .write_o(input_write_o), .write_row_o(input_write_row_o), .write_data_o(input_data_o)
  );

  wt_ntt_pack #(.COLUMNS(Columns)) u_pack (
    .clk_i, .clear_i, .enable_i(packs), .width_i(format.width), .valid_i(passes && packs),
    .ready_o(pack_ready), .values_i(packed_values), .valid_o(packed_valid), .ready_i(out_ready),
    .word_o(packed_word), .empty_o(pack_empty)
  );

  wt_ntt_second #(.COLUMNS(Columns)) u_second (
    .clk_i, .clear_i, .mode_i(format.second), .points_i(points), .address_i(operand_i),
    .busy_o(second_busy), .ready_o(second_ready),
    .placed_i(input_write_o[Columns+:Columns] | input_write_o[0+:Columns]),
    .placed_values_i(input_data_o),
    .packed_i(head_valid && pack_ready), .packed_values_i(head_values),
    .write_start_o(second_start_o), .write_address_o(second_address_o),
    .write_bytes_o(second_bytes_o), .write_busy_i(second_busy_i), .write_valid_o(second_valid_o),
    .write_ready_i(second_ready_i), .write_data_o(second_data_o)
  );

  assign out_valid = route.from_slot ? packed_valid : word_valid && (route.copies || unpack_ready);
  assign out_ready = (!route.to_memory || write_ready_i) && (!route.to_hash || absorb_ready)
                     && (!route.compares || read_valid_i);
  assign write_data_o = route.from_slot ? packed_word : word;
  assign write_valid_o = out_valid && route.to_memory && (!route.to_hash || absorb_ready);
  assign is_short = route.copies && bytes_o[2:0] != '0;

  wt_ntt_absorb u_absorb (
    .clk_i, .rst_i, .clear_i, .idle_o(absorb_idle), .start_i(hash_starts),
    .channel_i(KECCAK_STATES == 2 && hash_which), .mode_i(hash_mode), .seeded_i(hash_seeded),
    .long_seed_i(hash_long_seed), .tail_i(hash_tail), .tail_bytes_i(hash_tail_bytes),
    .seed_write_i(wipe_i || (takes_word && route.to_seed)),
    .seed_index_i(wipe_i ? wipe_index_i[3:0] : {seed, seed_word_q}), .seed_word_i(word),
    .valid_i(out_valid && route.to_hash && (!route.to_memory || write_ready_i)),
    .expects_i(route.to_hash), .ready_o(absorb_ready), .word_i(write_data_o),
    .bytes_i(is_short && words_left_q == 13'd1 ? bytes_o[2:0] : 3'd0),
    .finish_i(moved && route.last && !is_short),
    .keccak_start_o, .keccak_mode_o, .keccak_in_channel_o, .keccak_in_valid_o, .keccak_in_ready_i,
    .keccak_in_data_o, .keccak_in_last_o, .keccak_in_bytes_o
  );

  assign moved = moving && !began_q && !read_busy_i && !write_busy_i
                 && (route.to_slot ? !active[0] : route.copies ? !wants_word_q :
                     rows_done_q && in_flight_q == '0 && fifo_empty && pack_empty);

  always_ff @(posedge clk_i) begin
    different_o <= route.compares && packed_valid && read_valid_i && packed_word != read_data_i
                   && !flush;
  end
endmodule
