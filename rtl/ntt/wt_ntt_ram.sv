// Polynomial RAM: 64 slots of 256 coefficients, as four banks of pairs.
//
// Four read ports answer three cycles after a request. Ports 0 to 2 belong to the arithmetic
// unit, which never asks one bank for two rows; port 3, the mover's, is served when its bank is
// free. Likewise the arithmetic unit writes up to two pairs a cycle, one to an even and one to an
// odd bank, and the mover one coefficient when its bank is free.
//
// While wipe_i is high every bank is zeroed, row by row, as far as anything was written since
// the last wipe, and zeros flow out of the read ports. That takes at least 128 cycles.
`default_nettype none

module wt_ntt_ram (
    input  wire logic clk_i,
    input  wire logic rst_i,
    input  wire logic wipe_i,
    output logic      wiped_o,  // pulse

    input  wire logic [3:0]       read_i,
    input  wire logic [3:0][12:0] read_place_i,
    output logic                  mover_read_ready_o,
    output logic      [3:0][49:0] read_data_o,

    input wire logic [3:0]       write_i,       // by bank
    input wire logic [1:0][10:0] write_row_i,   // by the bank's low bit
    input wire logic [1:0][49:0] write_data_i,

    input  wire logic        mover_write_i,
    output logic             mover_write_ready_o,
    input  wire logic [12:0] mover_place_i,
    input  wire logic        mover_odd_i,
    input  wire logic [24:0] mover_data_i          // zero during a wipe
);

  logic [3:0][49:0] bank_data;
  logic [3:0][1:0] asked_q, answering_q;
  logic [3:0] bank_taken;
  logic [10:0] wipe_row_q;
  logic [3:0] last_group_q;  // highest group of four slots written
  logic [3:0] arith_group_q, mover_group_q;
  logic zeroing_q;

  assign mover_read_ready_o  = !bank_taken[read_place_i[3][12:11]];
  assign mover_write_ready_o = !write_i[mover_place_i[12:11]];

  wire [10:0] shared_row = zeroing_q ? wipe_row_q : mover_place_i[10:0];

  for (genvar bank = 0; bank < 4; bank++) begin : g_bank
    logic [ 3:0] wants;
    logic [10:0] read_row_q;
    logic        read_q;

    for (genvar port = 0; port < 4; port++) begin : g_port
      assign wants[port] = read_i[port] && read_place_i[port][12:11] == 2'(bank);
    end
    assign bank_taken[bank] = wants[2:0] != '0;

    wire [1:0] winner = wants[0] ? 2'd0 : wants[1] ? 2'd1 : wants[2] ? 2'd2 : 2'd3;

    always_ff @(posedge clk_i) begin
      read_q <= wants != '0 || zeroing_q;
      read_row_q <= zeroing_q ? '0 : read_place_i[winner][10:0];
    end

    wire [10:0] write_row = write_i[bank] ? write_row_i[bank%2] : shared_row;
    wire mover_writes = mover_write_i && mover_place_i[12:11] == 2'(bank);

    for (genvar half = 0; half < 2; half++) begin : g_half
      (* no_rw_check *) logic [24:0] cells[2048];
      logic [24:0] data_q;

      always_ff @(posedge clk_i) begin
        if (write_i[bank] || zeroing_q || (mover_writes && mover_odd_i == 1'(half))) begin
          cells[write_row] <= write_i[bank] ? write_data_i[bank%2][25*half+:25] : mover_data_i;
        end
        if (read_q) data_q <= cells[read_row_q];
      end
      assign bank_data[bank][25*half+:25] = data_q;
    end
  end

  for (genvar port = 0; port < 4; port++) begin : g_answer
    always_ff @(posedge clk_i) begin
      asked_q[port] <= read_place_i[port][12:11];
      answering_q[port] <= asked_q[port];
      read_data_o[port] <= bank_data[answering_q[port]];
    end
  end

  wire last_row = wipe_row_q == {last_group_q, 7'h7F};

  always_ff @(posedge clk_i) begin
    arith_group_q <= write_i[0] || write_i[2] ? write_row_i[0][10:7] :
                     write_i[1] || write_i[3] ? write_row_i[1][10:7] : '0;
    mover_group_q <= mover_write_i ? mover_place_i[10:7] : '0;
    if (arith_group_q > last_group_q || mover_group_q > last_group_q) begin
      last_group_q <= arith_group_q > mover_group_q ? arith_group_q : mover_group_q;
    end

    zeroing_q <= wipe_i && !wiped_o && !(zeroing_q && last_row);
    wipe_row_q <= zeroing_q ? wipe_row_q + 1'b1 : '0;
    wiped_o <= zeroing_q && last_row;
    if (wiped_o) last_group_q <= '0;

    if (rst_i) begin
      last_group_q <= '1;
      zeroing_q <= 1'b0;
      wiped_o <= 1'b0;
    end
  end

endmodule

`default_nettype wire
