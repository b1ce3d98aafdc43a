// The Wishbone rules for a slave, given a master that holds its request until the answer.
module wishbone_rules #(
    parameter int LONGEST_WAIT = 2,
    parameter int REQUEST_BITS = 1
) (
    input logic                    clk_i,
    input logic                    rst_i,
    input logic                    cyc_i,
    input logic                    stb_i,
    input logic [REQUEST_BITS-1:0] request_i,
    input logic                    ack_i,
    output logic                   checking_o,  // the first reset is over
    output logic [3:0]             waited_o
);
  logic reset_seen_q = 1'b0;
  logic [REQUEST_BITS-1:0] request_q;
  assign checking_o = reset_seen_q;

  always_ff @(posedge clk_i) begin
    reset_seen_q <= 1'b1;
    request_q <= request_i;
    waited_o <= cyc_i && stb_i && !ack_i && !rst_i ? waited_o + 4'd1 : '0;
  end

  always_comb begin
    if (!reset_seen_q) begin
      assume (rst_i);
    end else begin
      if (waited_o != '0) assume (cyc_i && stb_i && request_i == request_q);
      answers_only_requests: assert (!ack_i || (cyc_i && stb_i));
      always_answers: assert (waited_o <= 4'(LONGEST_WAIT));
    end
  end
endmodule
