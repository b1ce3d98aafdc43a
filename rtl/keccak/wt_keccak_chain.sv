// Runs one SLH-DSA hash chain with n = 16 (FIPS 205, algorithm 5), optionally from its PRF.
//
// Every call of F or PRF hashes PK.seed, the address and a value. The value is the first two
// lanes of the permutation before, which the state keeps while the other six are reloaded from
// the input buffer: 30 cycles a call. The first call fetches its value too and takes 32. Then two
// lanes go to the output buffer. chain_i must hold from start_i until done_o.
module wt_keccak_chain (
    input  logic       clk_i,
    input  logic       stop_i,
    input  logic       start_i,
    input  logic       from_seed_i,
    input  logic [3:0] steps_i,
    input  logic [7:0] chain_i,
    input  logic [7:0] first_i,

    output logic       reload_o,
    output logic       keep_value_o,
    output logic       round_o,
    output logic       emit_o,
    output logic       done_o,
    output logic [3:0] lane_index_o,  // with reload_o: which lane of the input buffer
    // One cycle after reload_o: what to XOR into the last byte of each half of that lane.
    output logic [7:0] low_tweak_o,
    output logic [7:0] high_tweak_o
);
  // tick_q is the lane during 0..5 and the round during 6..29; 30 and 31 fetch the first value
  // or emit the last one.
  localparam logic [4:0] TYPE_LANE = 5'd4;
  localparam logic [4:0] INDEX_LANE = 5'd5;
  localparam logic [4:0] LAST_ROUND = INDEX_LANE + 5'(wt_keccak_pkg::ROUNDS);
  localparam logic [4:0] VALUE_TICK = 5'd30;
  // WOTS_HASH 0 becomes WOTS_PRF 5, and FORS_TREE 3 becomes FORS_PRF 6.
  localparam logic [7:0] PRF_TYPE = 8'd5;

  logic [4:0] tick_q;
  logic [3:0] steps_left_q;
  logic [7:0] step_q;
  logic is_prf_q, is_first_q;

  assign lane_index_o = tick_q[4] ? {is_prf_q, 2'b11, tick_q[0]} : tick_q[3:0];
  assign keep_value_o = reload_o && (is_first_q || tick_q[2:1] == '0);
  assign done_o = emit_o && tick_q[0];

  always_ff @(posedge clk_i) begin
    low_tweak_o <= '0;
    high_tweak_o <= '0;
    if (reload_o && tick_q == TYPE_LANE && is_prf_q) low_tweak_o <= PRF_TYPE;
    if (reload_o && tick_q == INDEX_LANE) {high_tweak_o, low_tweak_o} <= {step_q, chain_i};
  end

  always_ff @(posedge clk_i) begin
    if (stop_i) begin
      {reload_o, round_o, emit_o} <= '0;
    end else if (start_i) begin
      reload_o <= 1'b1;
      tick_q <= VALUE_TICK;
      is_prf_q <= from_seed_i;
      is_first_q <= 1'b1;
      steps_left_q <= steps_i;
      step_q <= first_i;
    end else if (reload_o || round_o || emit_o) begin
      tick_q <= tick_q + 5'd1;
      if (tick_q == INDEX_LANE) begin
        {reload_o, round_o} <= 2'b01;
        {is_prf_q, is_first_q} <= '0;
        if (!is_prf_q) begin
          steps_left_q <= steps_left_q - 4'd1;
          step_q <= step_q + 8'd1;
        end
      end
      if (tick_q == LAST_ROUND) begin
        round_o <= 1'b0;
        if (steps_left_q == '0) begin
          emit_o <= 1'b1;
        end else begin
          reload_o <= 1'b1;
          tick_q <= '0;
        end
      end
      if (done_o) emit_o <= 1'b0;
    end
  end
endmodule
