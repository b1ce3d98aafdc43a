// The 1600 bits of Keccak-f and one round of it (FIPS 202, 3.2).
//
// move_i is registered here and acts one cycle later, on the lane_i of that later cycle. A
// permutation is 24 round moves in a row. No lane can be addressed: the lanes form a ring that
// leaves at lane 0, which is lane_o, and comes back at lane 24, XORed with lane_i.
module wt_keccak_state #(
    // In this many of the five rows the choice between round and shift is made before chi, in spare
    // inputs of the LUT4s of theta and chi. That saves 320 LUTs a row, but packs the wires tighter.
    parameter int EARLY_ROWS = 5
) (
    input  logic                 clk_i,
    input  wt_keccak_pkg::move_t move_i,
    input  logic [63:0]          lane_i,
    output logic [63:0]          lane_o
);
  localparam int LANES = wt_keccak_pkg::LANES;
  localparam int EARLY_LANES = 5 * EARLY_ROWS;
  localparam int WIDTH = 64 * LANES;

  // The block of the SLH-DSA function F: seed and address, the value, the padding of SHAKE256.
  localparam int VALUE_LANE = 6;
  localparam int PADDING_LANE = 8;
  localparam logic [WIDTH-1:0] PADDING = (WIDTH'('h1F) << (64 * PADDING_LANE))
      | (WIDTH'(1) << (64 * 17 - 1));

  // Each control signal has a flip-flop of its own for every byte position of the lanes.
  localparam int GROUPS = 8;

  // Offsets of rho, from lane 24 down to lane 0.
  localparam logic [6*LANES-1:0] RHO = {
    6'd14, 6'd56, 6'd61, 6'd2,  6'd18,
    6'd8,  6'd21, 6'd15, 6'd45, 6'd41,
    6'd39, 6'd25, 6'd43, 6'd10, 6'd3,
    6'd20, 6'd55, 6'd6,  6'd44, 6'd36,
    6'd27, 6'd28, 6'd62, 6'd1,  6'd0
  };

  function automatic logic [63:0] rotate_left(input logic [63:0] lane, input logic [5:0] distance);
    rotate_left = (lane << distance) | (lane >> (6'd0 - distance));
  endfunction

  function automatic logic [63:0] spread(input logic [GROUPS-1:0] copies);
    for (int group = 0; group < GROUPS; group++) spread[8*group+:8] = {8{copies[group]}};
  endfunction

  function automatic logic [63:0] choose(
      input logic [63:0] mask, input logic [63:0] set, input logic [63:0] unset);
    choose = (mask & set) | (~mask & unset);
  endfunction

  // Seven steps of the shift register rc of FIPS 202, algorithm 5, give one round constant.
  function automatic logic [7:0] advance(input logic [7:0] register, input int steps);
    advance = register;
    for (int i = 0; i < steps; i++) advance = (advance << 1) ^ (advance[7] ? 8'h71 : 8'h00);
  endfunction

  function automatic logic [63:0] round_constant(input logic [7:0] register);
    round_constant = '0;
    for (int j = 0; j < 7; j++) round_constant[(1<<j)-1] = 1'(advance(register, j));
  endfunction

  function automatic logic [WIDTH-1:0] theta_rho_pi(input logic [WIDTH-1:0] state);
    logic [5*64-1:0] parity;
    logic [63:0] effect;
    for (int x = 0; x < 5; x++) begin
      parity[64*x+:64] = state[64*x+:64] ^ state[64*(x+5)+:64] ^ state[64*(x+10)+:64]
          ^ state[64*(x+15)+:64] ^ state[64*(x+20)+:64];
    end
    for (int x = 0; x < 5; x++) begin
      effect = parity[64*((x+4)%5)+:64] ^ rotate_left(parity[64*((x+1)%5)+:64], 6'd1);
      for (int y = 0; y < 5; y++) begin
        theta_rho_pi[64*(y+5*((2*x+3*y)%5))+:64] =
            rotate_left(state[64*(x+5*y)+:64] ^ effect, RHO[6*(x+5*y)+:6]);
      end
    end
  endfunction

  function automatic logic [WIDTH-1:0] shifted(
      input logic [WIDTH-1:0] state, input logic [63:0] lane, input logic reload);
    shifted = {state[63:0] ^ lane, state[WIDTH-1:64]};
    if (reload) begin
      shifted[64*(VALUE_LANE-1)+:64] = lane;
      shifted[64*(PADDING_LANE-1)+:64] = state[63:0];
    end
  endfunction

  // Chi and iota, or else the shift. `early` and `late` are both all ones in a round.
  function automatic logic [WIDTH-1:0] next_state(
      input logic [WIDTH-1:0] mixed, input logic [WIDTH-1:0] moved, input logic [63:0] iota,
      input logic [63:0] early, input logic [63:0] late);
    logic [WIDTH-1:0] rows;
    logic [63:0] flips;
    rows = mixed;
    for (int i = 0; i < EARLY_LANES; i++) begin
      rows[64*i+:64] = choose(early, mixed[64*i+:64], moved[64*i+:64]);
    end
    for (int i = 0; i < LANES; i++) begin
      flips = ~rows[64*(i-i%5+(i+1)%5)+:64] & rows[64*(i-i%5+(i+2)%5)+:64];
      if (i == 0) flips = flips ^ iota;
      if (i < EARLY_LANES) next_state[64*i+:64] = rows[64*i+:64] ^ (late & flips);
      else next_state[64*i+:64] = choose(late, rows[64*i+:64] ^ flips, moved[64*i+:64]);
    end
  endfunction

  // Lanes 0..5 are the head, and the rest the tail. A reload resets the tail from lane 8 on.
  logic [GROUPS-1:0] early_q, late_q, head_enable_q, tail_enable_q, clear_q, pad_clear_q;
  logic active_q, round_q, pad_q;
  logic [7:0] rc_q;
  logic [WIDTH-1:0] state_q;

  for (genvar group = 0; group < GROUPS; group++) begin : g_control
    (* keep *)
    always_ff @(posedge clk_i) begin
      early_q[group] <= move_i.round;
      late_q[group] <= move_i.round;
      head_enable_q[group] <= move_i.round || move_i.shift || move_i.reload;
      tail_enable_q[group] <= move_i.round || move_i.shift || move_i.keep_value;
      clear_q[group] <= move_i.clear;
      pad_clear_q[group] <= move_i.clear || move_i.reload;
    end
  end

  always_ff @(posedge clk_i) begin
    active_q <= move_i != '0;
    round_q <= move_i.round;
    pad_q <= move_i.reload && !move_i.clear;
    rc_q <= round_q ? advance(rc_q, 7) : 8'h01;
  end

  always_ff @(posedge clk_i) begin : update
    logic [WIDTH-1:0] state_d;
    if (active_q) begin
      state_d = next_state(theta_rho_pi(state_q), shifted(state_q, lane_i, pad_q),
                           round_constant(rc_q), spread(early_q), spread(late_q));
      for (int at = 0; at < WIDTH; at += 8) begin
        if (at < 64 * PADDING_LANE ? clear_q[at/8%GROUPS] : pad_clear_q[at/8%GROUPS]) begin
          state_q[at+:8] <= pad_q ? PADDING[at+:8] : 8'h00;
        end else if (at < 64 * VALUE_LANE ? head_enable_q[at/8%GROUPS]
                                          : tail_enable_q[at/8%GROUPS]) begin
          state_q[at+:8] <= state_d[at+:8];
        end
      end
    end
  end

  assign lane_o = state_q[63:0];
endmodule
