// Adapts the mover's 32-bit words to the Keccak core's 64-bit stream port, a word a cycle each
// way, with a register on every wire between the two cores. start_i and end_i need idle_o.
// clear_i, held for 17 cycles, zeroes all that is here and, if a hash was started, the Keccak state too.
`default_nettype none

module wt_ntt_hash_port (
    input wire logic clk_i,
    input wire logic rst_i,
    input wire logic clear_i,

    output logic             idle_o,
    input  wire logic        start_i,
    input  wire logic [ 1:0] mode_i,
    input  wire logic        end_i,
    input  wire logic [23:0] tail_i,
    input  wire logic [ 1:0] tail_bytes_i,

    input  wire logic        absorb_valid_i,
    output logic             absorb_ready_o,
    input  wire logic [31:0] absorb_word_i,
    input  wire logic        squeeze_i,        // a MOVE is reading
    input  wire logic        squeeze_ahead_i,  // and will go on for long
    output logic             squeeze_valid_o,
    input  wire logic        squeeze_ready_i,
    output logic      [31:0] squeeze_word_o,

    output logic             keccak_start_o,
    output logic      [ 1:0] keccak_mode_o,
    output logic             keccak_in_valid_o,
    input  wire logic        keccak_in_ready_i,
    output logic      [63:0] keccak_in_data_o,
    output logic             keccak_in_last_o,
    output logic      [ 2:0] keccak_in_bytes_o,
    input  wire logic        keccak_out_valid_i,
    output logic             keccak_out_ready_o,
    input  wire logic [63:0] keccak_out_data_i
);

  logic used_q, low_valid_q, ending_q;
  logic [31:0] low_q;
  logic [1:0] tail_bytes_q;

  // The tail travels like a word. If it lands in the low half, ending_q sends that half alone.
  wire [31:0] word = end_i ? 32'(tail_i) : absorb_word_i;
  wire absorb = end_i || (absorb_valid_i && absorb_ready_o);
  wire send = (absorb && low_valid_q) || ending_q;

  assign idle_o = !keccak_in_valid_o && !ending_q;
  assign absorb_ready_o = !low_valid_q || !keccak_in_valid_o;

  always_ff @(posedge clk_i) begin
    keccak_start_o <= start_i || (clear_i && used_q);
    if (start_i) keccak_mode_o <= mode_i;
    if (start_i || clear_i) used_q <= !clear_i;

    if (absorb) low_valid_q <= !low_valid_q && !end_i;
    if (absorb && !low_valid_q) low_q <= word;
    ending_q <= end_i && !low_valid_q;
    tail_bytes_q <= tail_bytes_i;

    if (keccak_in_ready_i) keccak_in_valid_o <= 1'b0;
    if (send) begin
      keccak_in_valid_o <= 1'b1;
      keccak_in_data_o  <= {ending_q ? 32'd0 : word, low_q};
      keccak_in_last_o  <= end_i || ending_q;
      keccak_in_bytes_o <= ending_q ? {1'b0, tail_bytes_q} : {1'b1, tail_bytes_i};
    end

    if (start_i) low_valid_q <= 1'b0;
    if (clear_i) begin
      low_valid_q <= 1'b0;
      ending_q <= 1'b0;
      keccak_in_valid_o <= 1'b0;
      low_q <= '0;
      keccak_in_data_o <= '0;
    end
    if (rst_i) begin
      used_q <= 1'b0;
      keccak_start_o <= 1'b0;
    end
  end

  // Reading ahead empties a block early, so that the next is computed while this one is used.
  // Three lanes are enough for a word a cycle, and start no permutation in vain.
  logic [63:0] lanes[16];
  logic [63:0] lane_q;
  logic [3:0] in_q, out_q, held_q, scrub_q;
  logic lane_valid_q, high_q;

  wire fetch = keccak_out_valid_i && keccak_out_ready_o;
  wire take = squeeze_ready_i && squeeze_valid_o;
  wire [3:0] held = held_q + 4'(fetch);
  wire [63:0] oldest = lanes[out_q];

  assign squeeze_valid_o = in_q != out_q;
  assign squeeze_word_o  = high_q ? oldest[63:32] : oldest[31:0];

  always_ff @(posedge clk_i) begin
    keccak_out_ready_o <= squeeze_i && held < (squeeze_ahead_i ? 4'd15 : 4'd3);
    if (keccak_out_ready_o) lane_q <= keccak_out_data_i;
    lane_valid_q <= fetch;
    if (lane_valid_q || clear_i) lanes[clear_i ? scrub_q : in_q] <= lane_q;
    scrub_q <= clear_i ? scrub_q + 1'b1 : '0;
    if (lane_valid_q) in_q <= in_q + 1'b1;
    if (take) {out_q, high_q} <= {out_q, high_q} + 1'b1;
    held_q <= held - 4'(take && high_q);
    if (start_i || clear_i) {keccak_out_ready_o, lane_valid_q, in_q, out_q, high_q, held_q} <= '0;
    if (clear_i) lane_q <= '0;
  end

endmodule

`default_nettype wire
