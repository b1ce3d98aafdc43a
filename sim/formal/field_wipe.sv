// The field engine's wipe is a sweep of its memories and then a routine. Each claim here starts from
// any state at all, so together they cover a sweep of any length without unrolling it.
module field_wipe_proof (
    input logic clk_i, rst_i, wb_cyc_i, busy_i, idle_i,
    input logic begins_i, pulses_i, wiping_i,
    input logic [wt_field_pkg::Address-1:0] row_i
);
  logic [7:0] cycle_q = '0;
  logic [1:0] began_q = '0, swept_q = '0;
  logic [wt_field_pkg::Address-1:0] row_q;
  logic flushing_q = 1'b0;

  wire sweeps = wiping_i && busy_i && !pulses_i;
  wire flushing = flushing_q || (cycle_q == 8'd2 && swept_q == '1 && !wiping_i);

  always_ff @(posedge clk_i) begin
    cycle_q <= cycle_q + 8'd1;
    {began_q, swept_q, row_q} <= {began_q[0], begins_i, swept_q[0], sweeps, row_i};
    flushing_q <= flushing && busy_i;
  end

  always_comb begin
    assume (!rst_i && !wb_cyc_i);
    if (cycle_q == 8'd2 && began_q[1]) starts: assert (sweeps && row_i == '0);
    // So a sweep has two rows at least, and none twice.
    if (cycle_q == 8'd1 && swept_q[0]) begin
      advances: assert (wiping_i ? sweeps && row_i > row_q : row_q != '0);
    end
    if (flushing && busy_i) ends: assert (cycle_q < 8'(`LIMIT));
    if (flushing && !busy_i) is_idle: assert (idle_i);
  end
endmodule

bind wt_field field_wipe_proof proof (
    .clk_i, .rst_i, .wb_cyc_i, .busy_i(port.busy_q), .idle_i(!running && !wiping_q && !flush_q),
    .begins_i(port.wipe && !port.command), .wiping_i(wiping_q), .row_i(sweep_q),
    .pulses_i(port.writing_q || port.wipe || wipe || start || write)
);
