// The order in which the arithmetic unit visits pairs: one step a cycle from the cycle after
// start_i, with no gap. A multiplication visits pairs 0 to 127. Each step of a transform names two
// pairs, which hold two butterflies; in the finest layer each pair is a butterfly by itself.
// A pair is never needed sooner than 16 steps after the step that changed it, which is just enough.
`default_nettype none

module wt_ntt_walk (
    input  wire logic       clk_i,
    input  wire logic       clear_i,
    input  wire logic       start_i,
    input  wire logic       transform_i,
    input  wire logic       inverse_i,
    input  wire logic       incomplete_i,  // no finest layer
    input  wire logic       wide_i,        // 1024 coefficients
    input  wire logic       paired_i,      // 128 cells
    output logic            valid_o,
    output logic            last_o,
    output logic            finest_o,
    output logic            group_end_o,   // the next step takes another root
    output logic      [8:0] lower_o,
    output logic      [8:0] upper_o
);

  logic [7:0] step_q;
  logic [7:0] within_q;  // the distance between the two pairs, less one

  wire [7:0] coarsest = wide_i ? 8'hFF : paired_i ? 8'h1F : 8'h3F;
  wire layer_end = step_q == (transform_i ? coarsest : paired_i ? 8'h3F : 8'h7F);
  wire last_layer = inverse_i ? within_q == coarsest : incomplete_i ? !within_q[0] : finest_o;

  assign last_o = valid_o && layer_end && (!transform_i || last_layer);
  assign group_end_o = (step_q | ~within_q) == '1;
  assign lower_o = {step_q & ~within_q, 1'b0} | {1'b0, step_q & within_q};
  assign upper_o = lower_o | ({within_q, 1'b1} & ~{1'b0, within_q});

  always_ff @(posedge clk_i) begin
    if (valid_o) step_q <= layer_end ? '0 : step_q + 1'b1;
    if (valid_o && layer_end) begin
      if (!inverse_i) within_q <= within_q >> 1;
      else if (!finest_o) within_q <= {within_q[6:0], 1'b1};
      finest_o <= !inverse_i && !within_q[0];
    end
    if (last_o) valid_o <= 1'b0;
    if (start_i) begin
      valid_o  <= 1'b1;
      step_q   <= '0;
      within_q <= !transform_i ? '1 : inverse_i ? '0 : coarsest;
      finest_o <= inverse_i && !incomplete_i;
    end
    if (clear_i) valid_o <= 1'b0;
  end

endmodule

`default_nettype wire
