// A command or a wipe ends within LIMIT cycles and leaves the core IDLE. A wipe may start from any
// state at all, and a command from any IDLE one, so this holds for every one that follows too.
// Cycles in which DMA stalls do not count; a few of them may fall anywhere.
module ends_proof (
    input logic clk_i, rst_i, wb_cyc_i, busy_i,
    input logic begins_i, others_i, disturbed_i, idle_i, stalling_i
);
  logic [11:0] cycle_q = '0;
  logic [1:0] stalls_q = '0;
  logic ended_q = 1'b0, was_idle_q;

  always_ff @(posedge clk_i) begin
    cycle_q <= cycle_q + 12'd1;
    stalls_q <= stalls_q + 2'(stalling_i);
    if (cycle_q != '0 && !busy_i && !ended_q) {ended_q, was_idle_q} <= {1'b1, idle_i};
  end

  always_comb begin
    assume (!rst_i && !wb_cyc_i && !disturbed_i && !(stalling_i && stalls_q == 2'(`STALLS)));
    if (cycle_q == '0) assume (begins_i && !others_i);
    if (cycle_q == 12'(`LIMIT + `STALLS)) ends: assert (!busy_i && (ended_q ? was_idle_q : idle_i));
  end
endmodule

bind `CORE ends_proof proof (
    .clk_i, .rst_i, .wb_cyc_i, .busy_i(`PORT.busy_q), .idle_i(`IDLE), .stalling_i(`STALLING),
    .disturbed_i(`DISTURBED),
`ifdef WIPE
    .begins_i(`PORT.wipe), .others_i(`PORT.command)
`else
    .begins_i(`PORT.command && !`PORT.busy_q && (`IDLE)),
    .others_i(`PORT.wipe || wipe || start || `PORT.write_o)
`endif
);
