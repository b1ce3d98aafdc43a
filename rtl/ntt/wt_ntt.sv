// The lattice engine: polynomials in RAM, and an arithmetic unit and a mover that work side by side
// on a queue of commands. A write to COMMAND opens a list, writes from 0x40 on append to it while
// it runs, and END closes it. Any error stops the list and wipes the engine before it is reported.
module wt_ntt #(
  parameter bit NARROW = 0,         // four butterflies and 32 input slots, not eight and 64
  parameter int KECCAK_STATES = 2,  // channels of the stream; with 0 the keccak_ ports are idle
  parameter bit DMA_PIPELINED = 0,
  localparam int DmaBytes = DMA_PIPELINED ? 8 : 4
) (
  input  logic                  clk_i,
  input  logic                  rst_i,
  output logic                  irq_o,
  output logic                  clock_request_o,
  output logic [4:0]            events_o,

  input  logic                  wb_cyc_i,
  input  logic                  wb_stb_i,
  input  logic                  wb_we_i,
  input  logic [13:0]           wb_adr_i,
  input  logic [31:0]           wb_dat_i,
  input  logic [3:0]            wb_sel_i,
  output logic [31:0]           wb_dat_o,
  output logic                  wb_ack_o,

  output logic                  dma_cyc_o,
  output logic                  dma_stb_o,
  output logic                  dma_we_o,
  output logic [29:0]           dma_adr_o,
  output logic [8*DmaBytes-1:0] dma_dat_o,
  output logic [DmaBytes-1:0]   dma_sel_o,
  output logic [2:0]            dma_cti_o,
  input  logic [8*DmaBytes-1:0] dma_dat_i,
  input  logic                  dma_ack_i,
  input  logic                  dma_err_i,
  input  logic                  dma_stall_i,

  output logic                  keccak_start_o,
  output logic [1:0]            keccak_mode_o,
  output logic                  keccak_in_channel_o,
  output logic                  keccak_in_valid_o,
  input  logic                  keccak_in_ready_i,
  output logic [63:0]           keccak_in_data_o,
  output logic                  keccak_in_last_o,
  output logic [2:0]            keccak_in_bytes_o,
  output logic                  keccak_out_channel_o,
  input  logic                  keccak_out_valid_i,
  output logic                  keccak_out_ready_o,
  input  logic [127:0]          keccak_out_data_i
);
  localparam int Lanes = NARROW ? 4 : 8;
  localparam int InputSlots = 8 * Lanes;
  localparam int RowBits = 10 - $clog2(Lanes);
  localparam int WorkBits = RowBits + 2;
  localparam int Arith = 0, Mover = 1;
  localparam logic [13:0] FirstQueued = wt_ntt_regs_pkg::REG_END;

  logic [13:0] addr;
  logic [31:0] wdata, rdata;
  logic write, start, wipe, unused_read;
  logic open_q, clear_q, wipe_q, dma_clear_q, done_q, abort, wiping, wiped, ended, marks;
  logic [3:0] error_q, fault;
  logic [1:0] found_q;  // {different, beyond}
  logic [7:0] marks_q;
  logic [9:0] room;
  logic overflow, conflict, beyond, different;
  logic [1:0] bus_error, bad_command, unwritten;
  logic [1:0][31:0] operands;

  wt_core_port #(.ID(wt_ntt_regs_pkg::ID), .OPEN_FROM(32'(FirstQueued))) u_port (
    .clk_i, .rst_i, .irq_o, .clock_request_o,
    .wb_cyc_i, .wb_stb_i, .wb_we_i, .wb_adr_i, .wb_dat_i, .wb_sel_i, .wb_dat_o, .wb_ack_o,
    .addr_o(addr), .wdata_o(wdata), .write_o(write), .start_o(start), .read_o(unused_read),
    .rdata_i(rdata), .wipe_o(wipe), .done_i(done_q && !wipe), .error_i(error_q)
  );

  always_comb begin
    rdata = '0;
    if (addr == wt_ntt_regs_pkg::REG_ROOM) rdata = 32'(room);
    if (addr == wt_ntt_regs_pkg::REG_INPUT_SLOTS) rdata = InputSlots;
    if (addr == wt_ntt_regs_pkg::REG_FLAGS) begin
      rdata[wt_ntt_regs_pkg::FLAGS_BEYOND_LSB] = found_q[0];
      rdata[wt_ntt_regs_pkg::FLAGS_DIFFERENT_LSB] = found_q[1];
      rdata[wt_ntt_regs_pkg::FLAGS_CLOSED_LSB] = !open_q;
      rdata[wt_ntt_regs_pkg::FLAGS_MARKS_LSB+:wt_ntt_regs_pkg::FLAGS_MARKS_BITS] = marks_q;
    end
  end

  assign fault = bus_error != '0 ? wt_ntt_regs_pkg::ERROR_BUS :
                 bad_command != '0 ? wt_ntt_regs_pkg::ERROR_COMMAND :
                 overflow ? wt_ntt_regs_pkg::ERROR_OVERFLOW :
                 conflict ? wt_ntt_regs_pkg::ERROR_CONFLICT :
                 unwritten != '0 ? wt_ntt_regs_pkg::ERROR_WIPED : wt_ntt_regs_pkg::ERROR_NONE;
  assign abort = wipe || (open_q && fault != wt_ntt_regs_pkg::ERROR_NONE);

  // clear_q rises before wipe_q, so that the last writes to RAM land before the zeroing starts.
  always_ff @(posedge clk_i) begin
    if (start) open_q <= 1'b1;
    if (ended || abort) open_q <= 1'b0;
    if (start || abort) error_q <= wipe || start ? '0 : fault;
    clear_q <= abort || (clear_q && !(wiped && wipe_q));  // not by an earlier wipe's end
    wipe_q <= clear_q && !wiped && !abort;
    dma_clear_q <= abort;
    done_q <= ((ended && open_q) || (wiped && wipe_q)) && !abort;

    found_q <= found_q | {different, beyond};
    if (marks && operands[Mover][wt_ntt_regs_pkg::MARK_FORGET_LSB]) found_q <= '0;
    if (marks) marks_q <= marks_q + 8'd1;
    if (start || clear_q) {found_q, marks_q} <= '0;

    if (rst_i) {open_q, clear_q, wipe_q, done_q, error_q} <= {4'b0100, 4'd0};
  end

  logic head_valid, pop, written, move_waiting;
  logic [35:0] head;
  logic [6:0] wipe_index, written_extent;
  logic [1:0] ring, offered, taken, finished, idle, stepped;
  logic [1:0][3:0] codes;

  wt_ntt_queue u_queue (
    .clk_i, .clear_i(!open_q), .push_i(write && addr[13:4] == FirstQueued[13:4]),
    .entry_i({addr[3:0], wdata}), .room_o(room), .overflow_o(overflow), .valid_o(head_valid),
    .pop_i(pop), .head_o(head)
  );

  wt_ntt_dispatch #(.INPUT_SLOTS(InputSlots)) u_dispatch (
    .clk_i, .clear_i(clear_q), .wipe_i(wiping), .wipe_index_i(wipe_index),
    .head_valid_i(head_valid && open_q && !ended), .head_i(head), .pop_o(pop), .ended_o(ended),
    .bad_command_o(bad_command[0]), .conflict_o(conflict), .unwritten_o(unwritten[0]),
    .ring_o(ring), .written_o(written), .written_extent_o(written_extent),
    .offered_o(offered), .move_waiting_o(move_waiting), .taken_i(taken), .finished_i(finished),
    .idle_i(idle), .code_o(codes), .operand_o(operands)
  );

  logic [1:0][1:0] work_read, work_write;
  logic [1:0][WorkBits-1:0] work_read_row, work_write_row;
  logic [1:0][25*Lanes-1:0] work_read_data, work_write_data;
  logic [1:0] input_read;
  logic lend, is_long;
  logic [10:0] input_read_row;
  logic [Lanes-1:0][24:0] input_read_data;
  logic [Lanes-1:0] input_write;
  logic [Lanes/2-1:0][10:0] input_write_row;
  logic [Lanes/2-1:0][24:0] input_write_data;
  logic [4:0] lend_slot;
  logic [RowBits-1:0] lend_row;
  logic [25*Lanes-1:0] lent_data;

  assign is_long = ring != wt_ntt_regs_pkg::RING_MODULUS_Q3329;

  wt_ntt_ram #(.LANES(Lanes)) u_ram (
    .clk_i, .rst_i, .wipe_i(wipe_q), .wiping_o(wiping), .wipe_index_o(wipe_index), .wiped_o(wiped),
    .written_i(written), .written_extent_i(written_extent),
    .work_read_i(work_read), .work_read_row_i(work_read_row), .work_data_o(work_read_data),
    .work_write_i(work_write), .work_write_row_i(work_write_row), .work_data_i(work_write_data),
    .input_read_i(input_read), .input_read_row_i(input_read_row), .input_data_o(input_read_data),
    .input_write_i(input_write), .input_write_high_i(is_long),
    .input_write_row_i(input_write_row), .input_data_i(input_write_data)
  );

  wt_ntt_arith #(.LANES(Lanes)) u_arith (
    .clk_i, .clear_i(clear_q), .ring_i(ring), .offered_i(offered[Arith]), .code_i(codes[Arith]),
    .operand_i(operands[Arith]), .taken_o(taken[Arith]), .finished_o(finished[Arith]),
    .idle_o(idle[Arith]), .stepped_o(stepped[Arith]),
    .lend_i(lend), .lend_slot_i(lend_slot), .lend_row_i(lend_row), .lent_data_o(lent_data),
    .work_read_o(work_read), .work_read_row_o(work_read_row), .work_data_i(work_read_data),
    .work_write_o(work_write), .work_write_row_o(work_write_row), .work_data_o(work_write_data),
    .input_read_o(input_read), .input_read_row_o(input_read_row), .input_data_i(input_read_data)
  );

  logic [31:0] address;
  logic [14:0] bytes;
  logic read_start, read_busy, read_valid, read_ready, unused_read_last;
  logic write_start, write_busy, write_valid, write_ready;
  logic [63:0] read_data, write_data, second_data;
  logic second_start, second_busy, second_valid, second_ready;
  logic [31:0] second_address;
  logic [15:0] second_bytes;

  wt_ntt_mover #(.LANES(Lanes), .KECCAK_STATES(KECCAK_STATES)) u_mover (
    .clk_i, .rst_i, .clear_i(clear_q), .wipe_i(wiping), .wipe_index_i(wipe_index[RowBits-2:0]),
    .ring_i(ring),
    .waiting_i(move_waiting), .offered_i(offered[Mover]), .code_i(codes[Mover]),
    .operand_i(operands[Mover]), .taken_o(taken[Mover]), .finished_o(finished[Mover]),
    .idle_o(idle[Mover]), .marks_o(marks), .bad_command_o(bad_command[1]),
    .unwritten_o(unwritten[1]),
    .beyond_o(beyond), .different_o(different), .stepped_o(stepped[Mover]),
    .lend_o(lend), .lend_slot_o(lend_slot), .lend_row_o(lend_row), .lent_data_i(lent_data),
    .input_write_o(input_write), .input_write_row_o(input_write_row),
    .input_data_o(input_write_data),
    .address_o(address), .bytes_o(bytes), .read_start_o(read_start), .read_busy_i(read_busy),
    .read_valid_i(read_valid), .read_ready_o(read_ready), .read_data_i(read_data),
    .write_start_o(write_start), .write_busy_i(write_busy), .write_valid_o(write_valid),
    .write_ready_i(write_ready), .write_data_o(write_data),
    .second_start_o(second_start), .second_address_o(second_address),
    .second_bytes_o(second_bytes), .second_busy_i(second_busy), .second_valid_o(second_valid),
    .second_ready_i(second_ready), .second_data_o(second_data),
    .keccak_start_o, .keccak_mode_o, .keccak_in_channel_o, .keccak_in_valid_o, .keccak_in_ready_i,
    .keccak_in_data_o, .keccak_in_last_o, .keccak_in_bytes_o, .keccak_out_channel_o,
    .keccak_out_valid_i, .keccak_out_ready_o, .keccak_out_data_i
  );

  logic [1:0] cyc, stb, stall, ack, err;
  logic first_we, second_we;
  logic [29:0] first_adr, second_adr;
  logic [8*DmaBytes-1:0] first_dat, second_dat;
  logic [DmaBytes-1:0] first_sel, second_sel;
  logic [2:0] first_cti, second_cti;
  logic [66:0] unused_second_read;

  wt_ntt_join #(.PIPELINED(DMA_PIPELINED), .BEAT_BITS(34 + 9 * DmaBytes)) u_join (
    .clk_i, .rst_i, .cyc_i(cyc), .stb_i(stb), .stall_o(stall), .ack_o(ack), .err_o(err),
    .beat_i({second_we, second_adr, second_dat, second_sel, second_cti,
             first_we, first_adr, first_dat, first_sel, first_cti}),
    .cyc_o(dma_cyc_o), .stb_o(dma_stb_o), .stall_i(dma_stall_i), .ack_i(dma_ack_i),
    .err_i(dma_err_i), .beat_o({dma_we_o, dma_adr_o, dma_dat_o, dma_sel_o, dma_cti_o})
  );

  wt_dma #(.HAS_WRITE(1), .WORD_BYTES(8), .PIPELINED(DMA_PIPELINED)) u_dma (
    .clk_i, .rst_i, .clear_i(dma_clear_q), .error_o(bus_error[0]),
    .dma_cyc_o(cyc[0]), .dma_stb_o(stb[0]), .dma_we_o(first_we), .dma_adr_o(first_adr),
    .dma_dat_o(first_dat), .dma_sel_o(first_sel), .dma_cti_o(first_cti), .dma_dat_i,
    .dma_ack_i(ack[0]), .dma_err_i(err[0]), .dma_stall_i(stall[0]),
    .read_start_i(read_start), .read_addr_i(address), .read_len_i(16'(bytes)),
    .read_busy_o(read_busy), .read_valid_o(read_valid), .read_ready_i(read_ready),
    .read_data_o(read_data), .read_last_o(unused_read_last),
    .write_start_i(write_start), .write_addr_i(address), .write_len_i(16'(bytes)),
    .write_busy_o(write_busy), .write_valid_i(write_valid), .write_ready_o(write_ready),
    .write_data_i(write_data)
  );

  wt_dma #(.HAS_WRITE(1), .WORD_BYTES(8), .PIPELINED(DMA_PIPELINED)) u_second_dma (
    .clk_i, .rst_i, .clear_i(dma_clear_q), .error_o(bus_error[1]),
    .dma_cyc_o(cyc[1]), .dma_stb_o(stb[1]), .dma_we_o(second_we), .dma_adr_o(second_adr),
    .dma_dat_o(second_dat), .dma_sel_o(second_sel), .dma_cti_o(second_cti),
    .dma_dat_i({DmaBytes{8'b0}}), .dma_ack_i(ack[1]), .dma_err_i(err[1]), .dma_stall_i(stall[1]),
    .read_start_i(1'b0), .read_addr_i(32'b0), .read_len_i(16'b0), .read_ready_i(1'b0),
    .read_busy_o(unused_second_read[66]), .read_valid_o(unused_second_read[65]),
    .read_last_o(unused_second_read[64]), .read_data_o(unused_second_read[63:0]),
    .write_start_i(second_start), .write_addr_i(second_address), .write_len_i(second_bytes),
    .write_busy_o(second_busy), .write_valid_i(second_valid), .write_ready_o(second_ready),
    .write_data_i(second_data)
  );

  // Two narrow steps are one event, so that an event is the same work at either width.
  logic [1:0] halves_q, counted;
  logic is_odd_q, counts_long;

  assign counted = stepped & (NARROW ? halves_q : 2'b11);
  assign counts_long = is_long && (is_odd_q || ring != wt_ntt_regs_pkg::RING_MODULUS_Q12289);

  always_ff @(posedge clk_i) begin
    halves_q <= clear_q ? '0 : halves_q ^ stepped;
    is_odd_q <= !clear_q && is_odd_q != counted[Arith];
    events_o <= {wiping && (!NARROW || wipe_index[0]), counted[Arith] && counts_long,
                 counted[Mover], counted[Arith], open_q || clear_q};
  end
endmodule
