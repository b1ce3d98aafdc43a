// Cuts a stream of words into fields, one a cycle, and turns each into a signed value.
// A step takes a word only if needs_word_o says so; its value appears three cycles later, and
// word_o holds the last word taken. Settings are constant from two cycles before the first step.
`default_nettype none

module wt_ntt_unpack (
    input  wire logic        clk_i,
    input  wire logic        clear_i,
    input  wire logic        start_i,       // drops what is left of the last word
    input  wire logic [ 5:0] width_i,       // 1 to 25, or 32 to pass words
    input  wire logic [24:0] mask_i,        // the low width_i bits
    input  wire logic [ 1:0] field_i,
    output logic             needs_word_o,
    input  wire logic        step_i,
    input  wire logic [31:0] word_i,
    output logic      [31:0] word_o,
    output logic      [25:0] value_o,
    output logic             low_bit_o
);

  logic [4:0] last_used_q;  // position in word_o
  logic [4:0] shift_q;
  logic [55:0] window_q;
  logic [24:0] field_q, keep_q;
  logic [7:0] low_half_q;
  logic [25:0] plain_q;
  logic [4:0] weight_q;
  logic [3:0] low_weight_q;
  logic signed_q, binomial_q;

  function automatic logic [3:0] weight(input logic [7:0] bits);
    weight = '0;
    for (int i = 0; i < 8; i++) weight += 4'(bits[i]);
  endfunction

  wire [5:0] last_needed = 6'(last_used_q) + width_i;
  wire [24:0] kept = field_q & keep_q;
  wire negative = signed_q && (kept & ~(keep_q >> 1)) != '0;
  wire [5:0] balance = {1'b0, low_weight_q, 1'b0} - 6'(weight_q);

  assign needs_word_o = last_needed[5];
  assign value_o = binomial_q ? {{20{balance[5]}}, balance} : plain_q;
  assign low_bit_o = plain_q[0];

  always_ff @(posedge clk_i) begin
    signed_q <= field_i == wt_ntt_regs_pkg::FORMAT_FIELD_SIGNED;
    binomial_q <= field_i == wt_ntt_regs_pkg::FORMAT_FIELD_BINOMIAL;
    keep_q <= field_i == wt_ntt_regs_pkg::FORMAT_FIELD_DROP_TOP ? mask_i >> 1 : mask_i;
    for (int i = 0; i < 8; i++) low_half_q[i] <= mask_i[2*i+1];

    if (step_i) last_used_q <= last_needed[4:0];
    if (start_i) last_used_q <= '1;
    if (step_i && needs_word_o) word_o <= word_i;
    window_q <= {word_i[24:0], word_o[31:1]};
    shift_q <= last_used_q;

    field_q <= 25'(window_q >> shift_q);

    plain_q <= negative ? {1'b1, field_q | ~keep_q} : {1'b0, kept};
    weight_q <= 5'(weight(kept[15:8])) + 5'(weight(kept[7:0]));
    low_weight_q <= weight(field_q[7:0] & low_half_q);

    if (clear_i) word_o <= '0;
  end

endmodule

`default_nettype wire
