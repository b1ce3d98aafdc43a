// For any address, any length and any timing of the bus and the streams, DMA follows Wishbone and
// touches the words of its buffer once each, in order, writing no byte outside it. This assumes
// that a channel is started only while idle, which dma_contract.sv checks in the cores. The
// streams move as many words as that contract says, and neither channel can deadlock.
module dma_proof #(
    parameter bit HAS_WRITE = 1
) (
    input logic clk_i, rst_i, clear_i, error_o,
    input logic dma_cyc_o, dma_stb_o, dma_we_o, dma_ack_i, dma_err_i,
    input logic [29:0] dma_adr_o,
    input logic [31:0] dma_dat_o,
    input logic [3:0] dma_sel_o,
    input logic [2:0] dma_cti_o,
    input logic read_busy_o, read_valid_o, read_ready_i, read_last_o, write_busy_o, write_ready_o,
    input logic [1:0] start, issuing, wanted,
    input logic [1:0][31:0] start_addr, base,
    input logic [1:0][15:0] start_len, last_byte,
    input logic [1:0][14:0] next_word,
    input logic launch_q, burst_end_q, clearing_q, draining_q, pop,
    input logic [4:0] arrived, head_q, after_head_q
);
  localparam int READ = 0;
  localparam int WRITE = 1;

  logic checking_q = 1'b0;
  logic waiting_q, bursting_q, wrote_q, offered_q, due_q;
  logic [69:0] beat_q;
  logic [14:0] popped_q;
  wire [69:0] beat = {dma_we_o, dma_adr_o, dma_dat_o, dma_sel_o, dma_cti_o};
  wire [1:0] busy = {write_busy_o, read_busy_o};
  wire stopped = rst_i || clear_i || dma_err_i;

  always_ff @(posedge clk_i) begin
    checking_q <= 1'b1;
    waiting_q <= dma_cyc_o && !dma_ack_i && !stopped;
    bursting_q <= dma_ack_i && dma_cti_o == 3'b010 && !stopped;
    offered_q <= read_valid_o && !read_ready_i && !stopped && !error_o;
    due_q <= wanted != '0 && !dma_cyc_o && !launch_q && !stopped && !error_o;
    beat_q <= beat;
    wrote_q <= dma_we_o;
    popped_q <= start[READ] ? '0 : popped_q + 15'(pop);
  end

  always_comb begin
    assume (checking_q || rst_i);
    assume (dma_cyc_o ? !(dma_ack_i && dma_err_i) : !dma_ack_i && !dma_err_i);
    if (checking_q) begin
      if (!rst_i && !clear_i && !clearing_q) assume ((start & busy) == '0);
      strobes: assert (dma_stb_o == dma_cyc_o);
      holds_its_request: assert (!waiting_q || (dma_cyc_o && beat == beat_q));
      finishes_its_burst: assert (!bursting_q || (dma_cyc_o && dma_we_o == wrote_q));
      is_busy_on_the_bus: assert (!dma_cyc_o || busy[dma_we_o]);
      holds_its_word: assert (!offered_q || read_valid_o);
      takes_the_bus: assert (!due_q || launch_q);
      assert (!(launch_q && dma_cyc_o) && !(error_o && (launch_q || dma_cyc_o)));
      assert (!clearing_q || (issuing == '0 && !draining_q && !read_valid_o && !dma_cyc_o && !error_o));
    end
  end

  for (genvar c = READ; c <= int'(HAS_WRITE); c++) begin : g_channel
    logic [31:0] address_q;
    logic [15:0] length_q;
    logic [14:0] done_q;  // beats that were acknowledged
    logic [3:0] inside_buffer;

    wire on_bus = dma_cyc_o && dma_we_o == 1'(c);
    wire goes_on = dma_we_o == 1'(c) && (launch_q || (dma_cyc_o && !burst_end_q));
    wire [14:0] last_word = 15'(last_byte[c][15:2]);
    wire [14:0] words = 15'((17'(address_q[1:0]) + 17'(length_q) + 17'd3) >> 2);
    wire active = on_bus || issuing[c] || (c == READ && draining_q);

    for (genvar lane = 0; lane < 4; lane++) begin : g_lane
      assign inside_buffer[lane] = 18'({done_q, 2'(lane)}) - 18'(address_q[1:0]) < 18'(length_q);
    end

    always_ff @(posedge clk_i) begin
      if (on_bus && dma_ack_i) done_q <= done_q + 15'd1;
      if (start[c]) {address_q, length_q, done_q} <= {start_addr[c], start_len[c], 15'd0};
    end

    always_comb begin
      if (checking_q && on_bus) begin
        in_order: assert (dma_adr_o == address_q[31:2] + 30'(done_q));
        in_range: assert (inside_buffer != '0);
        writes_its_bytes_only: assert (dma_sel_o == (c == WRITE ? inside_buffer : 4'b1111));
        ends_its_bursts: assert (dma_cti_o == (&done_q[2:0] || done_q == words - 15'd1 ? 3'b111 : 3'b010));
      end
      // The rest is for the induction.
      if (checking_q && goes_on) assert (issuing[c]);
      if (checking_q && active && !error_o) begin
        assert (length_q != '0 && base[c] == address_q && last_byte[c] == length_q - 16'd1);
        assert (done_q <= words && next_word[c] == done_q + 15'(on_bus));
        assert (issuing[c] ? next_word[c] < words : next_word[c] == words);
        if (issuing[c]) assert (wt_dma.g_channel[c].past_last_word_q == (next_word[c] == last_word + 15'd1));
      end
    end

    if (c == READ) begin : g_read
      wire [14:0] stored = done_q - 15'(wt_dma.u_read_buffer.push_q);
      always_comb begin
        if (checking_q && active && !error_o) begin
          assert (draining_q && popped_q <= last_word && stored <= done_q && popped_q <= stored);
          assert (head_q == popped_q[4:0] && after_head_q == head_q + 5'd1 && arrived == stored[4:0]);
          assert (next_word[c] + 15'(goes_on) <= {popped_q[14:3], 3'd0} + 15'd16);
          reads_on: assert (pop || read_valid_o || wanted[c] || on_bus || stored != done_q);
        end
        if (checking_q && read_valid_o && !error_o) begin
          marks_the_last_word: assert (read_last_o == !draining_q);
          reads_all: assert (draining_q || popped_q == last_word + 15'd1);
          assert (length_q != '0 && last_byte[c] == length_q - 16'd1);
        end
      end
    end else begin : g_write
      wire accepting = wt_dma.g_write.accepting_q;
      wire [14:0] taken = accepting ? 15'(wt_dma.g_write.taken_q) : last_word + 15'd1;
      wire [3:0] first_lanes = next_word[c] == '0 ? 4'b1111 << address_q[1:0] : 4'b1111;
      always_comb begin
        if (checking_q) assert ((!write_ready_o || accepting) && (!accepting || issuing[c]));
        if (checking_q && issuing[c] && !error_o) begin
          assert (wt_dma.g_write.first_sel_q == first_lanes);
          assert (next_word[c] <= taken && taken + 15'(write_ready_o) <= next_word[c] + 15'd15);
          writes_on: assert (wanted[c] || (accepting && wt_dma.g_write.backlog_pairs != 3'd7));
          if (accepting) assert (taken <= last_word && (!goes_on || taken[14:3] > next_word[c][14:3]));
        end
      end
    end
  end
endmodule

bind wt_dma dma_proof #(.HAS_WRITE(HAS_WRITE)) proof (.*);
