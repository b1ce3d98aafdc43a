// Multiplies two balanced words in four passes of 16 x 4 limbs, one 18 x 18 multiplier a pair.
//
// Takes a_i and b_i when mode_i is not MUL_NONE, at most every fourth cycle. Seven cycles later
// low_o and top_o hold the two words of the product, until the next product's first pass lands
// (one cycle, at full rate). One cycle after that high_o holds the high word, for four cycles or
// more. Limbs of the outputs are raw: the adder takes their carries out.
//
// NARROW has 16 multipliers, so a pass takes four clocks. The engine's cycles end only where tick_o
// is high, which lets the same programs run. While hurry_i is high it is too, and products are void.
`default_nettype none

module wt_field_multiplier #(
  parameter bit NARROW = 1'b0
) (
  input  wire                               clk_i,
  input  wire                               rst_i,
  input  wire                               hurry_i,
  output logic                              tick_o,
  input  wire  [1:0]                        mode_i,
  input  wire  [wt_field_pkg::WORD-1:0]     a_i,
  input  wire  [wt_field_pkg::WORD-1:0]     b_i,
  output logic [wt_field_pkg::RAW_WORD-1:0] low_o,
  output logic [wt_field_pkg::RAW_WORD-1:0] top_o,
  output logic [wt_field_pkg::RAW_WORD-1:0] high_o,
  output logic                              active_o
);
  localparam int RADIX = wt_field_pkg::RADIX;
  localparam int LIMB = wt_field_pkg::LIMB;
  localparam int LIMBS = wt_field_pkg::LIMBS;
  localparam int WORD = wt_field_pkg::WORD;
  localparam int RAW = wt_field_pkg::RAW_LIMB;
  localparam int RAW_WORD = wt_field_pkg::RAW_WORD;
  localparam int ROWS = 4;  // limbs of b in one pass
  localparam int COLUMNS = LIMBS + ROWS - 1;
  localparam int PRODUCT = 34;  // balanced limbs give |product| < 1.07 * 2^32
  localparam int PAIR = PRODUCT + 1;
  localparam int COLUMN = PRODUCT + 2;
  localparam int PIECES = COLUMN - RADIX + 1;
  localparam int DIGIT = ROWS * RAW;
  // A limb of the sum stays below 15 * 2^17: five passes add under 2.1 * 2^17 each, and the four
  // terms of P-256 under 1.1 * 2^17 each.
  localparam int SUM = RAW_WORD + DIGIT;

  logic [WORD-1:0] a_q;
  logic [WORD-1:0] b_q;
  logic [SUM-1:0] sum_q;
  logic [DIGIT-1:0] quotient_q;  // the sum's low digit under MUL_P256, else zero
  logic [RAW_WORD-DIGIT-1:0] retired_q;  // the three digits already shifted out of the sum

  // Bit n of age_q: operands were taken n + 1 cycles ago.
  logic [6:0] age_q;
  logic [1:0] mode_q;
  logic multiply_q;
  logic gather_q;
  logic accumulate_q;
  logic restart_q;
  logic p256_q;

  wire start = mode_i != wt_field_pkg::MUL_NONE;

  wire multiplies_next = start || age_q[2:0] != '0;

  always_ff @(posedge clk_i) begin
    if (tick_o) begin
      age_q <= {age_q[5:0], start};
      multiply_q <= multiplies_next;
      gather_q <= multiply_q;
      accumulate_q <= gather_q;
      restart_q <= age_q[1] && mode_q != wt_field_pkg::MUL_CHAIN;
      if (start) mode_q <= mode_i;
      if (age_q[1]) p256_q <= mode_q == wt_field_pkg::MUL_P256;
    end
    if (rst_i) age_q <= '0;
  end

  localparam int TAKEN = (NARROW ? 1 : ROWS) * LIMB;  // bits of b in a clock

  always_ff @(posedge clk_i) begin
    if (start && tick_o) begin
      a_q <= a_i;
      b_q <= b_i;
    end else if (multiply_q) begin
      b_q[WORD-TAKEN-1:0] <= b_q[WORD-1:TAKEN];
    end
  end

  // a + b as one carry chain. The extra low bit stops synthesis from merging a run of sums into a
  // carry-save tree, which on an FPGA is twice the size.
  function automatic logic signed [COLUMN-1:0] plus(input logic signed [COLUMN-1:0] a,
                                                    input logic signed [COLUMN-1:0] b);
    plus = COLUMN'(($signed({a, 1'b0}) + $signed({b, 1'b0})) >> 1);
  endfunction

  function automatic logic signed [PRODUCT-1:0] product(input logic [LIMB-1:0] a,
                                                        input logic [LIMB-1:0] b);
    product = PRODUCT'($signed(a)) * PRODUCT'($signed(b));
  endfunction

  function automatic logic [PAIR-1:0] pair_sum(input logic [2*LIMB-1:0] a,
                                               input logic [2*LIMB-1:0] b);
    pair_sum = PAIR'(product(a[LIMB+:LIMB], b[0+:LIMB])) + PAIR'(product(a[0+:LIMB], b[LIMB+:LIMB]));
  endfunction

  // Products are added in pairs before their first register: the multipliers lie far apart, and
  // this halves the wires that leave them. Pair n of a half has the weight of limb n of that half.
  logic [(LIMBS+1)*PAIR-1:0] lower_q;
  logic [(LIMBS+1)*PAIR-1:0] upper_q;

  if (NARROW) begin : g_narrow
    logic [1:0] row_q;
    logic [LIMBS*PRODUCT-1:0] earlier_q;  // the row before
    logic [(LIMBS+1)*PAIR-1:0] waiting_q;  // the lower half, until the pass before has been gathered

    always_ff @(posedge clk_i) begin
      row_q <= tick_o ? '0 : row_q + 1'b1;
      tick_o <= rst_i || hurry_i || (tick_o ? !multiplies_next : row_q == 2'd2);
    end

    always_ff @(posedge clk_i) begin : multiply
      logic [(LIMBS+1)*PRODUCT-1:0] row;
      logic [(LIMBS+1)*PRODUCT-1:0] earlier;
      logic [(LIMBS+1)*PAIR-1:0] pairs;
      if (multiply_q) begin
        row[0+:PRODUCT] = '0;
        for (int n = 0; n < LIMBS; n++) begin
          row[(n+1)*PRODUCT+:PRODUCT] = product(a_q[n*LIMB+:LIMB], b_q[0+:LIMB]);
        end
        earlier = {PRODUCT'(0), earlier_q};
        for (int n = 0; n <= LIMBS; n++) begin
          pairs[n*PAIR+:PAIR] = PAIR'($signed(earlier[n*PRODUCT+:PRODUCT]))
                              + PAIR'($signed(row[n*PRODUCT+:PRODUCT]));
        end
        earlier_q <= row[PRODUCT+:LIMBS*PRODUCT];
        if (row_q == 2'd1) waiting_q <= pairs;
        if (tick_o) {lower_q, upper_q} <= {waiting_q, pairs};
      end
    end
  end else begin : g_wide
    assign tick_o = 1'b1;
    wire unused_hurry = hurry_i;

    always_ff @(posedge clk_i) begin : multiply
      logic [WORD+2*LIMB-1:0] padded;
      if (multiply_q) begin
        padded = {LIMB'(0), a_q, LIMB'(0)};
        for (int n = 0; n <= LIMBS; n++) begin
          lower_q[n*PAIR+:PAIR] <= pair_sum(padded[n*LIMB+:2*LIMB], b_q[0+:2*LIMB]);
          upper_q[n*PAIR+:PAIR] <= pair_sum(padded[n*LIMB+:2*LIMB], b_q[2*LIMB+:2*LIMB]);
        end
      end
    end
  end

  // Adds the halves by column, splits each column at the radix, and adds the pieces by limb.
  logic [(COLUMNS+1)*PIECES-1:0] pass_q;

  always_ff @(posedge clk_i) begin : gather
    logic [(COLUMNS+1)*PAIR-1:0] lower;
    logic [(COLUMNS+1)*PAIR-1:0] upper;
    logic [COLUMN-1:0] column;
    logic [COLUMN-RADIX-1:0] high;
    if (gather_q && tick_o) begin
      lower = {(3 * PAIR)'(0), lower_q};
      upper = {PAIR'(0), upper_q, (2 * PAIR)'(0)};
      high = '0;
      for (int n = 0; n <= COLUMNS; n++) begin
        column = COLUMN'($signed(lower[n*PAIR+:PAIR])) + COLUMN'($signed(upper[n*PAIR+:PAIR]));
        pass_q[n*PIECES+:PIECES] <= PIECES'($signed(high)) + PIECES'(column[RADIX-1:0]);
        high = column[COLUMN-1:RADIX];
      end
    end
  end

  // Limb `limb` of quotient * 2^power: the low part of one quotient limb plus the high part of the
  // one below it.
  function automatic logic [RADIX+1:0] scaled(input logic [DIGIT-1:0] quotient, input int power,
                                              input int limb);
    logic [RADIX-1:0] low;
    logic signed [RAW-1:0] high;
    int place;
    place = limb - power / RADIX;
    low = '0;
    high = '0;
    if (place >= 0 && place < ROWS) low = quotient[(place&3)*RAW+:RADIX] << (power % RADIX);
    if (place > 0 && place <= ROWS) high = quotient[((place-1)&3)*RAW+:RAW];
    high = high >>> (RADIX - power % RADIX);
    scaled = (RADIX + 2)'(plus(COLUMN'(low), COLUMN'(high)));
  endfunction

  // The sum divided by 2^68. P-256's prime is -1 modulo 2^68, so its Montgomery quotient is the low
  // digit itself, and (p + 1) / 2^68 = 2^188 - 2^156 + 2^124 + 2^28 takes shifts and adds only.
  function automatic logic [RAW_WORD-1:0] shifted(input logic [RAW_WORD-1:0] upper,
                                                  input logic [DIGIT-1:0] quotient);
    logic signed [RADIX+1:0] positive;
    logic signed [RADIX+1:0] negative;
    logic signed [RADIX+2:0] terms;
    for (int limb = 0; limb < LIMBS; limb++) begin
      // Of the three positive terms, those at 2^28 and 2^124 share no limb, and those at 2^124 and
      // 2^188 share one.
      positive = limb < 7 ? scaled(quotient, 28, limb) : scaled(quotient, 124, limb);
      if (limb >= 11) positive = scaled(quotient, 188, limb) + positive;
      negative = scaled(quotient, 156, limb);
      terms = (RADIX + 3)'(positive) - (RADIX + 3)'(negative);
      shifted[limb*RAW+:RAW] = RAW'(plus(COLUMN'($signed(upper[limb*RAW+:RAW])), COLUMN'(terms)));
    end
  endfunction

  always_ff @(posedge clk_i) begin : accumulate
    logic [RAW_WORD-1:0] base;
    logic [SUM-1:0] sum;
    if ((accumulate_q || age_q[6]) && tick_o) begin
      base = shifted(sum_q[SUM-1:DIGIT], quotient_q);
      sum = restart_q ? '0 : SUM'(base);
      for (int n = 0; n <= COLUMNS; n++) begin
        sum[n*RAW+:RAW] = sum[n*RAW+:RAW] + RAW'($signed(pass_q[n*PIECES+:PIECES]));
      end
      if (age_q[6]) high_o <= base;
      if (accumulate_q) begin
        sum_q <= sum;
        quotient_q <= p256_q ? sum[DIGIT-1:0] : '0;
        retired_q <= {sum_q[DIGIT-1:0], retired_q[RAW_WORD-DIGIT-1:DIGIT]};
      end
    end
  end

  assign low_o = {sum_q[DIGIT-1:0], retired_q};
  assign top_o = sum_q[SUM-1:DIGIT];
  assign active_o = multiply_q && tick_o;
endmodule

`default_nettype wire
