// The SoC's block RAM as a Wishbone slave. It spans the whole die, so both its inputs and its
// output are registered: a read is answered after three cycles, a write after one, and an
// incrementing burst then moves a word a cycle. The first ROM_WORDS words cannot be written.
// A master must hold stb throughout a burst, as the CPU and wt_dma do.
// The contents start as wt_ram.hex in the working directory.
module wt_ram #(
    parameter int WORDS = 1024,
    parameter int ROM_WORDS = 256
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [29:0] wb_adr_i,
    input  logic [31:0] wb_dat_i,
    input  logic [ 3:0] wb_sel_i,
    input  logic [ 2:0] wb_cti_i,
    output logic [31:0] wb_dat_o,
    output logic        wb_ack_o,
    output logic        read_o,    // one pulse for each access to the array
    output logic        write_o
);
  localparam int AddrBits = $clog2(WORDS);
  localparam logic [2:0] IncrementingBurst = 3'b010;

  // A word read while it is written is never delivered, so the array needs no bypass.
  (* no_rw_check *) logic [31:0] words_q[WORDS];
  initial $readmemh("wt_ram.hex", words_q);

  logic [AddrBits-1:0] addr_q;
  logic [31:0] wdata_q, array_q;
  /* verilator lint_off PROCASSINIT */
  logic [3:0] lanes_q = '0;  // from power-up, since a write before the first reset would stay
  /* verilator lint_on PROCASSINIT */
  logic reading_q, fetched_q;

  logic request, burst, finished, store;
  assign request = wb_cyc_i && wb_stb_i;
  assign burst = wb_cti_i == IncrementingBurst;
  assign finished = !request || (wb_ack_o && !burst);
  assign store = request && wb_we_i && wb_ack_o;

  logic unused_adr;
  assign unused_adr = ^wb_adr_i[29:AddrBits];

  always_ff @(posedge clk_i) begin
    addr_q <= reading_q ? addr_q + 1'b1 : wb_adr_i[AddrBits-1:0];
    wdata_q <= wb_dat_i;
    lanes_q <= store && wb_adr_i[AddrBits-1:0] >= AddrBits'(ROM_WORDS) ? wb_sel_i : 4'b0;
    write_o <= store;
    read_o <= !finished && !wb_we_i && (!reading_q || burst);

    reading_q <= !finished && !wb_we_i;
    fetched_q <= !finished && reading_q;
    wb_ack_o <= !finished && (wb_we_i || fetched_q);
    wb_dat_o <= array_q;

    if (rst_i) begin
      lanes_q <= '0;
      reading_q <= 1'b0;
      fetched_q <= 1'b0;
      wb_ack_o <= 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    for (int lane = 0; lane < 4; lane++) begin
      if (lanes_q[lane]) words_q[addr_q][8*lane+:8] <= wdata_q[8*lane+:8];
    end
    if (read_o) array_q <= words_q[addr_q];
  end
endmodule
