// Field engine: a small processor for modular arithmetic. docs/cores/field.md is its manual.
//
// The CPU writes a routine's operands to BUFFER and its address to COMMAND, and after DONE reads
// the results from BUFFER. Nothing else has a path to the bus: only those buffer words can be read
// that the last routine wrote as its output, and only if it ended well.
//
// A wipe zeroes both memories up to the highest address written since the last one, then runs the
// routine at address 0, which flushes the pipeline with zeros. After it a command is the error
// WIPED until BUFFER's first word is written.
module wt_field #(
  parameter bit NARROW = 1'b0  // 16 multipliers in place of 64, and one copy of the register file
) (
  input  logic        clk_i,
  input  logic        rst_i,
  output logic        irq_o,
  output logic        clock_request_o,
  output logic [4:0]  events_o,
  input  logic        wb_cyc_i,
  input  logic        wb_stb_i,
  input  logic        wb_we_i,
  input  logic [13:0] wb_adr_i,
  input  logic [31:0] wb_dat_i,
  input  logic [3:0]  wb_sel_i,
  output logic [31:0] wb_dat_o,
  output logic        wb_ack_o
);
  localparam int Address = wt_field_pkg::Address;
  localparam int Pc = wt_field_pkg::Pc;
  localparam int IndexBits = $clog2(wt_field_regs_pkg::INDEX_WORDS);

  logic [13:0] addr;
  logic [31:0] wdata, rdata;
  logic [3:0] error;
  logic write, start, read, wipe, done, running, wiping_q, starved_q;

  wt_core_port #(
    .ID(wt_field_regs_pkg::ID),
    .READ_LATENCY(1)
  ) port (
    .clk_i,
    .rst_i,
    .wb_cyc_i,
    .wb_stb_i,
    .wb_we_i,
    .wb_adr_i,
    .wb_dat_i,
    .wb_sel_i,
    .wb_dat_o,
    .wb_ack_o,
    .irq_o,
    .clock_request_o,
    .addr_o (addr),
    .wdata_o(wdata),
    .write_o(write),
    .start_o(start),
    .read_o (read),
    .rdata_i(rdata),
    .wipe_o (wipe),
    .done_i ((done || starved_q) && !wiping_q),
    .error_i(starved_q ? wt_field_regs_pkg::ERROR_WIPED : error)
  );

  // Each window is aligned to its size.
  logic at_index, at_swapped, at_buffer, stores;
  logic [Address-1:0] place;
  assign at_index = addr >> IndexBits == wt_field_regs_pkg::REG_INDEX >> IndexBits;
  assign at_swapped = addr >> Address == wt_field_regs_pkg::REG_SWAPPED >> Address;
  assign at_buffer = addr >> Address == wt_field_regs_pkg::REG_BUFFER >> Address || at_swapped;
  assign place = addr[Address-1:0];
  assign stores = write && at_buffer;

  function automatic logic [31:0] ordered(input logic [31:0] word, input logic swapped);
    ordered = swapped ? {word[7:0], word[15:8], word[23:16], word[31:24]} : word;
  endfunction

  // ---- Wiping

  wt_field_pkg::step_t program_step, step;
  logic has_input_q, flush_q, swept, buffer_write, scanner_write;
  logic [Address-1:0] sweep_q, highest_word_q, highest_slice_q, buffer_addr, scanner_addr;

  assign buffer_write = wiping_q || stores || scanner_write;
  assign buffer_addr = wiping_q ? sweep_q : stores ? place : scanner_addr;
  assign swept = sweep_q >= highest_word_q && sweep_q >= highest_slice_q;

  always_ff @(posedge clk_i) begin
    flush_q <= 1'b0;
    starved_q <= start && !has_input_q;
    if (stores && place == '0) has_input_q <= 1'b1;
    if (program_step.adder.x != wt_field_pkg::XNone && program_step.result > highest_word_q) begin
      highest_word_q <= program_step.result;
    end
    if (buffer_write && buffer_addr > highest_slice_q) highest_slice_q <= buffer_addr;
    if (wiping_q) begin
      has_input_q <= 1'b0;
      sweep_q <= sweep_q + 1'b1;
      // The first cycle of a wipe may still learn of a step.
      if (swept && sweep_q != '0 && !wipe) begin
        {wiping_q, flush_q} <= 2'b01;
        {highest_word_q, highest_slice_q} <= '0;
      end
    end
    if (wipe || rst_i) {wiping_q, flush_q, starved_q, sweep_q} <= {3'b100, Address'(0)};
    if (rst_i) {highest_word_q, highest_slice_q} <= '1;
  end

  // The last step of an abandoned routine gives way.
  always_comb begin
    step = program_step;
    if (wiping_q) begin
      step.adder = '0;
      step.adder.x = wt_field_pkg::XZero;
      step.skip = '0;
      step.result = sweep_q;
    end
  end

  // ---- The bus's view of the buffer

  logic [31:0] buffer_data, scanner_data;
  logic [Address-1:0] shown;
  logic loads, loaded_q;

  assign loads = read && at_buffer && place < shown && !running;
  assign rdata = loaded_q ? ordered(buffer_data, at_swapped) : '0;

  always_ff @(posedge clk_i) loaded_q <= loads && !wipe && !wiping_q;

  wt_field_pkg::transfer_t transfer;
  logic [wt_field_pkg::PlainWord-1:0] fetched;
  logic [wt_field_pkg::Word-1:0] sum;
  logic [1:0] bit_kind;
  logic tick, reads_a_next, bit_valid, scalar_bit, scanned, negative, zero, p224_q;
  logic issue, multiplying, adding;

  always_ff @(posedge clk_i) begin
    if (transfer.valid && transfer.kind == wt_field_pkg::TransferPrime) p224_q <= transfer.value[0];
    if (wiping_q) p224_q <= 1'b0;
  end

  wt_field_sequencer u_sequencer (
    .clk_i,
    .tick_i            (tick),
    .stop_i            (wiping_q || rst_i),
    .start_i           ((start && has_input_q) || flush_q),
    .entry_i           (flush_q ? '0 : wdata[wt_field_regs_pkg::COMMAND_ENTRY_LSB+:Pc]),
    .misnamed_i        (start && wdata >> wt_field_regs_pkg::COMMAND_ENTRY_BITS != '0),
    .index_write_i     (write && at_index),
    .index_number_i    (addr[IndexBits-1:0]),
    .index_value_i     (wdata[wt_field_pkg::Index-1:0]),
    .point_i           (write && addr == wt_field_regs_pkg::REG_OPERANDS),
    .pointers_i        ({wdata[wt_field_regs_pkg::OPERANDS_B_LSB+:Address],
                         wdata[wt_field_regs_pkg::OPERANDS_A_LSB+:Address],
                         wdata[wt_field_regs_pkg::OPERANDS_RESULT_LSB+:Address]}),
    .bit_valid_i       (bit_valid),
    .bit_kind_i        (bit_kind),
    .bit_i             (scalar_bit),
    .scanned_i         (scanned),
    .scanned_negative_i(negative),
    .zero_i            (zero),
    .step_o            (program_step),
    .transfer_o        (transfer),
    .reads_a_next_o    (reads_a_next),
    .running_o         (running),
    .issue_o           (issue),
    .done_o            (done),
    .error_o           (error)
  );

  // The flush's read of word 0 clears the memory's output.
  wt_field_buffer u_buffer (
    .clk_i,
    .tick_i      (tick),
    .clear_i     (wiping_q),
    .restart_i   (start),
    .write_i     (buffer_write),
    .write_addr_i(buffer_addr),
    .write_data_i(wiping_q ? '0 : stores ? ordered(wdata, at_swapped) : scanner_data),
    .load_i      (loads || flush_q),
    .load_addr_i (flush_q ? '0 : place),
    .data_o      (buffer_data),
    .transfer_i  (transfer),
    .fetched_o   (fetched),
    .bit_valid_o (bit_valid),
    .bit_kind_o  (bit_kind),
    .bit_o       (scalar_bit)
  );

  wt_field_scanner u_scanner (
    .clk_i,
    .tick_i      (tick),
    .clear_i     (wipe || wiping_q),
    .hide_i      (start || stores || error != '0),
    .transfer_i  (transfer),
    .sum_i       (sum),
    .scanned_o   (scanned),
    .negative_o  (negative),
    .zero_o      (zero),
    .write_o     (scanner_write),
    .write_addr_o(scanner_addr),
    .write_data_o(scanner_data),
    .shown_o     (shown)
  );

  wt_field_datapath #(
    .NARROW(NARROW)
  ) u_datapath (
    .clk_i,
    .rst_i,
    .wiping_i      (wipe || wiping_q),
    .tick_o        (tick),
    .step_i        (step),
    .reads_a_next_i(reads_a_next),
    .p224_i        (p224_q),
    .fetched_i     (fetched),
    .sum_o         (sum),
    .multiplying_o (multiplying),
    .adding_o      (adding)
  );

  // ---- Events

  // The driver says that a modulus is short. To look at the operands would show them to the meter.
  logic short_q;

  always_ff @(posedge clk_i) begin
    if (write && addr == wt_field_regs_pkg::REG_MODULUS) begin
      short_q <= wdata[wt_field_regs_pkg::MODULUS_SHORT_LSB];
    end
    if (wiping_q) short_q <= 1'b0;
    events_o <= {multiplying && short_q, issue, adding, multiplying && !short_q,
                 running || wiping_q || flush_q};
    if (rst_i) events_o <= '0;
  end
endmodule
