// The 128-byte input buffer. The CPU writes it at will, and DMA fills it as a queue.
//
// start_i makes it a source of length_i bytes in lanes; with pad_i a last beat of 0 to 7 bytes
// follows the whole lanes. When fetch_i is high lane_o shows lane fetch_index_i instead.
// While erase_i is high, lane erase_index_i becomes zero.
module wt_keccak_input (
    input  logic        clk_i,
    input  logic        erase_i,
    input  logic [3:0]  erase_index_i,
    input  logic        write_i,
    input  logic [4:0]  write_index_i,
    input  logic [31:0] write_data_i,

    input  logic        dma_busy_i,
    input  logic        dma_valid_i,
    output logic        dma_ready_o,
    input  logic [31:0] dma_data_i,

    input  logic        start_i,
    input  logic [15:3] length_i,
    input  logic        pad_i,
    output logic        valid_o,
    input  logic        ready_i,
    output logic        last_o,
    output logic        drained_o,  // all whole lanes are taken
    input  logic        fetch_i,
    input  logic [3:0]  fetch_index_i,
    output logic [63:0] lane_o
);
  logic [31:0] low_words[16];
  logic [31:0] high_words[16];
  // Both counts have one bit more than the buffer needs, to tell full from empty.
  logic [5:0] words_in_q;
  logic [4:0] lanes_out_q;
  logic [12:0] lanes_left_q;
  logic dma_beat;

  // The write port is a register of its own, so that the bus and the DMA can sit far away.
  logic [1:0] store_q;
  logic [3:0] store_index_q;
  logic [31:0] store_data_q;
  logic [4:0] lanes_in_q;
  logic dma_busy_q;

  assign dma_ready_o = (words_in_q[5:1] ^ lanes_out_q) != 5'b10000;
  assign dma_beat = dma_valid_i && dma_ready_o;

  always_ff @(posedge clk_i) begin
    if (erase_i) begin
      store_q <= 2'b11;
      store_index_q <= erase_index_i;
      store_data_q <= '0;
    end else if (dma_busy_i) begin
      store_q <= {dma_beat && words_in_q[0], dma_beat && !words_in_q[0]};
      store_index_q <= words_in_q[4:1];
      store_data_q <= dma_data_i;
    end else begin
      store_q <= {write_i && write_index_i[0], write_i && !write_index_i[0]};
      store_index_q <= write_index_i[4:1];
      store_data_q <= write_data_i;
    end
    if (store_q[0]) low_words[store_index_q] <= store_data_q;
    if (store_q[1]) high_words[store_index_q] <= store_data_q;
  end

  logic [3:0] read_index;
  assign read_index = fetch_i ? fetch_index_i : lanes_out_q[3:0];
  assign lane_o = {high_words[read_index], low_words[read_index]};

  assign valid_o = (lanes_in_q != lanes_out_q || !dma_busy_q) && (pad_i || !drained_o);
  assign last_o = drained_o;

  always_ff @(posedge clk_i) begin
    lanes_in_q <= words_in_q[5:1];
    dma_busy_q <= dma_busy_i;
    if (dma_beat) words_in_q <= words_in_q + 6'd1;
    if (valid_o && ready_i && !drained_o) begin
      lanes_out_q <= lanes_out_q + 5'd1;
      lanes_left_q <= lanes_left_q - 13'd1;
      drained_o <= lanes_left_q == 13'd1;
    end
    if (start_i) begin
      words_in_q <= '0;
      lanes_in_q <= '0;
      lanes_out_q <= '0;
      dma_busy_q <= 1'b1;
      lanes_left_q <= length_i;
      drained_o <= length_i == '0;
    end
  end
endmodule
