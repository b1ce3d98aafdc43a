// The 128-byte output buffer: a queue towards the stream port or DMA, or else read by the CPU.
//
// start_i empties it and makes lane start_index_i the next to be written. push_i reserves a lane,
// whose value is on lane_i a cycle later. While erase_i is high, lane erase_index_i is written
// too: the caller sees to it that lane_i is zero then.
module wt_keccak_output (
    input  logic        clk_i,
    input  logic        erase_i,
    input  logic [3:0]  erase_index_i,
    input  logic        drop_i,       // lane_o is invalid from the next cycle
    input  logic        start_i,
    input  logic [3:0]  start_index_i,
    input  logic        queue_i,

    output logic        room_o,
    input  logic        push_i,
    input  logic [63:0] lane_i,

    output logic        valid_o,
    input  logic        ready_i,
    input  logic        read_i,       // not as a queue: lane_o shows read_index_i a cycle later
    input  logic [3:0]  read_index_i,
    output logic [63:0] lane_o
);
  logic [63:0] lanes[16];
  // The counts have one bit more than the buffer needs, to tell full from empty.
  logic [4:0] reserved_q, written_q, taken_q;
  logic push_q, pop;
  logic [3:0] write_index, read_index;

  assign room_o = (reserved_q ^ taken_q) != 5'b10000;
  assign pop = queue_i && written_q != taken_q && (!valid_o || ready_i);
  assign write_index = erase_i ? erase_index_i : written_q[3:0];
  assign read_index = queue_i ? taken_q[3:0] : read_index_i;

  always_ff @(posedge clk_i) begin
    if (push_q || erase_i) lanes[write_index] <= lane_i;
    if (erase_i) lane_o <= '0;
    else if (pop || (read_i && !queue_i)) lane_o <= lanes[read_index];
  end

  always_ff @(posedge clk_i) begin
    push_q <= push_i;
    written_q <= reserved_q;
    if (push_i) reserved_q <= reserved_q + 5'd1;
    if (pop) taken_q <= taken_q + 5'd1;
    if (pop || ready_i) valid_o <= pop;
    if (start_i) begin
      push_q <= 1'b0;
      reserved_q <= {1'b0, start_index_i};
      written_q <= {1'b0, start_index_i};
      taken_q <= {1'b0, start_index_i};
    end
    if (start_i || drop_i) valid_o <= 1'b0;
  end
endmodule
