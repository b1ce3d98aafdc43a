// The general butterfly beside the one for 3329, for butterflies.cpp.
module butterflies (
    input  logic        clk_i,
    input  logic [24:0] q_i,
    input  logic [12:0] q_high_i,
    input  logic        inverse_i,
    input  logic [24:0] x_i,
    input  logic [24:0] y_i,
    input  logic [24:0] w_i,
    output logic [24:0] sum_o,
    output logic [24:0] difference_o,
    output logic [11:0] twin_sum_o,
    output logic [11:0] twin_difference_o
);
  wire is_3329 = q_i == 25'd3329;

  wt_ntt_butterfly general (.*, .short_digit_i(is_3329));

  wt_ntt_butterfly_3329 twin (
      .clk_i, .inverse_i, .enable_i(is_3329), .x_i(x_i[11:0]), .y_i(y_i[11:0]), .w_i(w_i[11:0]),
      .sum_o(twin_sum_o), .difference_o(twin_difference_o)
  );
endmodule
