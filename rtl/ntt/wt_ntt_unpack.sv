// Cuts a stream of words into fields, one or two a cycle, and turns each into a signed value.
// A step takes a word only if needs_word_o says so; its values appear three cycles later, and
// word_o holds the last word taken. Settings are constant from two cycles before the first step.
`default_nettype none

module wt_ntt_unpack (
    input  wire logic        clk_i,
    input  wire logic        clear_i,
    input  wire logic        start_i,         // drops what is left of the last word
    input  wire logic [ 5:0] width_i,         // of a step: 1 to 25, or 32 to pass words
    input  wire logic [24:0] mask_i,          // the bits of one field
    input  wire logic [ 3:0] second_at_i,     // the width of one field if a step has two, else 0
    input  wire logic [ 1:0] field_i,
    output logic             needs_word_o,
    input  wire logic        step_i,
    input  wire logic [31:0] word_i,
    output logic      [31:0] word_o,
    output logic      [25:0] value_o,
    output logic      [25:0] second_value_o,
    output logic             low_bit_o
);

  logic [4:0] last_used_q;  // position in word_o
  logic [4:0] shift_q;
  logic [55:0] window_q;
  logic [24:0] field_q;
  logic [11:0] second_q;

  wire [5:0] last_needed = 6'(last_used_q) + width_i;
  wire [24:0] fields = 25'(window_q >> shift_q);

  assign needs_word_o = last_needed[5];

  always_ff @(posedge clk_i) begin
    if (step_i) last_used_q <= last_needed[4:0];
    if (start_i) last_used_q <= '1;
    if (step_i && needs_word_o) word_o <= word_i;
    window_q <= {word_i[24:0], word_o[31:1]};
    shift_q <= last_used_q;

    field_q <= fields;
    second_q <= second_at_i == '0 ? '0 : 12'(fields >> second_at_i);

    low_bit_o <= field_q[0] && (mask_i[1] || field_i != wt_ntt_regs_pkg::FORMAT_FIELD_DROP_TOP);

    if (clear_i) word_o <= '0;
  end

  wt_ntt_decode u_first (
      .clk_i,
      .mask_i,
      .kind_i (field_i),
      .field_i(field_q),
      .value_o
  );

  wt_ntt_decode u_second (
      .clk_i,
      .mask_i (25'(mask_i[11:0])),
      .kind_i (field_i),
      .field_i(25'(second_q)),
      .value_o(second_value_o)
  );

endmodule

`default_nettype wire
