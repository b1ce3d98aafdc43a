// A command of the noise source is too long for ends.sv. Samples keep coming, and 1,025 end it.
module samples_proof (
    input logic clk_i, rst_i, start, noise_enable_o, restart_q, tick_q, waiting_q,
    input logic [15:0] interval_q, elapsed_q,
    input logic [4:0] count_q,
    input logic [1:0] op_q
);
  logic [1:0] resets_q = '0;
  logic [10:0] samples_q;
  logic [4:0] first_q;

  always_ff @(posedge clk_i) begin
    resets_q <= {resets_q[0], 1'b1};
    samples_q <= start || restart_q ? '0 : samples_q + 11'(tick_q);
    if (start) first_q <= count_q + 5'(tick_q);
  end

  wire starting = op_q == wt_trng_regs_pkg::COMMAND_OP_START;

  always_comb begin
    assume (resets_q[1] || rst_i);
    if (resets_q[1] && waiting_q) assert (noise_enable_o);
    if (resets_q[1] && noise_enable_o && !restart_q) begin
      a_sample_is_due: assert (elapsed_q != '0 && elapsed_q <= interval_q);
      assert (interval_q >= 16'd4);
      if (waiting_q) ends: assert (samples_q <= (starting ? 11'd1025 : 11'd33));
      if (waiting_q && starting) begin
        assert (wt_trng.u_health.position_q == samples_q[9:0]);
        assert (samples_q < 11'd1024 || wt_trng.u_health.window_ends_q || wt_trng.window_passed);
      end else if (waiting_q) begin
        assert (count_q == first_q + samples_q[4:0]);
        assert (11'(first_q) + samples_q < 11'd32 || wt_trng.word_ends_q != '0);
      end
    end
  end
endmodule

bind wt_trng samples_proof proof (.*);
