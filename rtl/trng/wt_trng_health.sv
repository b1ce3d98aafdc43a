// The two health tests of SP 800-90B (4.4) for a binary source, with cutoffs for half a bit of
// min-entropy a sample and a false alarm probability of 2^-20. A failure shows two cycles after
// its sample and holds until restart_i.
module wt_trng_health (
  input  logic clk_i,
  input  logic restart_i,
  input  logic valid_i,
  input  logic sample_i,
  output logic repetition_failed_o,
  output logic proportion_failed_o,
  output logic window_passed_o      // a whole window has been tested since restart_i
);
  localparam logic [5:0] REPETITION_CUTOFF = 6'd41;
  localparam logic [9:0] PROPORTION_CUTOFF = 10'd793;  // in a window of 1,024

  logic       previous_q;
  logic [5:0] run_q;
  logic [9:0] position_q, ones_q, zeros_q;
  logic       window_ends_q;

  always_ff @(posedge clk_i) begin
    window_ends_q <= valid_i && &position_q;
    if (valid_i) begin
      previous_q <= sample_i;
      run_q <= sample_i == previous_q ? run_q + 6'd1 : 6'd1;
      position_q <= position_q + 10'd1;
      // Counting both values catches a bias whichever of them opens the window.
      if (sample_i) ones_q <= ones_q + 10'd1;
      else zeros_q <= zeros_q + 10'd1;
    end
    if (run_q == REPETITION_CUTOFF) repetition_failed_o <= 1'b1;
    if (ones_q == PROPORTION_CUTOFF || zeros_q == PROPORTION_CUTOFF) proportion_failed_o <= 1'b1;
    if (window_ends_q) window_passed_o <= 1'b1;
    if (window_ends_q || restart_i) {ones_q, zeros_q} <= '0;
    if (restart_i) begin
      {previous_q, run_q, position_q, window_ends_q} <= '0;
      {repetition_failed_o, proportion_failed_o, window_passed_o} <= '0;
    end
  end
endmodule
