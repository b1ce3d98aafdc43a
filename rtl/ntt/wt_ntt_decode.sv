// Turns a field into a signed value as FORMAT.FIELD says, one cycle later. Settings are constant
// from the cycle before.
`default_nettype none

module wt_ntt_decode (
    input  wire logic        clk_i,
    input  wire logic [24:0] mask_i,  // the field's bits
    input  wire logic [ 1:0] kind_i,
    input  wire logic [24:0] field_i,
    output logic      [25:0] value_o
);

  logic [24:0] keep_q;
  logic [7:0] low_half_q;
  logic [25:0] plain_q;
  logic [4:0] weight_q;
  logic [3:0] low_weight_q;
  logic signed_q, binomial_q;

  function automatic logic [3:0] weight(input logic [7:0] bits);
    weight = '0;
    for (int i = 0; i < 8; i++) weight += 4'(bits[i]);
  endfunction

  wire [24:0] kept = field_i & keep_q;
  wire negative = signed_q && (kept & ~(keep_q >> 1)) != '0;
  wire [5:0] balance = {1'b0, low_weight_q, 1'b0} - 6'(weight_q);

  assign value_o = binomial_q ? {{20{balance[5]}}, balance} : plain_q;

  always_ff @(posedge clk_i) begin
    signed_q <= kind_i == wt_ntt_regs_pkg::FORMAT_FIELD_SIGNED;
    binomial_q <= kind_i == wt_ntt_regs_pkg::FORMAT_FIELD_BINOMIAL;
    keep_q <= kind_i == wt_ntt_regs_pkg::FORMAT_FIELD_DROP_TOP ? mask_i >> 1 : mask_i;
    for (int i = 0; i < 8; i++) low_half_q[i] <= mask_i[2*i+1];

    plain_q <= negative ? {1'b1, field_i | ~keep_q} : {1'b0, kept};
    weight_q <= 5'(weight(kept[15:8])) + 5'(weight(kept[7:0]));
    low_weight_q <= weight(field_i[7:0] & low_half_q);
  end

endmodule

`default_nettype wire
