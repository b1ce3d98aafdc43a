// The command queue: 1023 entries in block RAM behind a registered head.
// An entry pushed into an empty queue reaches the head three cycles later. clear_i empties it.
`default_nettype none

module wt_ntt_queue (
    input  wire logic        clk_i,
    input  wire logic        clear_i,
    input  wire logic        push_i,
    input  wire logic [35:0] entry_i,
    output logic      [ 9:0] room_o,
    output logic             overflow_o,
    output logic             valid_o,
    input  wire logic        pop_i,
    output logic      [35:0] head_o
);

  (* no_rw_check *) logic [35:0] entries[1024];
  logic [35:0] fetched_q;
  logic        fetched_valid_q;
  logic [9:0] write_q, read_q;

  wire head_free = !valid_o || pop_i;
  wire fetch = read_q != write_q && (!fetched_valid_q || head_free);

  assign room_o = read_q + ~write_q;

  always_ff @(posedge clk_i) begin
    if (push_i) entries[write_q] <= entry_i;
    if (fetch) fetched_q <= entries[read_q];
    if (head_free) head_o <= fetched_q;
  end

  always_ff @(posedge clk_i) begin
    overflow_o <= push_i && room_o == '0;
    if (push_i) write_q <= write_q + 1'b1;
    if (fetch) read_q <= read_q + 1'b1;
    if (fetch || head_free) fetched_valid_q <= fetch;
    if (head_free) valid_o <= fetched_valid_q;
    if (clear_i) begin
      write_q <= '0;
      read_q <= '0;
      fetched_valid_q <= 1'b0;
      valid_o <= 1'b0;
      overflow_o <= 1'b0;
    end
  end

endmodule

`default_nettype wire
