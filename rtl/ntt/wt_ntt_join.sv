// Puts two wt_dma masters on one port. Classic ones take turns by bursts, and pipelined ones by
// beats. The port rests with master 0, which so loses no cycle while it is alone.
module wt_ntt_join #(
  parameter bit PIPELINED = 0,
  parameter int BEAT_BITS = 1  // all that a master says with a beat
) (
  input  logic                      clk_i,
  input  logic                      rst_i,

  input  logic [1:0]                cyc_i,
  input  logic [1:0]                stb_i,
  input  logic [1:0][BEAT_BITS-1:0] beat_i,
  output logic [1:0]                stall_o,
  output logic [1:0]                ack_o,
  output logic [1:0]                err_o,

  output logic                      cyc_o,
  output logic                      stb_o,
  output logic [BEAT_BITS-1:0]      beat_o,
  input  logic                      stall_i,
  input  logic                      ack_i,
  input  logic                      err_i
);
  logic owner_q, holds, answers_second;

  assign stb_o = owner_q ? stb_i[1] : stb_i[0];
  assign beat_o = owner_q ? beat_i[1] : beat_i[0];
  assign stall_o = {stall_i || !owner_q, stall_i || owner_q};
  assign ack_o = {ack_i && answers_second, ack_i && !answers_second};

  always_ff @(posedge clk_i) begin
    if (!holds) owner_q <= owner_q ? cyc_i[1] && !stb_i[0] : stb_i[1];
    if (rst_i) owner_q <= 1'b0;
  end

  if (PIPELINED) begin : g_beats
    logic [15:0] owners_q;  // a ring of the beats that await their answer; each master has 7 at most
    logic [3:0] asked_q, answered_q;

    assign cyc_o = cyc_i != '0;
    assign holds = stb_o && stall_i;
    assign answers_second = owners_q[answered_q];
    assign err_o = {2{err_i}};  // both give up, since only that cancels the beats under way

    always_ff @(posedge clk_i) begin
      if (stb_o && !stall_i) begin
        owners_q[asked_q] <= owner_q;
        asked_q <= asked_q + 4'd1;
      end
      if (ack_i) answered_q <= answered_q + 4'd1;
      if (!cyc_o) {asked_q, answered_q} <= '0;
      if (rst_i) owners_q <= '0;
    end
  end else begin : g_bursts
    assign cyc_o = owner_q ? cyc_i[1] : cyc_i[0];
    assign holds = cyc_o;
    assign answers_second = owner_q;
    assign err_o = {err_i && owner_q, err_i && !owner_q};
  end
endmodule
