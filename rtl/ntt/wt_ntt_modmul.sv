// Montgomery multiplier: p_o = a_i * b_i / R mod q, fully reduced, seven cycles later.
// Needs a_i * b_i < 2 * q * R. Each modulus is q_high * D + 1 with R = D * D, so dividing by D
// takes one small product: t / D = (t >> log D) - (t mod D) * q_high (mod q).
`default_nettype none

module wt_ntt_modmul (
    input  wire logic        clk_i,
    input  wire logic [24:0] q_i,
    input  wire logic [12:0] q_high_i,
    input  wire logic        short_digit_i,  // D is 2^8, not 2^12, and a_i * b_i < 2^28
    input  wire logic [24:0] a_i,
    input  wire logic [24:0] b_i,
    output logic      [24:0] p_o
);

  logic [35:0] low_q;
  logic [24:0] cross_a_q, cross_b_q;
  logic [13:0] high_q;
  logic [49:0] product_q;
  logic [37:0] product_high_q;
  logic [24:0] fold1_q, fold2_q;
  logic [38:0] once_q;  // signed, above -q
  logic [26:0] once_high_q;
  logic [26:0] twice_q;  // signed, between -q and 2 * q

  wire [25:0] crosses = 26'(cross_a_q) + 26'(cross_b_q);
  wire [11:0] digit1 = {short_digit_i ? 4'd0 : product_q[11:8], product_q[7:0]};
  wire [11:0] digit2 = {short_digit_i ? 4'd0 : once_q[11:8], once_q[7:0]};

  wire negative = twice_q[26];
  wire [26:0] corrected = twice_q + (negative ? 27'(q_i) : {2'b11, ~q_i}) + 27'(!negative);
  wire unused_corrected = corrected[25];

  always_ff @(posedge clk_i) begin
    low_q <= a_i[17:0] * b_i[17:0];
    cross_a_q <= a_i[24:18] * b_i[17:0];
    cross_b_q <= a_i[17:0] * b_i[24:18];
    high_q <= a_i[24:18] * b_i[24:18];

    product_q <= {{high_q, low_q[35:18]} + 32'(crosses), low_q[17:0]};

    // With the short digit, the bits that these two selections leave alone equal the sign.
    fold1_q <= digit1 * q_high_i;
    product_high_q <= {product_q[49:32], short_digit_i ? product_q[27:8] : product_q[31:12]};

    once_q <= 39'(product_high_q) - 39'(fold1_q);

    fold2_q <= digit2 * q_high_i;
    once_high_q <= {once_q[38:24], short_digit_i ? once_q[19:8] : once_q[23:12]};

    twice_q <= once_high_q - 27'(fold2_q);

    p_o <= corrected[26] ? twice_q[24:0] : corrected[24:0];
  end

endmodule

`default_nettype wire
