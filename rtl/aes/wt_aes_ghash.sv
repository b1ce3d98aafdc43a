// GHASH (SP 800-38D, 6.4) at 12 bits a cycle: a block every 12 cycles.
//
// A block updates the state as X = X * H + block, which is one multiplication short of the
// standard's Y. That form needs no other port: a saved X is restored by absorbing it after
// clear_i, and absorbing E(J0) last leaves the tag. state_o is X while idle_o is high.
//
// While block_full_o is low, write the four words and pulse block_done_i one cycle before the
// last write. clear_i zeroes the state; the caller zeroes the key and the block by writing them.
module wt_aes_ghash (
    input  logic         clk_i,
    input  logic         clear_i,
    input  logic [ 31:0] word_i,
    input  logic [  3:0] key_write_i,
    input  logic [  3:0] block_write_i,
    input  logic         block_done_i,
    output logic         block_full_o,
    output logic         working_o,
    output logic         idle_o,
    output logic [127:0] state_o
);

  localparam int DIGIT = 12;
  localparam int STEPS = 11;
  localparam int WIDTH = DIGIT * STEPS;

  // GCM puts the lowest power of x in the top bit of each byte. In here, bit n goes with x^n.
  function automatic logic [31:0] reflect(input logic [31:0] word);
    logic [31:0] nibbles;
    logic [31:0] pairs;
    nibbles = ((word & 32'h0f0f0f0f) << 4) | ((word >> 4) & 32'h0f0f0f0f);
    pairs = ((nibbles & 32'h33333333) << 2) | ((nibbles >> 2) & 32'h33333333);
    reflect = ((pairs & 32'h55555555) << 1) | ((pairs >> 1) & 32'h55555555);
  endfunction

  // One step of Horner's rule: product * x^DIGIT + key * digit mod x^128 + x^7 + x^2 + x + 1.
  function automatic logic [127:0] multiply_step(input logic [127:0] product,
                                                 input logic [127:0] key,
                                                 input logic [DIGIT-1:0] digit);
    logic [127+DIGIT:0] sum;
    logic [127:0] excess;
    sum = {product, {DIGIT{1'b0}}};
    for (int n = 0; n < DIGIT; n++) begin
      sum ^= {{DIGIT{1'b0}}, key & {128{digit[n]}}} << n;
    end
    excess = {{128 - DIGIT{1'b0}}, sum[128+:DIGIT]};
    multiply_step = sum[127:0] ^ excess ^ (excess << 1) ^ (excess << 2) ^ (excess << 7);
  endfunction

  logic [127:0] key_q, block_q, product_q;
  logic [WIDTH-1:0] state_q;  // turns once round during a multiplication
  logic [3:0] step_q;
  logic load_q, last_step;

  assign last_step = step_q == 4'(STEPS - 1);
  assign idle_o = !block_full_o && !working_o;

  for (genvar c = 0; c < 4; c++) begin : gen_word
    assign state_o[32*c+:32] = reflect(state_q[32*c+:32]);
    always_ff @(posedge clk_i) begin
      if (key_write_i[c]) key_q[32*c+:32] <= reflect(word_i);
      if (block_write_i[c]) block_q[32*c+:32] <= reflect(word_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) state_q <= '0;
    else if (load_q) state_q <= {{WIDTH - 128{1'b0}}, product_q ^ block_q};
    else if (working_o) state_q <= {state_q[WIDTH-DIGIT-1:0], state_q[WIDTH-1-:DIGIT]};

    if (clear_i || load_q) product_q <= '0;
    else if (working_o) product_q <= multiply_step(product_q, key_q, state_q[WIDTH-1-:DIGIT]);
  end

  always_ff @(posedge clk_i) begin
    load_q <= block_full_o && !load_q && (!working_o || last_step);
    working_o <= load_q || (working_o && !last_step);
    step_q <= working_o ? step_q + 4'd1 : 4'd0;
    if (load_q) block_full_o <= 1'b0;
    if (block_done_i) block_full_o <= 1'b1;
    if (clear_i) {load_q, working_o, block_full_o} <= '0;
  end

endmodule
