// DMA for a core: a read channel and a write channel that take turns on one Wishbone master,
// in incrementing bursts of up to 8 words. Buffers may have any byte alignment, and the two may
// be the same buffer. Cycle counts depend on addresses, lengths and the bus, never on data.
//
// A start pulse samples the address and the length in bytes (0 finishes at once); give it only
// when that channel is not busy. Busy is high from the next cycle until the last word is taken
// (read) or acknowledged (write). Streams are little-endian words: a read pads its last word with
// zeros, a write takes ceil(len / 4) words and stores exactly len bytes.
//
// clear_i aborts both channels and zeroes the buffers; both busy flags are high for the next 18
// cycles, in which starts are ignored. A bus error pulses error_o and aborts both channels; the
// busy flags fall in the cycle after the pulse.
module wt_dma #(
  parameter bit HAS_WRITE = 1
) (
  input  logic        clk_i,
  input  logic        rst_i,
  input  logic        clear_i,
  output logic        error_o,

  output logic        dma_cyc_o,
  output logic        dma_stb_o,
  output logic        dma_we_o,
  output logic [29:0] dma_adr_o,
  output logic [31:0] dma_dat_o,
  output logic [3:0]  dma_sel_o,
  output logic [2:0]  dma_cti_o,
  input  logic [31:0] dma_dat_i,
  input  logic        dma_ack_i,
  input  logic        dma_err_i,

  input  logic        read_start_i,
  input  logic [31:0] read_addr_i,
  input  logic [15:0] read_len_i,
  output logic        read_busy_o,
  output logic        read_valid_o,
  input  logic        read_ready_i,
  output logic [31:0] read_data_o,
  output logic        read_last_o,

  input  logic        write_start_i,
  input  logic [31:0] write_addr_i,
  input  logic [15:0] write_len_i,
  output logic        write_busy_o,
  input  logic        write_valid_i,
  output logic        write_ready_o,
  input  logic [31:0] write_data_i
);
  localparam int READ = 0;
  localparam int WRITE = 1;

  logic clearing_q, abort;
  logic launch_q;     // the next cycle opens a burst
  logic burst_end_q;  // the beat on the bus is the last of its burst
  logic step;         // put the next beat on the bus

  assign abort = rst_i || clear_i || clearing_q || error_o;
  assign step = launch_q || (dma_cyc_o && dma_ack_i && !burst_end_q);

  // ---- Bus side of each channel: which word comes next, and whether it is the final one.

  logic [1:0]       start, stepped, wanted;
  logic [1:0]       has_bytes;     // the length being started is not zero
  logic [1:0]       issuing;       // beats remain to be put on the bus
  logic [1:0]       at_last_word;  // next_word has reached the index of the last stream word
  logic [1:0]       final_beat;
  logic [1:0][31:0] start_addr, base;
  logic [1:0][15:0] start_len, last_byte;
  logic [1:0][14:0] next_word;
  logic [1:0][1:0]  end_lane;

  assign start = {HAS_WRITE && write_start_i, read_start_i};
  assign start_addr = {write_addr_i, read_addr_i};
  assign start_len = {write_len_i, read_len_i};
  assign stepped = {step && dma_we_o, step && !dma_we_o};

  for (genvar c = READ; c <= WRITE; c++) begin : g_channel
    logic [16:0] len_less_one;
    logic [31:0] base_q;
    logic [15:0] last_byte_q;
    logic [14:0] next_word_q;
    logic        issuing_q, past_last_word_q;
    logic        spills;  // misalignment makes the buffer one bus word longer than the stream

    assign len_less_one = {1'b0, start_len[c]} - 17'd1;
    assign has_bytes[c] = !len_less_one[16];
    assign {spills, end_lane[c]} = {1'b0, base_q[1:0]} + {1'b0, last_byte_q[1:0]};
    assign final_beat[c] = spills ? past_last_word_q : at_last_word[c];
    assign base[c] = base_q;
    assign last_byte[c] = last_byte_q;
    assign next_word[c] = next_word_q;
    assign issuing[c] = issuing_q;

    always_ff @(posedge clk_i) begin
      if (start[c]) begin
        base_q <= start_addr[c];
        last_byte_q <= len_less_one[15:0];
        next_word_q <= '0;
        past_last_word_q <= 1'b0;
        issuing_q <= has_bytes[c];
      end else if (stepped[c]) begin
        next_word_q <= next_word_q + 15'd1;
        past_last_word_q <= at_last_word[c];
        if (final_beat[c]) issuing_q <= 1'b0;
      end
      if (abort) issuing_q <= 1'b0;
    end
  end

  // ---- Read stream.

  logic [4:0] arrived;  // words in the buffer so far, modulo 32
  logic [4:0] head_q, after_head_q;
  logic       draining_q, reading_bus, head_ready, head_is_last, pop;
  logic [3:0] read_keep;

  assign reading_bus = dma_cyc_o && !dma_we_o;
  assign at_last_word[READ] = next_word[READ][13:0] == last_byte[READ][15:2];
  // A burst fills one half of the buffer, so the stream must have left that half.
  assign wanted[READ] = issuing[READ] && next_word[READ][4:3] != (head_q[4:3] ^ 2'd2);

  // A misaligned stream word also needs the bus word after it, unless there is none.
  assign head_ready = arrived != head_q && (base[READ][1:0] == 2'd0 || arrived != after_head_q
                      || (!issuing[READ] && arrived == next_word[READ][4:0]));
  assign head_is_last = !issuing[READ] && head_q == last_byte[READ][6:2];
  assign pop = draining_q && head_ready && (!read_valid_o || read_ready_i);
  assign read_keep = head_is_last ? 4'b1111 >> ~last_byte[READ][1:0] : 4'b1111;
  assign read_busy_o = draining_q || read_valid_o || clearing_q;

  always_ff @(posedge clk_i) begin
    if (read_ready_i) read_valid_o <= 1'b0;
    if (pop) begin
      read_valid_o <= 1'b1;
      read_last_o <= head_is_last;
      head_q <= after_head_q;
      after_head_q <= after_head_q + 5'd1;
      if (head_is_last) draining_q <= 1'b0;
    end
    if (read_start_i) begin
      head_q <= 5'd0;
      after_head_q <= 5'd1;
      draining_q <= has_bytes[READ];
    end
    if (abort) begin
      draining_q <= 1'b0;
      read_valid_o <= 1'b0;
    end
  end

  wt_dma_buffer u_read_buffer (
    .clk_i,
    .zero_i   (clearing_q),
    .restart_i(clear_i || (read_start_i && !clearing_q)),
    .sample_i (reading_bus),
    .push_i   (reading_bus && dma_ack_i && !dma_err_i),
    .data_i   (dma_dat_i),
    .pushed_o (arrived),
    .load_i   (pop),
    .first_i  (head_q[3:0]),
    .second_i (after_head_q[3:0]),
    .skip_i   ({1'b0, base[READ][1:0]}),
    .keep_i   (read_keep),
    .data_o   (read_data_o)
  );

  // ---- Write stream.

  logic [3:0] write_sel;

  if (HAS_WRITE) begin : g_write
    logic [13:0] taken_q;
    logic [3:0]  previous_word_q, first_sel_q;
    logic [2:0]  backlog_pairs;
    logic [4:0]  unused_pushed;
    logic        accepting_q, take, take_last;

    assign take = write_valid_i && write_ready_o;
    assign take_last = take && taken_q == last_byte[WRITE][15:2];
    assign backlog_pairs = 3'((taken_q[3:0] - next_word[WRITE][3:0]) >> 1);
    assign at_last_word[WRITE] = !accepting_q && next_word[WRITE][4:0] == last_byte[WRITE][6:2];
    // A burst cannot pause, so all its words must be in the buffer.
    assign wanted[WRITE] = issuing[WRITE]
                           && (!accepting_q || taken_q[4:3] != next_word[WRITE][4:3]);
    assign write_sel = first_sel_q & (final_beat[WRITE] ? 4'b1111 >> ~end_lane[WRITE] : 4'b1111);
    assign write_busy_o = issuing[WRITE] || (dma_we_o && (dma_cyc_o || error_o)) || clearing_q;

    always_ff @(posedge clk_i) begin
      // Of 16 places, one holds the previous word and one covers this register's delay.
      write_ready_o <= accepting_q && !take_last && backlog_pairs != 3'd7;
      if (take) taken_q <= taken_q + 14'd1;
      if (take_last) accepting_q <= 1'b0;
      if (stepped[WRITE]) begin
        previous_word_q <= next_word[WRITE][3:0];
        first_sel_q <= 4'b1111;
      end
      if (write_start_i) begin
        taken_q <= '0;
        accepting_q <= has_bytes[WRITE];
        first_sel_q <= 4'b1111 << write_addr_i[1:0];
      end
      if (abort) begin
        accepting_q <= 1'b0;
        write_ready_o <= 1'b0;
      end
    end

    wt_dma_buffer u_write_buffer (
      .clk_i,
      .zero_i   (clearing_q),
      .restart_i(write_start_i && !clearing_q),
      .sample_i (write_ready_o),
      .push_i   (take),
      .data_i   (write_data_i),
      .pushed_o (unused_pushed),
      .load_i   (stepped[WRITE]),
      .first_i  (previous_word_q),
      .second_i (next_word[WRITE][3:0]),
      .skip_i   (3'd4 - {1'b0, base[WRITE][1:0]}),
      .keep_i   (4'b1111),
      .data_o   (dma_dat_o)
    );
  end else begin : g_no_write
    logic unused_write;

    assign unused_write = ^{write_valid_i, write_data_i, last_byte[WRITE], issuing[WRITE]};
    assign at_last_word[WRITE] = 1'b0;
    assign wanted[WRITE] = 1'b0;
    assign write_sel = 4'b1111;
    assign write_busy_o = clearing_q;
    assign write_ready_o = 1'b0;
    assign dma_dat_o = '0;
  end

  // ---- Bus master.

  logic writes_q, unused_end_lanes;

  assign unused_end_lanes = ^end_lane;
  assign dma_we_o = HAS_WRITE && writes_q;
  assign dma_stb_o = dma_cyc_o;
  assign dma_cti_o = {burst_end_q, 1'b1, burst_end_q};

  always_ff @(posedge clk_i) begin
    launch_q <= 1'b0;
    if (!dma_cyc_o && !launch_q && wanted != 2'b00) begin
      launch_q <= 1'b1;
      writes_q <= wanted[WRITE] && !(wanted[READ] && writes_q);
    end
    if (step) begin
      dma_adr_o <= (dma_we_o ? base[WRITE][31:2] : base[READ][31:2])
                   + {15'd0, dma_we_o ? next_word[WRITE] : next_word[READ]};
      dma_sel_o <= dma_we_o ? write_sel : 4'b1111;
      burst_end_q <= dma_we_o ? final_beat[WRITE] || &next_word[WRITE][2:0]
                              : final_beat[READ] || &next_word[READ][2:0];
    end
    if (dma_err_i || (dma_ack_i && burst_end_q)) dma_cyc_o <= 1'b0;
    if (launch_q) dma_cyc_o <= 1'b1;
    error_o <= dma_cyc_o && dma_err_i;
    if (abort) begin
      launch_q <= 1'b0;
      writes_q <= 1'b0;
      dma_cyc_o <= 1'b0;
      error_o <= 1'b0;
    end

    // The read buffer's own count times the sweep of both buffers.
    if (arrived[4]) clearing_q <= 1'b0;
    if (clear_i) clearing_q <= 1'b1;
    if (rst_i) clearing_q <= 1'b0;
  end
endmodule

// The 16-word buffer of one channel, which realigns as it is read. It shares this file so that
// a core needs only the one source.
/* verilator lint_off DECLFILENAME */
module wt_dma_buffer (
  input  logic        clk_i,
  input  logic        zero_i,     // push zeros and zero data_o; 17 cycles of it clear everything
  input  logic        restart_i,  // the next push is word 0
  input  logic        sample_i,   // high with push_i, but known earlier in the cycle
  input  logic        push_i,
  input  logic [31:0] data_i,
  output logic [4:0]  pushed_o,   // words that can be read, modulo 32
  // load_i sets data_o to the four bytes that follow skip_i (0 to 4) bytes of word first_i and
  // run on into word second_i; bytes outside keep_i are zero.
  input  logic        load_i,
  input  logic [3:0]  first_i,
  input  logic [3:0]  second_i,
  input  logic [2:0]  skip_i,
  input  logic [3:0]  keep_i,
  output logic [31:0] data_o
);
  logic        push_q;
  logic [31:0] data_q, lanes, swapped, rotated;

  always_ff @(posedge clk_i) begin
    if (zero_i) data_q <= '0;
    else if (sample_i) data_q <= data_i;
    push_q <= (push_i || zero_i) && !restart_i;
    if (restart_i) pushed_o <= '0;
    else if (push_q) pushed_o <= pushed_o + 5'd1;
  end

  assign swapped = skip_i[1] ? {lanes[15:0], lanes[31:16]} : lanes;
  assign rotated = skip_i[0] ? {swapped[7:0], swapped[31:8]} : swapped;

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    logic [7:0] bytes[16];
    logic [3:0] index;

    assign index = 3'(lane) < skip_i ? second_i : first_i;
    assign lanes[8*lane+:8] = bytes[index];

    always_ff @(posedge clk_i) begin
      if (push_q) bytes[pushed_o[3:0]] <= data_q[8*lane+:8];
      if (zero_i || (load_i && !keep_i[lane])) data_o[8*lane+:8] <= '0;
      else if (load_i) data_o[8*lane+:8] <= rotated[8*lane+:8];
    end
  end
endmodule
/* verilator lint_on DECLFILENAME */
