// The polynomials, in rows of LANES coefficients; reads answer in the next cycle.
//
// The 32 work slots belong to the arithmetic unit. They lie in two banks, so that it can read and
// write two rows a cycle. Input slots are written by the mover alone and read by the arithmetic
// alone, so they need no arbitration. Each of their lanes is a memory of its own, which lets the
// mover write LANES / 2 neighbours from any index on.
//
// While wipe_i is high both kinds are written, row by row, as far as anything was since the last
// wipe, and row 0 is read once. The units give zeros meanwhile. It takes 128 cycles or more.
//
// Enables are {high, low}: modulo 3329 most steps need only the low bits of each coefficient. An
// input is split where the FPGA's blocks are.
module wt_ntt_ram #(
  parameter int LANES = 8,
  localparam int WorkBits = 12 - $clog2(LANES),
  localparam int Columns = LANES / 2
) (
  input  logic                         clk_i,
  input  logic                         rst_i,
  input  logic                         wipe_i,
  output logic                         wiping_o,
  output logic [6:0]                   wipe_index_o,
  output logic                         wiped_o,  // a pulse
  input  logic                         written_i,
  input  logic [6:0]                   written_extent_i,

  input  logic [1:0][1:0]              work_read_i,
  input  logic [1:0][WorkBits-1:0]     work_read_row_i,
  output logic [1:0][25*LANES-1:0]     work_data_o,
  input  logic [1:0][1:0]              work_write_i,
  input  logic [1:0][WorkBits-1:0]     work_write_row_i,
  input  logic [1:0][25*LANES-1:0]     work_data_i,

  input  logic [1:0]                   input_read_i,
  input  logic [10:0]                  input_read_row_i,
  output logic [LANES-1:0][24:0]       input_data_o,
  input  logic [LANES-1:0]             input_write_i,
  input  logic                         input_write_high_i,
  input  logic [Columns-1:0][10:0]     input_write_row_i,
  input  logic [Columns-1:0][24:0]     input_data_i
);
  localparam int HalfSlotBits = 7 - $clog2(LANES);
  localparam int ExtentBits = 11 - HalfSlotBits;
  localparam logic [ExtentBits-1:0] LeastExtent = ExtentBits'(127 >> HalfSlotBits);

  logic [10:0] wipe_row_q;
  logic [ExtentBits-1:0] extent_q;
  logic last_row, rereads_q;

  assign last_row = wiping_o && wipe_row_q == {extent_q, {HalfSlotBits{1'b1}}};
  assign wipe_index_o = wipe_row_q[6:0];

  always_ff @(posedge clk_i) begin
    if (written_i && written_extent_i > 7'(extent_q)) extent_q <= written_extent_i[ExtentBits-1:0] |
        {ExtentBits{written_extent_i >> ExtentBits != '0}};
    wiping_o <= wipe_i && !wiped_o && !last_row;
    wipe_row_q <= wiping_o ? wipe_row_q + 11'd1 : '0;
    wiped_o <= last_row;
    rereads_q <= wiping_o && wipe_row_q == 11'd1;
    if (wiped_o) extent_q <= LeastExtent;
    if (rst_i) {extent_q, wiping_o, wiped_o} <= {{ExtentBits{1'b1}}, 2'b00};
  end

  for (genvar part = 0; part < 2; part++) begin : g_part
    localparam int WorkLsb = 12 * part, WorkWidth = part == 0 ? 12 : 13;
    localparam int InputLsb = 18 * part, InputWidth = part == 0 ? 18 : 7;
    // Icarus takes an outer genvar that is an operand in a port's expression for an implicit wire.
    localparam bit IsLow = part == 0;

    for (genvar bank = 0; bank < 2; bank++) begin : g_bank
      logic [WorkWidth*LANES-1:0] written, read;

      for (genvar lane = 0; lane < LANES; lane++) begin : g_cell
        assign written[WorkWidth*lane+:WorkWidth] = work_data_i[bank][25*lane+WorkLsb+:WorkWidth];
        assign work_data_o[bank][25*lane+WorkLsb+:WorkWidth] = read[WorkWidth*lane+:WorkWidth];
      end

      wt_memory #(.WORDS(1 << WorkBits), .WIDTH(WorkWidth * LANES)) u_rows (
        .clk_i,
        .write_i(work_write_i[bank][part] || wiping_o),
        .write_addr_i(wiping_o ? wipe_row_q[WorkBits-1:0] : work_write_row_i[bank]),
        .write_data_i(written),
        .read_i(work_read_i[bank][part] || rereads_q),
        .read_addr_i(work_read_row_i[bank]),
        .read_data_o(read)
      );
    end

    for (genvar lane = 0; lane < LANES; lane++) begin : g_lane
      wt_memory #(.WORDS(2048), .WIDTH(InputWidth)) u_rows (
        .clk_i,
        .write_i((input_write_i[lane] && (IsLow || input_write_high_i)) || wiping_o),
        .write_addr_i(wiping_o ? wipe_row_q : input_write_row_i[lane%Columns]),
        .write_data_i(input_data_i[lane%Columns][InputLsb+:InputWidth]),
        .read_i(input_read_i[part] || rereads_q),
        .read_addr_i(input_read_row_i),
        .read_data_o(input_data_o[lane][InputLsb+:InputWidth])
      );
    end
  end
endmodule
