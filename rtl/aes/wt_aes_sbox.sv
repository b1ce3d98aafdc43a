// Two S-box look-ups in one block RAM. Entries follow one cycle after enable_i and then hold.
//
// An entry is two bytes, {far, near}: `near` stays in its row and `far` is added two rows away.
//   TABLE_ZERO         {0, 0}
//   TABLE_FORWARD      {0, S(x)}
//   TABLE_INVERSE      {0, y}        where y = S^-1(x)
//   TABLE_INVERSE_MIX  {4y, 5y}
// InvMixColumns is MixColumns after a multiplication by 04 x^2 + 05, so with the last table one
// MixColumns circuit serves both directions.
module wt_aes_sbox (
    input  logic        clk_i,
    input  logic        enable_i,
    input  logic [ 1:0] table_i,
    input  logic [15:0] bytes_i,
    output logic [15:0] near_o,
    output logic [15:0] far_o
);

  function automatic logic [7:0] affine(input logic [7:0] a);
    affine = a ^ {a[6:0], a[7]} ^ {a[5:0], a[7:6]} ^ {a[4:0], a[7:5]} ^ {a[3:0], a[7:4]} ^ 8'h63;
  endfunction

  // 03 generates the field, and the inverse of 03^n is 03^(255 - n).
  function automatic logic [2047:0] substitution(input logic inverse);
    logic [2047:0] powers;
    logic [7:0] x;
    logic [7:0] y;
    powers = 2048'd1;
    for (int n = 1; n < 256; n++) begin
      x = powers[8*(n-1)+:8];
      powers[8*n+:8] = x ^ wt_aes_pkg::xtime(x);
    end
    substitution = inverse ? 2048'd0 : 2048'h63;
    for (int n = 0; n < 255; n++) begin
      x = powers[8*n+:8];
      y = affine(powers[8*(255-n)+:8]);
      if (inverse) substitution[8*y+:8] = x;
      else substitution[8*x+:8] = y;
    end
  endfunction

  function automatic logic [15:0] mix_entry(input logic [7:0] y);
    logic [7:0] quadruple;
    quadruple = wt_aes_pkg::xtime(wt_aes_pkg::xtime(y));
    mix_entry = {quadruple, quadruple ^ y};
  endfunction

  localparam logic [2047:0] FORWARD = substitution(1'b0);
  localparam logic [2047:0] INVERSE = substitution(1'b1);

  (* rom_style = "block" *) logic [15:0] entries[1024];

  initial begin
    for (int x = 0; x < 256; x++) begin
      entries[256*wt_aes_pkg::TABLE_ZERO+x] = 16'd0;
      entries[256*wt_aes_pkg::TABLE_FORWARD+x] = {8'd0, FORWARD[8*x+:8]};
      entries[256*wt_aes_pkg::TABLE_INVERSE+x] = {8'd0, INVERSE[8*x+:8]};
      entries[256*wt_aes_pkg::TABLE_INVERSE_MIX+x] = mix_entry(INVERSE[8*x+:8]);
    end
  end

  logic [15:0] first_q;
  logic [15:0] second_q;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      first_q  <= entries[{table_i, bytes_i[7:0]}];
      second_q <= entries[{table_i, bytes_i[15:8]}];
    end
  end

  assign near_o = {second_q[7:0], first_q[7:0]};
  assign far_o  = {second_q[15:8], first_q[15:8]};

endmodule
