// The register file of 512 words, with the multiplier, the adder and the divsteps around it.
//
// A step's words are read in its first cycle, taken by the multiplier or adder in its second, and
// the adder's sum is written at the end of its third. A word must not be read in the cycle in which
// it is written; the assembler sees to that.
`default_nettype none

module wt_field_datapath #(
  parameter bit NARROW = 1'b0
) (
  input  wire                                 clk_i,
  input  wire                                 rst_i,
  input  wire                                 wiping_i,
  output logic                                tick_o,  // see wt_field_multiplier
  input  wire wt_field_pkg::step_t            step_i,
  input  wire  [wt_field_pkg::PLAIN_WORD-1:0] input_i,
  output logic [wt_field_pkg::PLAIN_WORD-1:0] output_o,
  output logic                                negative_o,
  output logic                                multiplying_o,
  output logic                                adding_o
);
  localparam int WORD = wt_field_pkg::WORD;
  localparam int RAW_WORD = wt_field_pkg::RAW_WORD;
  localparam int ADDRESS = wt_field_pkg::ADDRESS;

  (* no_rw_check *) logic [WORD-1:0] words[2**ADDRESS];
  logic [WORD-1:0] a_q;
  logic [WORD-1:0] b_q;
  logic [WORD-1:0] sum;

  wt_field_pkg::adder_op_t adder_op_q;
  logic [1:0] multiply_q;
  logic [wt_field_pkg::LIMB-1:0] constant_q;
  logic [ADDRESS-1:0] result_q;
  logic [ADDRESS-1:0] write_address_q;

  logic writing;
  assign adding_o = writing && tick_o;

  always_ff @(posedge clk_i) begin
    if (step_i.read_a && tick_o) a_q <= words[step_i.a];
    if (step_i.read_b && tick_o) b_q <= words[step_i.b];
    if (adding_o) words[write_address_q] <= sum;
  end

  always_ff @(posedge clk_i) begin
    if (tick_o) begin
      adder_op_q <= step_i.adder;
      multiply_q <= step_i.multiply;
      constant_q <= step_i.constant;
      result_q <= step_i.result;
      write_address_q <= result_q;
    end
  end

  logic [wt_field_pkg::ENTRY-1:0] entry;
  wire adds = tick_o && adder_op_q.x != wt_field_pkg::X_NONE;

  wt_field_divsteps divsteps (
    .clk_i,
    .clear_i  (wiping_i),
    .start_i  (tick_o && adder_op_q.x[2:1] == wt_field_pkg::X_DIVSTEPS[2:1]),
    .first_i  (adder_op_q.x[0]),
    .twice_f_i(a_q[0+:2*wt_field_pkg::LIMB]),
    .twice_g_i(b_q[0+:2*wt_field_pkg::LIMB]),
    .next_i   (adds && adder_op_q.y == wt_field_pkg::Y_ENTRY),
    .entry_o  (entry)
  );

  logic [RAW_WORD-1:0] low;
  logic [RAW_WORD-1:0] top;
  logic [RAW_WORD-1:0] high;

  wt_field_multiplier #(
    .NARROW(NARROW)
  ) multiplier (
    .clk_i,
    .rst_i,
    .hurry_i (wiping_i),
    .tick_o,
    .mode_i  (multiply_q),
    .a_i     (a_q),
    .b_i     (b_q),
    .low_o   (low),
    .top_o   (top),
    .high_o  (high),
    .active_o(multiplying_o)
  );

  wt_field_adder adder (
    .clk_i,
    .tick_i    (tick_o),
    .op_i      (adder_op_q),
    .a_i       (a_q),
    .b_i       (b_q),
    .constant_i(constant_q),
    .entry_i   (entry),
    .input_i,
    .low_i     (low),
    .top_i     (top),
    .high_i    (high),
    .write_o   (writing),
    .sum_o     (sum),
    .negative_o,
    .operand_o (output_o)
  );
endmodule

`default_nettype wire
