// y = round((x + offset) * scale / 2^point), then the wrap and the rule of the FORMAT register.
// One formula compresses, decompresses, rounds, centres and range-checks for every scheme.
// A value a cycle, six cycles deep; x + offset and y must fit in 27 and 26 signed bits.
`default_nettype none

module wt_ntt_convert (
    input  wire logic        clk_i,
    input  wire logic        enable_i,
    input  wire logic [24:0] q_i,
    input  wire logic [25:0] offset_i,
    input  wire logic [31:0] scale_i,
    input  wire logic [ 1:0] point_i,
    input  wire logic        wrap_i,
    input  wire logic [ 2:0] rule_i,
    input  wire logic [24:0] bound_i,
    input  wire logic [24:0] mask_i,    // bits of y to keep
    input  wire logic [25:0] x_i,
    input  wire logic        hint_i,
    output logic      [24:0] y_o,
    output logic             beyond_o   // with y_o
);

  logic [26:0] moved_q;
  logic signed [35:0] low_q;
  logic signed [32:0] cross_x_q;
  logic signed [27:0] cross_scale_q;
  logic signed [24:0] high_q;
  logic [58:15] product_q;
  logic [25:0] rounded_q, wrapped_q;
  logic [3:0] hint_q;
  logic hints_q, zeroes_q, indicates_q;

  // Signed 18-bit multipliers take 17 unsigned bits.
  wire signed [17:0] x_low = {1'b0, moved_q[16:0]};
  wire signed [9:0] x_high = moved_q[26:17];
  wire signed [17:0] scale_low = {1'b0, scale_i[16:0]};
  wire signed [14:0] scale_high = scale_i[31:17];
  wire signed [33:0] crosses = 34'(cross_x_q) + 34'(cross_scale_q);
  wire unused_low = ^{low_q[35:34], low_q[14:0]};

  // y with its first fraction bit.
  wire [26:0] halves = point_i == wt_ntt_regs_pkg::FORMAT_POINT_AT_16 ? product_q[41:15] :
                       point_i == wt_ntt_regs_pkg::FORMAT_POINT_AT_30 ? product_q[55:29] :
                       {{10{product_q[58]}}, product_q[58:42]};

  // A hint applies to y below 128. Stepping down from 0 lands on bound - 1.
  wire hinted = hint_q[3];
  wire [6:0] hint_base = hinted && rounded_q[6:0] == '0 ? bound_i[6:0] : 7'(rounded_q[6:1]);
  wire [6:0] hint_step = !hinted ? 7'd0 : rounded_q[0] ? 7'd1 : 7'h7F;
  wire [25:0] wrapped = rounded_q + (wrap_i && rounded_q[25] ? 26'(q_i) : '0);

  wire beyond = wrapped_q >= 26'(bound_i);

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      hints_q <= rule_i == wt_ntt_regs_pkg::FORMAT_RULE_HINT;
      zeroes_q <= hints_q || rule_i == wt_ntt_regs_pkg::FORMAT_RULE_ZERO;
      indicates_q <= rule_i == wt_ntt_regs_pkg::FORMAT_RULE_INDICATE;
      hint_q <= {hint_q[2:0], hint_i};

      moved_q <= {x_i[25], x_i} + {offset_i[25], offset_i};

      low_q <= x_low * scale_low;
      cross_x_q <= x_low * scale_high;
      cross_scale_q <= x_high * scale_low;
      high_q <= x_high * scale_high;

      product_q <= {{high_q, low_q[33:17]} + {{8{crosses[33]}}, crosses}, low_q[16:15]};

      rounded_q <= halves[26:1] + 26'(halves[0]);

      wrapped_q <= {wrapped[25:7], hints_q ? hint_base + hint_step : wrapped[6:0]};

      y_o <= indicates_q || (zeroes_q && beyond) ? '0 : wrapped_q[24:0] & mask_i;
      if (indicates_q) y_o[0] <= beyond;
      beyond_o <= beyond;
    end
  end

endmodule

`default_nettype wire
