// Joins the two values of a paired step into one, in the same cycle. Where the rule drops one, the
// other waits here for a partner, so a step gives a whole pair or nothing.
`default_nettype none

module wt_ntt_join (
    input  wire logic             clk_i,
    input  wire logic             clear_i,      // also forgets a waiting value
    input  wire logic             valid_i,
    input  wire logic [ 1:0]      keep_i,
    input  wire logic [1:0][11:0] values_i,
    input  wire logic [ 3:0]      second_at_i,  // the first value is zero from this bit up
    output logic                  whole_o,
    output logic      [23:0]      pair_o
);

  logic waiting_q;
  logic [11:0] spare_q;

  wire [1:0] count = 2'(waiting_q) + 2'(keep_i[0]) + 2'(keep_i[1]);
  wire [11:0] first = waiting_q ? spare_q : values_i[0];
  wire [11:0] second = waiting_q && keep_i[0] ? values_i[0] : values_i[1];

  assign whole_o = count[1];
  assign pair_o  = 24'(first) | 24'(second) << second_at_i;

  always_ff @(posedge clk_i) begin
    if (valid_i) waiting_q <= count[0];
    if (valid_i && keep_i != '0 && count[0]) spare_q <= values_i[keep_i[1]];
    if (clear_i) {waiting_q, spare_q} <= '0;
  end

endmodule

`default_nettype wire
