// 33 steps of Bernstein and Yang's division (half-delta variant), one a cycle, on the low bits of
// f and g. They give the matrix (u v; q r) that takes the whole numbers to (u f + v g) / 2^33 and
// (q f + r g) / 2^33, which is the multiplier's work.
//
// start_i takes the two low limbs of 2f and 2g. From 34 cycles later entry_o is u, and each next_i
// moves it on to v, q and r.
`default_nettype none

module wt_field_divsteps (
  input  wire                              clk_i,
  input  wire                              clear_i,
  input  wire                              start_i,
  input  wire                              first_i,  // with start_i: a new division
  input  wire  [2*wt_field_pkg::LIMB-1:0]  twice_f_i,
  input  wire  [2*wt_field_pkg::LIMB-1:0]  twice_g_i,
  input  wire                              next_i,
  output logic [wt_field_pkg::ENTRY-1:0]   entry_o
);
  localparam int RADIX = wt_field_pkg::RADIX;
  localparam int LIMB = wt_field_pkg::LIMB;
  localparam int ENTRY = wt_field_pkg::ENTRY;
  localparam int STEPS = ENTRY - 2;

  logic [STEPS-1:0] f_q, g_q;
  logic [ENTRY-1:0] u_q, v_q, q_q, r_q;
  logic [10:0] zeta_q;  // -(delta + 1/2)
  logic [5:0] left_q;

  function automatic logic [STEPS-1:0] halved(input logic [2*LIMB-1:0] limbs);
    halved = STEPS'(((STEPS + 1)'($signed(limbs[0+:LIMB]))
                    + (STEPS + 1)'({limbs[LIMB+:LIMB], RADIX'(0)})) >> 1);
  endfunction

  wire odd = g_q[0];
  wire swap = odd && zeta_q[10];

  // `kept`, plus or minus `other` if g is odd.
  function automatic logic [ENTRY-1:0] combined(input logic [ENTRY-1:0] kept,
                                                input logic [ENTRY-1:0] other,
                                                input logic adds, input logic negates);
    combined = kept + ((other & {ENTRY{adds}}) ^ {ENTRY{negates}}) + ENTRY'(negates);
  endfunction

  always_ff @(posedge clk_i) begin
    if (left_q != '0) begin
      left_q <= left_q - 1'b1;
      zeta_q <= (swap ? ~zeta_q : zeta_q) - 1'b1;
      if (swap) f_q <= g_q;
      g_q <= STEPS'(combined(ENTRY'(g_q), ENTRY'(f_q), odd, swap)) >> 1;
      u_q <= (swap ? q_q : u_q) << 1;
      v_q <= (swap ? r_q : v_q) << 1;
      q_q <= combined(q_q, u_q, odd, swap);
      r_q <= combined(r_q, v_q, odd, swap);
    end else if (next_i) begin
      {u_q, v_q, q_q} <= {v_q, q_q, r_q};
    end
    if (start_i) begin
      left_q <= 6'(STEPS);
      if (first_i) zeta_q <= '1;
      f_q <= halved(twice_f_i);
      g_q <= halved(twice_g_i);
      {u_q, v_q, q_q, r_q} <= {ENTRY'(1), ENTRY'(0), ENTRY'(0), ENTRY'(1)};
    end
    if (clear_i) {left_q, zeta_q, f_q, g_q, u_q, v_q, q_q, r_q} <= '0;
  end

  assign entry_o = u_q;
endmodule

`default_nettype wire
