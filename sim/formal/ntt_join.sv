// Two masters that keep to what dma.sv proves look like one such master. A beat is taken from a
// master exactly when the port takes it, unchanged, and its answer goes back to that master.
module ntt_join_proof #(
    parameter bit PIPELINED = 0,
    parameter int BEAT_BITS = 2
) (
    input logic clk_i, rst_i, cyc_o, stb_o, stall_i, ack_i, err_i,
    input logic [1:0] cyc_i, stb_i, stall_o, ack_o, err_o,
    input logic [2*BEAT_BITS-1:0] beat_i,
    input logic [BEAT_BITS-1:0] beat_o
);
  logic checking_q = 1'b0;
  logic was_reset_q, port_waits_q, follows_q, asker_q;
  logic [1:0] waits_q;
  logic [2*BEAT_BITS-1:0] beats_q;
  logic [BEAT_BITS-1:0] beat_q;
  logic [3:0] awaited_q, ahead_q;

  wire [1:0] taken = stb_i & (PIPELINED ? ~stall_o : ack_o | err_o);
  wire port_takes = stb_o && (PIPELINED ? !stall_i : ack_i || err_i);
  // The solver picks the beat to follow by setting its lowest bit.
  wire begins_following = PIPELINED && port_takes && beat_o[0] && !follows_q;

  always_ff @(posedge clk_i) begin
    checking_q <= 1'b1;
    {was_reset_q, beats_q, beat_q} <= {rst_i, beat_i, beat_o};
    waits_q <= stb_i & ~taken;
    port_waits_q <= stb_o && !port_takes;
    awaited_q <= awaited_q + 4'(port_takes) - 4'(ack_i);
    if (ack_i) {follows_q, ahead_q} <= {follows_q && ahead_q != '0, ahead_q - 4'd1};
    if (begins_following) {follows_q, asker_q, ahead_q} <= {1'b1, taken[1], awaited_q - 4'(ack_i)};
    if (!cyc_o || !PIPELINED) {awaited_q, follows_q} <= '0;
    if (rst_i) {waits_q, port_waits_q, awaited_q, follows_q} <= '0;
  end

  for (genvar m = 0; m < 2; m++) begin : g_master
    wire [BEAT_BITS-1:0] beat = beat_i[BEAT_BITS*m+:BEAT_BITS];

    always_comb begin
      assume (PIPELINED ? !stb_i[m] || cyc_i[m] : stb_i[m] == cyc_i[m]);
      if (checking_q) begin
        assume (!waits_q[m] || (stb_i[m] && beat == beats_q[BEAT_BITS*m+:BEAT_BITS]));
        passes_unchanged: assert (!taken[m] || (port_takes && beat_o == beat));
      end
    end
  end

  always_comb begin
    assume (checking_q || rst_i);
    if (checking_q) begin
      assume (PIPELINED ? !ack_i || awaited_q != '0 : cyc_o || !(ack_i || err_i));
      assume (awaited_q <= 4'd14 && !(was_reset_q && cyc_i != '0));
      takes_from_one: assert (port_takes == (taken == 2'b01 || taken == 2'b10) && taken != 2'b11);
      holds_its_request: assert (!port_waits_q || (cyc_o && stb_o && beat_o == beat_q));
      answers_the_asker: assert (!(follows_q && ahead_q == '0 && ack_i) || ack_o == 2'b01 << asker_q);
    end
  end

  if (PIPELINED) begin : g_for_the_induction
    wire [3:0] answered = wt_ntt_join.g_beats.answered_q;

    always_comb begin
      if (checking_q && !was_reset_q) begin
        assert (wt_ntt_join.g_beats.asked_q == answered + awaited_q);
        assert (!follows_q || ahead_q < awaited_q);
        assert (!follows_q || wt_ntt_join.g_beats.owners_q[4'(answered+ahead_q)] == asker_q);
      end
    end
  end
endmodule

bind wt_ntt_join ntt_join_proof #(.PIPELINED(PIPELINED), .BEAT_BITS(BEAT_BITS)) proof (.*);
