// Joins the low bits of each step's values into 64-bit words, lowest first. A step and a word can
// pass in every cycle. Counts are in units of COLUMNS bits. A move ends on a whole word, so it
// leaves nothing here.
module wt_ntt_pack #(
  parameter int COLUMNS = 4,
  parameter logic [31:0] WIDTHS = wt_ntt_pkg::PackedWidths,  // bit w allows fields of w bits
  parameter int MAX_WIDTH = 25
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  logic                     enable_i,  // these two are constant during a move
  input  logic [4:0]               width_i,
  input  logic                     valid_i,
  output logic                     ready_o,
  input  logic [COLUMNS-1:0][24:0] values_i,
  output logic                     valid_o,
  input  logic                     ready_i,
  output logic [63:0]              word_o,
  output logic                     empty_o
);
  localparam int Units = 64 / COLUMNS;
  localparam int ShiftBits = $clog2(Units);
  localparam int Step = MAX_WIDTH * COLUMNS;
  localparam int Buffer = Step + 64 - COLUMNS;

  logic [Step-1:0] joined, step_q;
  logic [Buffer-1:0] buffer_q, placed;
  logic [5:0] fill_q, fill;
  logic [25:1] chosen_q;
  logic step_valid_q, gives, takes;

  assign valid_o = fill_q >= 6'(Units);
  assign gives = valid_o && ready_i;
  assign fill = gives ? fill_q - 6'(Units) : fill_q;
  assign takes = step_valid_q && fill < 6'(Units);
  assign ready_o = !step_valid_q || takes;
  assign word_o = buffer_q[63:0];
  assign empty_o = !step_valid_q && !valid_o;

  always_comb begin
    joined = '0;
    for (int width = 1; width <= 25; width++) begin
      for (int column = 0; column < COLUMNS; column++) begin
        if (WIDTHS[width]) begin
          joined = joined
                   | Step'(25'(values_i[column] & {25{chosen_q[width]}} & ~({25{1'b1}} << width)))
                            << column * width;
        end
      end
    end
  end

  always_comb begin
    placed = Buffer'(step_q);
    for (int stage = 0; stage < ShiftBits; stage++) begin
      if (fill_q[stage]) placed = placed << (COLUMNS << stage);
    end
  end

  always_ff @(posedge clk_i) begin
    for (int width = 1; width <= 25; width++) chosen_q[width] <= enable_i && width_i == 5'(width);
    if (ready_o) step_valid_q <= valid_i;
    if (ready_o && (valid_i || clear_i)) step_q <= joined;
    if (!empty_o) buffer_q <= (gives ? buffer_q >> 64 : buffer_q) | (takes ? placed : '0);
    fill_q <= takes ? fill + 6'(width_i) : fill;
    if (clear_i) {step_valid_q, fill_q, buffer_q} <= '0;
  end
endmodule
