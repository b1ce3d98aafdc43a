// The second stream to memory, which FORMAT.SECOND turns on. It packs the low bits of the values
// that are placed in an input slot, or of those that the first stream packs. Each polynomial is one
// transfer, and lies right after the one before.
module wt_ntt_second #(
  parameter int COLUMNS = 4
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  logic [2:0]               mode_i,  // constant while busy_o
  input  logic                     points_i,
  input  logic [31:0]              address_i,
  output logic                     busy_o,  // from the cycle after a value comes
  output logic                     ready_o,

  input  logic [COLUMNS-1:0]       placed_i,  // these columns are new, and hold until ready_o
  input  logic [COLUMNS-1:0][24:0] placed_values_i,
  input  logic                     packed_i,  // a step passes there, if ready_o
  input  logic [COLUMNS-1:0][24:0] packed_values_i,

  output logic                     write_start_o,
  output logic [31:0]              write_address_o,
  output logic [15:0]              write_bytes_o,
  input  logic                     write_busy_i,
  output logic                     write_valid_o,
  input  logic                     write_ready_i,
  output logic [63:0]              write_data_o
);
  localparam int Last = COLUMNS - 1;

  logic [COLUMNS-1:0][24:0] values;
  logic [COLUMNS-1:0] arrived, waiting_q, held_q;
  logic [4:0] width;
  logic enabled, beside_packer, splits, pack_ready, pack_empty, unused_bits;

  assign enabled = mode_i != wt_ntt_regs_pkg::FORMAT_SECOND_NONE;
  assign splits = mode_i == wt_ntt_regs_pkg::FORMAT_SECOND_SPLIT_13;
  assign beside_packer = mode_i >= wt_ntt_regs_pkg::FORMAT_SECOND_LOW_12;
  assign width = beside_packer ? 5'd12 + 5'(splits) :
                 mode_i == wt_ntt_regs_pkg::FORMAT_SECOND_LOW_3 ? 5'd3 : 5'd4;
  assign write_bytes_o = {6'b0, width, 5'b0};
  assign unused_bits = ^{placed_values_i, packed_values_i};

  // Sampling fills the columns in turn, some in a cycle. The last one completes a step, and a
  // column that is written while it holds a value belongs to the next step.
  assign arrived = enabled ? placed_i | waiting_q : '0;
  assign ready_o = pack_ready || !(beside_packer || arrived[Last]);

  for (genvar column = 0; column < COLUMNS; column++) begin : g_column
    logic [12:0] bits;
    logic [3:0] low_q, low;

    assign bits = packed_values_i[column][12:0] ^ {13{splits}};
    assign low = held_q[column] ? low_q : placed_values_i[column][3:0];
    assign values[column] = {12'b0, bits[12:4], beside_packer ? bits[3:0] : low};

    always_ff @(posedge clk_i) begin
      if (clear_i || (arrived[column] && ready_o)) low_q <= placed_values_i[column][3:0];
    end
  end

  wt_ntt_pack #(.COLUMNS(COLUMNS), .WIDTHS(32'b11_0000_0001_1000), .MAX_WIDTH(13)) u_pack (
    .clk_i, .clear_i, .enable_i(enabled), .width_i(width),
    .valid_i(beside_packer ? packed_i : arrived[Last]), .ready_o(pack_ready), .values_i(values),
    .valid_o(write_valid_o), .ready_i(write_ready_i), .word_o(write_data_o), .empty_o(pack_empty)
  );

  always_ff @(posedge clk_i) begin
    waiting_q <= ready_o ? '0 : arrived;
    if (ready_o) held_q <= arrived[Last] ? held_q & arrived : held_q | arrived;

    write_start_o <= !pack_empty && !write_busy_i && !write_start_o;
    if (write_start_o) write_address_o <= write_address_o + 32'(write_bytes_o);
    if (points_i) write_address_o <= address_i;
    busy_o <= arrived != '0 || !pack_empty || write_busy_i;
    if (clear_i) {waiting_q, held_q, write_start_o, write_address_o, busy_o} <= '0;
  end
endmodule
