// The arithmetic unit: two butterflies that transform a polynomial in place or multiply and add
// slots, two coefficients a cycle. It never stalls, so a second walk, started later by the depth
// of the pipeline, says where results go. done_o pulses as the last one is written.
// In a paired ring each has a small twin for the upper half of its cell.
`default_nettype none

module wt_ntt_arith (
    input  wire logic                clk_i,
    input  wire logic                clear_i,
    input  wire logic                start_i,
    output logic                     done_o,
    input  wire wt_ntt_pkg::ring_t   ring_i,
    input  wire logic                transform_i,
    input  wire wt_ntt_pkg::arith_t  command_i,
    input  wire wt_ntt_pkg::coeff_t  factor_i,
    input  wire wt_ntt_pkg::coeff_t  addend_i,

    output logic      [2:0]       read_o,  // A, B, C
    output logic      [2:0][12:0] read_place_o,
    input  wire logic [2:0][49:0] read_data_i,
    output logic      [3:0]       write_o,
    output logic      [1:0][10:0] write_row_o,
    output logic      [1:0][49:0] write_data_o
);

  // From a step of the reading walk: request 1, RAM 3, operands 1, butterfly 11. The writing walk
  // runs one cycle ahead of its data.
  localparam int WRITE_DELAY = 15;
  localparam logic [2:0] PAIR_ROOTS_PAGE = 3'd7;
  localparam logic [3:0] PAIRED_ROOTS_HALF_PAGE = 4'd13;

  // The command is constant from two cycles before start_i, so its decoding can be registered.
  logic inverse_q, subtract_q, times_slot_q, times_factor_q, plus_slot_q, plus_zero_q;
  logic [1:0] pairs_q, halves_q;  // MULTIPLY.PAIRS, between cells or within one

  always_ff @(posedge clk_i) begin
    inverse_q <= transform_i && command_i.negative;
    subtract_q <= !transform_i && command_i.negative;
    {pairs_q, halves_q} <= {2{wt_ntt_regs_pkg::MULTIPLY_PAIRS_STRAIGHT}};
    if (!transform_i && !ring_i.paired) pairs_q <= command_i.pairs;
    if (!transform_i && ring_i.paired) halves_q <= command_i.pairs;
    times_slot_q <= !transform_i && command_i.times == wt_ntt_regs_pkg::MULTIPLY_TIMES_SLOT;
    times_factor_q <= !transform_i && command_i.times == wt_ntt_regs_pkg::MULTIPLY_TIMES_FACTOR;
    plus_slot_q <= transform_i || command_i.plus == wt_ntt_regs_pkg::MULTIPLY_PLUS_SLOT;
    plus_zero_q <= !transform_i && command_i.plus == wt_ntt_regs_pkg::MULTIPLY_PLUS_ZERO;
  end

  // Reading. In a transform A is the pair that gets multiplied and C the other.

  logic reading, read_finest, group_end, unused_read_last;
  logic [8:0] read_lower, read_upper;

  wt_ntt_walk u_read_walk (
      .clk_i,
      .clear_i,
      .start_i,
      .transform_i,
      .inverse_i(inverse_q),
      .incomplete_i(ring_i.incomplete && !ring_i.paired),
      .wide_i(ring_i.wide),
      .paired_i(ring_i.paired),
      .valid_o(reading),
      .last_o(unused_read_last),
      .finest_o(read_finest),
      .group_end_o(group_end),
      .lower_o(read_lower),
      .upper_o(read_upper)
  );

  wire [5:0] slot_a = transform_i ? command_i.d : command_i.a;
  wire [5:0] slot_c = transform_i ? command_i.d : command_i.c;

  always_ff @(posedge clk_i) begin
    read_o <= {plus_slot_q, times_slot_q, 1'b1} & {3{reading}};
    read_place_o[0] <= wt_ntt_pkg::locate(
        slot_a, transform_i && !inverse_q ? read_upper : read_lower
    );
    read_place_o[1] <= wt_ntt_pkg::locate(command_i.b, read_lower);
    read_place_o[2] <= wt_ntt_pkg::locate(slot_c, inverse_q ? read_upper : read_lower);
  end

  // Roots. The table is in bit-reversed order: forward counts up from 1, inverse counts down.

  logic [24:0] even_roots[1024], odd_roots[1024];
  logic [9:0] root_q;
  logic [1:0][9:0] root_row_q;
  logic [1:0][24:0] fetched_roots_q, roots_q;
  logic [2:0] finest_q, odd_root_q;

  initial $readmemh("wt_ntt_roots_even.hex", even_roots);
  initial $readmemh("wt_ntt_roots_odd.hex", odd_roots);

  wire [9:0] last_root = ring_i.wide ? 10'd1023 : ring_i.incomplete ? 10'd127 : 10'd255;
  wire [9:0] root_stride = inverse_q ? {9'h1FF, !read_finest} : {8'd0, read_finest, !read_finest};

  always_ff @(posedge clk_i) begin
    if (reading && group_end) root_q <= root_q + root_stride;
    if (start_i) root_q <= inverse_q ? last_root : 10'd1;
    root_row_q[0] <= transform_i ? {ring_i.table_page, 7'd0} | 10'(root_q[9:1]) :
                     ring_i.paired ? {PAIRED_ROOTS_HALF_PAGE, read_lower[5:0]} :
                                     {PAIR_ROOTS_PAGE, read_lower[6:0]};
    root_row_q[1] <= root_row_q[0];
    fetched_roots_q[0] <= even_roots[root_row_q[1]];
    fetched_roots_q[1] <= odd_roots[root_row_q[1]];
    roots_q <= fetched_roots_q;
    finest_q <= {finest_q[1:0], read_finest};
    odd_root_q <= {odd_root_q[1:0], root_q[0]};
  end

  // Operands. In the finest layer butterfly 0 takes the lower pair and butterfly 1 the upper.

  logic [1:0][24:0] sums, differences;

  for (genvar lane = 0; lane < 2; lane++) begin : g_lane
    logic x_from_a_q, y_from_c_q, y_is_odd_q, w_is_odd_q;
    logic [24:0] x_q, y_q, w_q;

    wire takes_a = inverse_q == (lane == 0);  // in the finest layer
    wire paired_odd = pairs_q == wt_ntt_regs_pkg::MULTIPLY_PAIRS_ODD || pairs_q == 2'(
        lane == 0 ? wt_ntt_regs_pkg::MULTIPLY_PAIRS_SWAPPED : wt_ntt_regs_pkg::MULTIPLY_PAIRS_STRAIGHT
    );

    always_ff @(posedge clk_i) begin
      x_from_a_q <= finest_q[2] && takes_a;
      y_from_c_q <= finest_q[2] && !takes_a;
      y_is_odd_q <= finest_q[2] ? !inverse_q : paired_odd;
      w_is_odd_q <= transform_i && !finest_q[2] ? odd_root_q[2] : takes_a;

      if (plus_zero_q) x_q <= '0;
      else if (!plus_slot_q) x_q <= addend_i;
      else x_q <= x_from_a_q ? read_data_i[0][25*(1-lane)+:25] : read_data_i[2][25*lane+:25];

      if (y_from_c_q) y_q <= read_data_i[2][25*(1-lane)+:25];
      else y_q <= y_is_odd_q ? read_data_i[0][49:25] : read_data_i[0][24:0];

      if (times_slot_q) w_q <= read_data_i[1][25*lane+:25];
      else if (times_factor_q) w_q <= factor_i;
      else w_q <= roots_q[w_is_odd_q];
    end

    // A constant or a transform's root serves both halves of a cell.
    wire paired = ring_i.paired;
    wire low_is_odd = halves_q[1];
    wire high_is_odd = !halves_q[0];
    wire [11:0] y_low = low_is_odd ? y_q[23:12] : y_q[11:0];
    logic [24:0] sum, difference;
    logic [11:0] high_sum, high_difference;

    wt_ntt_butterfly u_butterfly (
        .clk_i,
        .q_i(ring_i.q),
        .q_high_i(ring_i.q_high),
        .short_digit_i(ring_i.incomplete),
        .inverse_i(inverse_q),
        .x_i({paired ? 13'd0 : x_q[24:12], x_q[11:0]}),
        .y_i({paired ? 13'd0 : y_q[24:12], y_low}),
        .w_i({paired ? 13'd0 : w_q[24:12], w_q[11:0]}),
        .sum_o(sum),
        .difference_o(difference)
    );

    wt_ntt_butterfly_3329 u_twin (
        .clk_i,
        .enable_i(paired || clear_i),
        .inverse_i(inverse_q),
        .x_i(plus_slot_q ? x_q[23:12] : x_q[11:0]),
        .y_i(high_is_odd ? y_q[23:12] : y_q[11:0]),
        .w_i(transform_i || times_factor_q ? w_q[11:0] : w_q[23:12]),
        .sum_o(high_sum),
        .difference_o(high_difference)
    );

    assign sums[lane] = paired ? {1'b0, high_sum, sum[11:0]} : sum;
    assign differences[lane] = paired ? {1'b0, high_difference, difference[11:0]} : difference;
  end

  // Writing.

  logic [WRITE_DELAY-1:0] started_q;
  logic writing, write_last, write_finest, unused_write_group_end;
  logic [8:0] write_lower, write_upper;
  logic [12:0] lower_q, upper_q;
  logic writing_q, write_last_q, write_finest_q, sums_to_odd_q;

  wt_ntt_walk u_write_walk (
      .clk_i,
      .clear_i,
      .start_i(started_q[WRITE_DELAY-1]),
      .transform_i,
      .inverse_i(inverse_q),
      .incomplete_i(ring_i.incomplete && !ring_i.paired),
      .wide_i(ring_i.wide),
      .paired_i(ring_i.paired),
      .valid_o(writing),
      .last_o(write_last),
      .finest_o(write_finest),
      .group_end_o(unused_write_group_end),
      .lower_o(write_lower),
      .upper_o(write_upper)
  );

  wire [12:0] lower = wt_ntt_pkg::locate(command_i.d, write_lower);
  wire [49:0] first = {write_finest_q ? differences[0] : sums[1], sums[0]};
  wire [49:0] second = {differences[1], write_finest_q ? sums[1] : differences[0]};
  wire lower_is_odd = lower_q[11];

  always_ff @(posedge clk_i) begin
    started_q <= {started_q[WRITE_DELAY-2:0], start_i};
    writing_q <= writing;
    write_last_q <= write_last;
    write_finest_q <= write_finest;
    lower_q <= lower;
    upper_q <= wt_ntt_pkg::locate(command_i.d, write_upper);
    sums_to_odd_q <= lower[11] != subtract_q;

    write_o <= 4'(writing_q) << lower_q[12:11] | 4'(writing_q && transform_i) << upper_q[12:11];
    write_row_o <= lower_is_odd ? {lower_q[10:0], upper_q[10:0]} : {upper_q[10:0], lower_q[10:0]};
    write_data_o <= sums_to_odd_q ? {first, second} : {second, first};
    done_o <= write_last_q;

    if (clear_i) begin
      started_q <= '0;
      writing_q <= 1'b0;
      write_last_q <= 1'b0;
      write_o <= '0;
      done_o <= 1'b0;
    end
  end

endmodule

`default_nettype wire
