// Decides, a cycle at a time, how the state moves to absorb, pad, permute and squeeze.
//
// A block is one whole turn of the ring and then 24 rounds. The lanes of the rate wait for in_valid_i
// or out_room_i; the others pass freely. After the beat with in_last_i the sponge squeezes for ever.
// With raw_i the rate is the whole state and nothing is permuted, which loads or saves the state.
// The settings must hold from start_i on. stop_i wins over start_i; neither clears the state.
module wt_keccak_sponge (
    input  logic      clk_i,
    input  logic      stop_i,
    input  logic      start_i,
    input  logic      squeeze_i,   // start by squeezing
    input  logic      raw_i,
    input  logic [1:0] function_i,

    input  logic      in_valid_i,
    input  logic      in_last_i,
    output logic      in_ready_o,
    input  logic      out_room_i,
    output logic      out_valid_o,

    output logic      shift_o,
    output logic      round_o,
    output logic      close_o,     // this shift carries the final bit of the padding
    output logic      waiting_o,   // nothing moves without another lane in or out
    output logic      aligned_o    // while waiting: at the start of a block
);
  localparam logic [4:0] LAST_LANE = 5'(wt_keccak_pkg::LANES - 1);
  localparam logic [4:0] LAST_ROUND = 5'(wt_keccak_pkg::ROUNDS - 1);

  // One-hot phases; none is set when stopped.
  logic take_q, give_q, turn_q, permute_q;
  logic squeezing_q, padding_q;
  logic [4:0] position_q, last_rate_lane_q;
  logic taken, ends_rate;

  assign in_ready_o = take_q;
  assign taken = take_q && in_valid_i;
  assign out_valid_o = give_q && out_room_i;
  assign shift_o = taken || out_valid_o || turn_q;
  assign round_o = permute_q;
  assign ends_rate = position_q == last_rate_lane_q;
  assign close_o = ends_rate && ((taken && in_last_i) || (turn_q && padding_q));
  assign waiting_o = take_q || give_q;
  assign aligned_o = position_q == '0;

  always_ff @(posedge clk_i) begin
    if (stop_i) begin
      {take_q, give_q, turn_q, permute_q} <= '0;
    end else if (start_i) begin
      {take_q, give_q, turn_q, permute_q} <= {!squeeze_i, squeeze_i, 2'b00};
      squeezing_q <= squeeze_i;
      padding_q <= 1'b0;
      position_q <= '0;
      last_rate_lane_q <= raw_i ? LAST_LANE : wt_keccak_pkg::last_rate_lane(function_i);
    end else if (permute_q) begin
      position_q <= position_q + 5'd1;
      padding_q <= 1'b0;
      if (position_q == LAST_ROUND) begin
        position_q <= '0;
        {take_q, give_q, permute_q} <= {!squeezing_q, squeezing_q, 1'b0};
      end
    end else if (shift_o) begin
      position_q <= position_q + 5'd1;
      if (position_q == LAST_LANE) begin
        position_q <= '0;
        {turn_q, permute_q} <= {1'b0, turn_q};
      end else if (ends_rate || (taken && in_last_i)) begin
        {take_q, give_q, turn_q} <= 3'b001;
      end
      if (taken && in_last_i) {squeezing_q, padding_q} <= 2'b11;
    end
  end
endmodule
