// wt_ntt_butterfly for the modulus 3329 alone, on the upper coefficient of a paired cell. It has
// the same depth and results, and holds still unless enable_i is high.
`default_nettype none

module wt_ntt_butterfly_3329 (
    input  wire logic        clk_i,
    input  wire logic        enable_i,
    input  wire logic        inverse_i,
    input  wire logic [11:0] x_i,
    input  wire logic [11:0] y_i,
    input  wire logic [11:0] w_i,
    output logic      [11:0] sum_o,
    output logic      [11:0] difference_o
);

  localparam logic [11:0] Q = 12'd3329;
  localparam int BYPASS = 9;
  localparam int WAIT = 3;  // stages by which this multiplier is shorter than the general one

  logic [12:0] gap_q, twice_q, sum_q, difference_q;  // all signed but the sum
  logic [11:0] multiplicand_q;
  logic [1:0][11:0] w_q;
  logic [23:0] product_q;
  logic [16:0] once_q;  // signed
  logic [WAIT:0][11:0] reduced_q;
  logic [BYPASS-1:0][12:0] bypass_q;

  // Q = 13 * 256 + 1, so t / 256 = (t >> 8) - 13 * (t mod 256) modulo Q.
  function automatic logic [11:0] times_13(input logic [7:0] digit);
    times_13 = {1'b0, digit, 3'b0} + {2'b0, digit, 2'b0} + 12'(digit);
  endfunction

  function automatic logic [11:0] wrapped(input logic [12:0] value);
    wrapped = value[11:0] + (value[12] ? Q : '0);
  endfunction

  wire [12:0] bypassed = bypass_q[BYPASS-1];
  wire [12:0] product = 13'(reduced_q[WAIT]);

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      gap_q <= 13'(y_i) - (inverse_i ? 13'(x_i) : '0);
      multiplicand_q <= wrapped(gap_q);
      w_q <= {w_q[0], w_i};
      bypass_q <= {bypass_q[BYPASS-2:0], 13'(x_i) + (inverse_i ? 13'(y_i) : 13'd0)};

      product_q <= multiplicand_q * w_q[1];
      once_q <= 17'(product_q[23:8]) - 17'(times_13(product_q[7:0]));
      twice_q <= 13'($signed(once_q[16:8])) - 13'(times_13(once_q[7:0]));
      reduced_q <= {reduced_q[WAIT-1:0], wrapped(twice_q)};

      sum_q <= bypassed + (inverse_i ? '0 : product);
      difference_q <= (inverse_i ? '0 : bypassed) - product;

      sum_o <= wrapped(sum_q - 13'(Q));
      difference_o <= wrapped(difference_q);
    end
  end

endmodule

`default_nettype wire
