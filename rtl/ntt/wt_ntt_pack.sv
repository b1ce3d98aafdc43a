// Joins values of width_i bits into words, lowest bit first; a width of 32 passes each value on.
// One cycle after a value, either word_valid_o or held_o says what became of it.
`default_nettype none

module wt_ntt_pack (
    input  wire logic        clk_i,
    input  wire logic        clear_i,       // also drops an unfinished word
    input  wire logic [ 5:0] width_i,
    input  wire logic        valid_i,
    input  wire logic [24:0] value_i,       // zero above width_i
    output logic             word_valid_o,
    output logic             held_o,
    output logic      [31:0] word_o
);

  logic [ 4:0] fill_q;
  logic [55:0] placed_q;
  logic [31:0] partial_q;

  wire [5:0] filled = 6'(fill_q) + width_i;

  assign word_o = partial_q | placed_q[31:0];

  always_ff @(posedge clk_i) begin
    placed_q <= 56'(value_i) << fill_q;
    word_valid_o <= valid_i && filled[5];
    held_o <= valid_i && !filled[5];
    if (valid_i) fill_q <= filled[4:0];
    if (word_valid_o || held_o) partial_q <= held_o ? word_o : 32'(placed_q[55:32]);
    if (clear_i) begin
      fill_q <= '0;
      partial_q <= '0;
      placed_q <= '0;
      word_valid_o <= 1'b0;
      held_o <= 1'b0;
    end
  end

endmodule

`default_nettype wire
