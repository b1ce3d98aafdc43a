// Adds two words and moves each limb's carry one limb up. Every word that is stored passes here.
//
// Takes its operands when op_i.x is not X_NONE, every cycle if need be; in the next cycle
// write_o is high and sum_o is the result. The carry out of the top limb can be kept for a later
// addition, which is how numbers of several words are added.
`default_nettype none

module wt_field_adder (
  input  wire                                 clk_i,
  input  wire                                 tick_i,
  input  wire wt_field_pkg::adder_op_t        op_i,
  input  wire  [wt_field_pkg::WORD-1:0]       a_i,
  input  wire  [wt_field_pkg::WORD-1:0]       b_i,
  input  wire  [wt_field_pkg::LIMB-1:0]       constant_i,
  input  wire  [wt_field_pkg::ENTRY-1:0]      entry_i,
  input  wire  [wt_field_pkg::PLAIN_WORD-1:0] input_i,
  input  wire  [wt_field_pkg::RAW_WORD-1:0]   low_i,
  input  wire  [wt_field_pkg::RAW_WORD-1:0]   top_i,
  input  wire  [wt_field_pkg::RAW_WORD-1:0]   high_i,
  output logic                                write_o,
  output logic [wt_field_pkg::WORD-1:0]       sum_o,
  output logic                                negative_o,  // sign of the kept carry
  output logic [wt_field_pkg::PLAIN_WORD-1:0] operand_o    // the latest x, without spare bits
);
  localparam int RADIX = wt_field_pkg::RADIX;
  localparam int LIMB = wt_field_pkg::LIMB;
  localparam int LIMBS = wt_field_pkg::LIMBS;
  localparam int RAW = wt_field_pkg::RAW_LIMB;
  localparam int WIDE = 26;  // a raw limb times 20
  localparam int CARRY = WIDE - RADIX;
  localparam int FOLD_AT = 15;  // 2^255 is the weight of limb 15
  localparam int EXCESS = 6;  // limb 30 of a product of numbers below 5 * 2^255

  logic subtract_q;
  logic round_q;
  logic carry_in_q;
  logic carry_out_q;
  logic [CARRY-1:0] wrap_q;  // multiples of 2^255 that a fold took out of limb 14
  logic [CARRY:0] carry_q;

  wire enable = tick_i && op_i.x != wt_field_pkg::X_NONE;
  wire fold = op_i.x == wt_field_pkg::X_FOLD;

  function automatic logic [WIDE-1:0] widen(input logic [RAW-1:0] limb);
    widen = {{(WIDE - RAW) {limb[RAW-1]}}, limb};
  endfunction

  function automatic logic [WIDE-1:0] times_18(input logic [RAW-1:0] limb);
    times_18 = (widen(limb) + (widen(limb) << 3)) << 1;
  endfunction

  // 2^510 = 19^2 modulo 2^255 - 19, and 361 = 256 + 128 - 32 + 8 + 1.
  function automatic logic [RAW:0] times_361(input logic [EXCESS-1:0] excess);
    logic [14:0] value;
    value = {{(15 - EXCESS) {excess[EXCESS-1]}}, excess};
    value = (value << 8) + (value << 7) - (value << 5) + (value << 3) + value;
    times_361 = {{(RAW - 14) {value[14]}}, value};
  endfunction

  function automatic logic [WIDE-1:0] last_folded(input logic [RAW-1:0] low,
                                                  input logic [RAW-1:0] upper);
    last_folded = widen(low) + widen(upper) + times_18(upper) + (WIDE'(1) << (RADIX - 1));
  endfunction

  // A fold adds 19 times limb k + 15 to limb k: once through x and 18 times through y. Limb 14 is
  // summed and cut a stage early, so that its carry has time to wrap around to limb 0.
  wire [WIDE-1:0] last = last_folded(low_i[(FOLD_AT-1)*RAW+:RAW], top_i[(FOLD_AT-2)*RAW+:RAW]);

  always_ff @(posedge clk_i) begin
    if (tick_i) write_o <= enable;
    if (enable) begin
      subtract_q <= op_i.y == wt_field_pkg::Y_MINUS_B;
      round_q <= !op_i.floor;
      carry_in_q <= op_i.carry_in;
      carry_out_q <= op_i.carry_out;
      wrap_q <= fold ? last[WIDE-1:RADIX] : '0;
    end
  end

  for (genvar k = 0; k < LIMBS; k++) begin : g_limb
    logic [RAW:0] x_q;
    logic [WIDE-1:0] y_q;
    logic [RAW:0] x_folded;
    logic [WIDE-1:0] y_folded;

    wire [LIMB-1:0] a = a_i[k*LIMB+:LIMB];
    wire [LIMB-1:0] b = b_i[k*LIMB+:LIMB];
    wire [RAW-1:0] low = low_i[k*RAW+:RAW];
    wire [RAW-1:0] high = high_i[k*RAW+:RAW];

    if (k == 0) begin : g_first
      wire [RAW-1:0] upper = low_i[FOLD_AT*RAW+:RAW];
      wire [RAW:0] pair = {low[RAW-1], low} + {upper[RAW-1], upper};
      assign x_folded = pair + times_361(top_i[(FOLD_AT-1)*RAW+:EXCESS]);
      assign y_folded = times_18(upper);
    end else if (k < FOLD_AT - 1) begin : g_middle
      wire [RAW-1:0] upper = top_i[(k-1)*RAW+:RAW];
      assign x_folded = {low[RAW-1], low} + {upper[RAW-1], upper};
      assign y_folded = times_18(upper);
    end else if (k == FOLD_AT - 1) begin : g_last
      assign x_folded = {{(RAW - RADIX + 2) {!last[RADIX-1]}}, last[RADIX-2:0]};
      assign y_folded = '0;
    end else begin : g_beyond
      assign x_folded = '0;
      assign y_folded = '0;
    end

    always_ff @(posedge clk_i) begin
      if (enable) begin
        case (op_i.x[1:0])
          wt_field_pkg::X_A[1:0]: x_q <= {{(RAW + 1 - LIMB) {a[LIMB-1]}}, a};
          wt_field_pkg::X_HIGH[1:0]: x_q <= {high[RAW-1], high};
          wt_field_pkg::X_LOW[1:0]: x_q <= {low[RAW-1], low};
          default: x_q <= x_folded;
        endcase
        case (op_i.y[1:0])
          wt_field_pkg::Y_B[1:0]: y_q <= {{(WIDE - LIMB) {b[LIMB-1]}}, b};
          wt_field_pkg::Y_MINUS_B[1:0]: y_q <= ~{{(WIDE - LIMB) {b[LIMB-1]}}, b};
          wt_field_pkg::Y_INPUT[1:0]: y_q <= WIDE'(input_i[k*RADIX+:RADIX]);
          default: y_q <= y_folded;
        endcase
        if (!op_i.x[2]) x_q <= '0;
        if (!op_i.y[2]) y_q <= '0;
        if (k == 0 && op_i.y == wt_field_pkg::Y_CONSTANT) begin
          y_q <= {{(WIDE - LIMB) {constant_i[LIMB-1]}}, constant_i};
        end
        if (op_i.y == wt_field_pkg::Y_ENTRY) begin
          if (k == LIMBS - 2) y_q <= WIDE'(entry_i[0+:RADIX]);
          if (k == LIMBS - 1) y_q <= {{(WIDE - LIMB) {entry_i[RADIX+LIMB-1]}}, entry_i[RADIX+:LIMB]};
        end
      end
    end

    // Balanced limbs round to nearest: the remainder is signed and its sign bit joins the carry.
    wire [WIDE-1:0] total = {{(WIDE - RAW - 1) {x_q[RAW]}}, x_q} + y_q + WIDE'(subtract_q);
    wire rounds_up = round_q && total[RADIX-1];
    wire [CARRY-1:0] carry = total[WIDE-1:RADIX];
    // Without carry_out the top limb keeps its spare bit.
    wire spare = k == LIMBS - 1 && !carry_out_q ? total[RADIX] : rounds_up;
    wire [LIMB-1:0] remainder = {spare, total[RADIX-1:0]};

    if (k == 0) begin : g_wrap
      wire [13:0] wrap = {{(14 - CARRY) {wrap_q[CARRY-1]}}, wrap_q};
      wire [13:0] kept = carry_in_q ? {{(13 - CARRY) {carry_q[CARRY]}}, carry_q} : '0;
      wire [13:0] entering = (wrap << 4) + (wrap << 1) + (wrap | kept);
      assign sum_o[0+:LIMB] = remainder + {{(LIMB - 14) {entering[13]}}, entering};
    end else begin : g_ripple
      wire [CARRY-1:0] entering = g_limb[k-1].carry;
      assign sum_o[k*LIMB+:LIMB] = remainder + {{(LIMB - CARRY) {entering[CARRY-1]}}, entering}
                                 + LIMB'(g_limb[k-1].rounds_up);
    end

    assign operand_o[k*RADIX+:RADIX] = x_q[RADIX-1:0];
  end

  wire [CARRY-1:0] top_carry = g_limb[LIMBS-1].carry;

  always_ff @(posedge clk_i) begin
    if (tick_i && write_o && carry_out_q) begin
      carry_q <= {top_carry[CARRY-1], top_carry} + (CARRY + 1)'(g_limb[LIMBS-1].rounds_up);
    end
  end

  assign negative_o = carry_q[CARRY];

  wire unused_top = ^top_i[LIMBS*RAW-1:(FOLD_AT-1)*RAW+EXCESS];
endmodule

`default_nettype wire
