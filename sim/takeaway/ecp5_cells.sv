// The ECP5 cells that Yosys has no model of, in the modes that Wattle's netlists use.

// Without its registers, cascade or C input.
module MULT18X18D (
    input A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11, A12, A13, A14, A15, A16, A17,
    input B0, B1, B2, B3, B4, B5, B6, B7, B8, B9, B10, B11, B12, B13, B14, B15, B16, B17,
    input C0, C1, C2, C3, C4, C5, C6, C7, C8, C9, C10, C11, C12, C13, C14, C15, C16, C17,
    input SIGNEDA, SIGNEDB, SOURCEA, SOURCEB,
    output P0, P1, P2, P3, P4, P5, P6, P7, P8, P9, P10, P11, P12, P13, P14, P15, P16, P17,
    output P18, P19, P20, P21, P22, P23, P24, P25, P26, P27, P28, P29, P30, P31, P32, P33, P34, P35
);
  `define BITS_18(p) p``17, p``16, p``15, p``14, p``13, p``12, p``11, p``10, p``9, \
      p``8, p``7, p``6, p``5, p``4, p``3, p``2, p``1, p``0
  wire [35:0] a = {{18{SIGNEDA & A17}}, `BITS_18(A)};
  wire [35:0] b = {{18{SIGNEDB & B17}}, `BITS_18(B)};
  assign {P35, P34, P33, P32, P31, P30, P29, P28, P27, P26, P25, P24, P23, P22, P21, P20, P19, P18,
          `BITS_18(P)} = a * b;
endmodule

// Two ports of 9 or 18 bits, or 36 bits written by A and read by B; on one clock, with no output
// register. The test joins the 64 INITVAL parameters into INIT. A read of what the other port is
// writing is undefined on the chip, so here it gives the inverse of the old bits.
module DP16KD #(
    parameter DATA_WIDTH_A = 18, DATA_WIDTH_B = 18,
    parameter REGMODE_A = "NOREG", REGMODE_B = "NOREG",
    parameter WRITEMODE_A = "READBEFOREWRITE", WRITEMODE_B = "READBEFOREWRITE",
    parameter CLKAMUX = "CLKA", CLKBMUX = "CLKB",
    parameter CSDECODE_A = "0b000", CSDECODE_B = "0b000",
    parameter GSR = "DISABLED", RESETMODE = "SYNC", ASYNC_RESET_RELEASE = "SYNC",
    parameter logic [64*320-1:0] INIT = 0
) (
    input `BITS_18(DIA), `BITS_18(DIB),
    input ADA0, ADA1, ADA2, ADA3, ADA4, ADA5, ADA6, ADA7, ADA8, ADA9, ADA10, ADA11, ADA12, ADA13,
    input ADB0, ADB1, ADB2, ADB3, ADB4, ADB5, ADB6, ADB7, ADB8, ADB9, ADB10, ADB11, ADB12, ADB13,
    input CEA, OCEA, CLKA, WEA, RSTA, CSA0, CSA1, CSA2,
    input CEB, OCEB, CLKB, WEB, RSTB, CSB0, CSB1, CSB2,
    output `BITS_18(DOA), `BITS_18(DOB)
);
  localparam int BytesA = DATA_WIDTH_A / 9, BytesB = DATA_WIDTH_B / 9;

  logic [8:0] bytes_q[2048];
  logic [35:0] read_a_q, read_b_q;
  wire [35:0] written = {`BITS_18(DIB), `BITS_18(DIA)};
  wire [10:0] first_a = {ADA13, ADA12, ADA11, ADA10, ADA9, ADA8, ADA7, ADA6, ADA5, ADA4, ADA3}
      & ~11'(BytesA - 1);
  wire [10:0] first_b = {ADB13, ADB12, ADB11, ADB10, ADB9, ADB8, ADB7, ADB6, ADB5, ADB4, ADB3}
      & ~11'(BytesB - 1);
  wire [3:0] writes = {4{CEA && WEA}} & (BytesA == 1 ? 4'b1 : {ADA3, ADA2, ADA1, ADA0});
  assign {`BITS_18(DOB), `BITS_18(DOA)} = BytesB == 4 ? read_b_q : {read_b_q[17:0], read_a_q[17:0]};

  initial begin
    if (BytesA == 0 || BytesB == 0 || REGMODE_A != "NOREG" || REGMODE_B != "NOREG"
        || WRITEMODE_A != "READBEFOREWRITE" || CLKAMUX != "CLKA" || CLKBMUX != "CLKB")
      $fatal(1, "this mode of DP16KD has no model");
    for (int at = 0; at < 2048; at++) bytes_q[at] = INIT[20*(at/2)+9*(at%2)+:9];
  end

  always @(posedge CLKA) begin
    if (WEB || RSTA || RSTB) $fatal(1, "writes by port B and resets have no model");
    for (int lane = 0; lane < BytesA; lane++) begin
      if (CEA) read_a_q[9*lane+:9] <= bytes_q[first_a+lane];
      if (writes[lane]) bytes_q[first_a+lane] <= written[9*lane+:9];
    end
    for (int lane = 0; lane < BytesB; lane++) begin
      automatic int lane_a = first_b + lane - first_a;
      automatic logic collides = lane_a >= 0 && lane_a < BytesA && writes[lane_a];
      if (CEB) read_b_q[9*lane+:9] <= bytes_q[first_b+lane] ^ {9{collides}};
    end
  end
endmodule
