// One butterfly, eleven cycles deep, with reduced results:
//   forward: sum_o = x + y * w / R, difference_o = x - y * w / R
//   inverse: sum_o = x + y,         difference_o = (x - y) * w / R
// x is below q; so is y for the inverse. inverse_i is constant while operands are in flight.
`default_nettype none

module wt_ntt_butterfly (
    input  wire logic        clk_i,
    input  wire logic [24:0] q_i,
    input  wire logic [12:0] q_high_i,
    input  wire logic        short_digit_i,
    input  wire logic        inverse_i,
    input  wire logic [24:0] x_i,
    input  wire logic [24:0] y_i,
    input  wire logic [24:0] w_i,
    output logic      [24:0] sum_o,
    output logic      [24:0] difference_o
);

  localparam int BYPASS = 9;  // two stages before the multiplier, and its seven

  logic [25:0] gap_q;  // signed
  logic [24:0] multiplicand_q, product;
  logic [1:0][24:0] w_q;
  logic [BYPASS-1:0][25:0] bypass_q;
  logic [25:0] sum_q, difference_q;

  wt_ntt_modmul u_modmul (
      .clk_i,
      .q_i,
      .q_high_i,
      .short_digit_i,
      .a_i(multiplicand_q),
      .b_i(w_q[1]),
      .p_o(product)
  );

  wire [25:0] bypassed = bypass_q[BYPASS-1];
  wire [26:0] excess = 27'(sum_q) - 27'(q_i);
  wire unused_excess = excess[25];

  always_ff @(posedge clk_i) begin
    gap_q <= 26'(y_i) - (inverse_i ? 26'(x_i) : '0);
    multiplicand_q <= gap_q[24:0] + (gap_q[25] ? q_i : '0);
    w_q <= {w_q[0], w_i};
    bypass_q <= {bypass_q[BYPASS-2:0], 26'(x_i) + (inverse_i ? 26'(y_i) : 26'd0)};

    sum_q <= bypassed + (inverse_i ? '0 : 26'(product));
    difference_q <= (inverse_i ? '0 : bypassed) - 26'(product);

    sum_o <= excess[26] ? sum_q[24:0] : excess[24:0];
    difference_o <= difference_q[24:0] + (difference_q[25] ? q_i : '0);
  end

endmodule

`default_nettype wire
