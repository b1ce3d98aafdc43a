// The block cipher at a round a cycle: a block every rounds + 1 cycles in either direction.
//
// In: while block_full_o is low, write the four words in any order, and pulse block_done_i one
// cycle before the last write. Out: while result_full_o is high, result_o is a word of the result,
// result_next_i rotates to the next one, and result_done_i frees the register. A finished block
// waits for that. size_i and inverse_i hold while a block is inside.
// wipe_i zeroes the state, and the result once round key 0 is zero; the caller zeroes the input.
module wt_aes_cipher (
    input  logic         clk_i,
    input  logic         wipe_i,
    input  logic [  1:0] size_i,
    input  logic         inverse_i,
    output logic [  3:0] round_o,
    input  logic [127:0] round_key_i,
    input  logic [ 31:0] word_i,
    input  logic [  3:0] block_write_i,
    input  logic         block_done_i,
    output logic         block_full_o,
    output logic [ 31:0] result_o,
    output logic         result_full_o,
    input  logic         result_next_i,
    input  logic         result_done_i,
    output logic         working_o
);

  function automatic logic [127:0] mix_columns(input logic [127:0] near, input logic [127:0] far);
    for (int c = 0; c < 4; c++) begin
      mix_columns[32*c+:32] =
          wt_aes_pkg::mix_column(near[32*c+:32] ^ {far[32*c+:16], far[32*c+16+:16]});
    end
  endfunction

  function automatic logic [127:0] shift_rows(input logic [127:0] state, input logic inverse);
    for (int c = 0; c < 4; c++) begin
      for (int r = 0; r < 4; r++) begin
        shift_rows[32*c+8*r+:8] =
            inverse ? state[32*((c+4-r)%4)+8*r+:8] : state[32*((c+r)%4)+8*r+:8];
      end
    end
  endfunction

  logic [127:0] block_q, result_q;
  logic first_q, middle_q, last_q;  // the cycle of round key 0, of a full round, of the last round
  logic [1:0] table_q;
  logic finish, step, last_is_next, start;

  assign finish = last_q && !result_full_o;
  assign step = first_q || middle_q || finish || wipe_i;
  assign last_is_next = middle_q && round_o == {1'b1, size_i - 2'd1, 1'b1};
  assign start = block_full_o && !first_q && !middle_q && (!last_q || finish);
  assign working_o = first_q || middle_q;
  assign result_o = result_q[31:0];

  // The state lives in the block RAMs' output registers. The last round looks up TABLE_ZERO, so
  // the next block can be added in where a multiplexer would otherwise choose it.
  logic [127:0] near, far, shifted;

  always_comb begin
    shifted = 'x;  // unused; this spares a simulator the round while the core is idle
    if (step) begin
      shifted = shift_rows(mix_columns(near, far) ^ round_key_i ^ (first_q ? block_q : '0),
                           inverse_i);
    end
  end

  for (genvar pair = 0; pair < 8; pair++) begin : gen_sbox
    wt_aes_sbox sbox (
        .clk_i,
        .enable_i(step),
        .table_i (table_q),
        .bytes_i (shifted[16*pair+:16]),
        .near_o  (near[16*pair+:16]),
        .far_o   (far[16*pair+:16])
    );
  end

  always_ff @(posedge clk_i) begin
    for (int c = 0; c < 4; c++) begin
      if (block_write_i[c]) block_q[32*c+:32] <= word_i;
    end
    if (finish || result_next_i || wipe_i) begin
      result_q <= result_full_o ? {result_q[31:0], result_q[127:32]} : near ^ round_key_i;
    end
  end

  always_ff @(posedge clk_i) begin
    first_q <= start;
    middle_q <= working_o && !last_is_next;
    last_q <= last_is_next || (last_q && !finish);
    if (working_o) round_o <= round_o + 4'd1;
    if (finish) round_o <= '0;

    if (start) table_q <= inverse_i ? wt_aes_pkg::TABLE_INVERSE_MIX : wt_aes_pkg::TABLE_FORWARD;
    if (inverse_i && round_o == {1'b1, size_i - 2'd1, 1'b0}) table_q <= wt_aes_pkg::TABLE_INVERSE;
    if (last_is_next) table_q <= wt_aes_pkg::TABLE_ZERO;

    if (first_q) block_full_o <= 1'b0;
    if (block_done_i) block_full_o <= 1'b1;
    if (result_done_i) result_full_o <= 1'b0;
    if (finish) result_full_o <= 1'b1;

    if (wipe_i) begin
      {first_q, middle_q, last_q, block_full_o, result_full_o} <= '0;
      round_o <= '0;
      table_q <= wt_aes_pkg::TABLE_ZERO;
    end
  end

endmodule
