// Carries out one plan: moves 32-bit words between the source, the chain block, the cipher, GHASH
// and the sink. Every word is the masked XOR of up to three of them, so all modes share one path.
//
// Four moves feed a block to the cipher and four drain its result. The order is F0 F1 D0 F2 D1 ...,
// which keeps the cipher busy. start_i, while idle, takes the index of the last byte; plan_i holds
// until busy_o falls. The last word is then still on word_o for a cycle, or until the sink takes
// it. wipe_i aborts, and writes zero to every destination at wipe_index_i.
module wt_aes_mover (
    input  logic              clk_i,
    input  logic              wipe_i,
    input  logic [ 3:0]       wipe_index_i,
    input  logic              start_i,
    input  wt_aes_pkg::plan_t plan_i,
    input  logic [15:0]       last_byte_i,
    input  logic [15:0]       aad_bytes_i,
    input  logic [15:0]       text_bytes_i,
    output logic              busy_o,
    output logic              moved_o,
    output logic [31:0]       word_o,

    input  logic        source_valid_i,
    output logic        source_ready_o,
    input  logic [31:0] source_i,
    output logic        sink_valid_o,
    input  logic        sink_ready_i,

    // The bus's view of the chain block; reads hold only while idle.
    input  logic        chain_write_i,
    input  logic [ 1:0] chain_index_i,
    input  logic [31:0] chain_word_i,
    output logic [31:0] chain_word_o,

    output logic [ 3:0] block_write_o,
    output logic        block_done_o,
    input  logic        block_full_i,
    input  logic [31:0] result_i,
    input  logic        result_full_i,
    output logic        result_next_o,
    output logic        result_done_o,

    output logic [3:0] hash_key_write_o,
    output logic [3:0] hash_write_o,
    output logic       hash_done_o,
    input  logic       hash_full_i
);

  function automatic logic [31:0] swap_bytes(input logic [31:0] word);
    swap_bytes = {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  // Which bytes of word `index` belong to a block that ends with byte `last`.
  function automatic logic [3:0] bytes_present(input logic [1:0] index, input logic [3:0] last);
    for (int n = 0; n < 4; n++) bytes_present[n] = {index, 2'(n)} <= last;
  endfunction

  // A ring of four blocks, because CBC decryption has three in flight. base_q is the current one.
  logic [31:0] chain[16];
  logic [1:0] base_q;

  // Stage 1: the move that is waiting for its operands.
  logic feeding_q, draining_q, first_feed_q;
  logic use_source_q, use_chain_q, use_result_q;
  logic use_one_q, use_aad_bytes_q, use_text_bytes_q;
  logic [1:0] index_q;
  logic [3:0] present_q;
  logic [11:0] blocks_q;  // blocks to drain after the current one
  logic [3:0] last_byte_q;
  logic none_after_q, one_after_q;

  logic [1:0] column;
  logic needs_source, move, block_ends;

  assign busy_o = feeding_q || draining_q;
  // A counter is fed from its low word up, for the sake of the carry.
  assign column = feeding_q && plan_i.count ? ~index_q : index_q;
  assign chain_word_o = chain[{base_q, busy_o ? column : chain_index_i}];

  assign needs_source = use_source_q && present_q[0];
  assign move = (feeding_q ? !block_full_i : draining_q && !(plan_i.to_hash && hash_full_i))
      && (!use_result_q || result_full_i)
      && (!needs_source || source_valid_i)
      && (!sink_valid_o || sink_ready_i);
  assign block_ends = move && index_q == 2'd3;

  assign source_ready_o = move && needs_source;
  assign block_done_o = block_ends && feeding_q;
  assign result_next_o = move && use_result_q;
  assign result_done_o = block_ends && draining_q;
  assign hash_done_o = result_done_o && plan_i.to_hash;

  // What follows the current block, or starts a plan. Whenever a drain follows, drains_last says
  // whether it is the final one.
  logic feed_next, drain_next, drains_last;

  always_comb begin
    if (feeding_q) begin
      feed_next = first_feed_q && !none_after_q;
      drain_next = !feed_next;
      drains_last = none_after_q;
    end else if (draining_q) begin
      feed_next = plan_i.cipher && !none_after_q && !one_after_q;
      drain_next = !feed_next && !none_after_q;
      drains_last = one_after_q;
    end else begin
      feed_next = plan_i.cipher;
      drain_next = !feed_next;
      drains_last = last_byte_i[15:4] == '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (move) begin
      index_q   <= index_q + 2'd1;
      present_q <= draining_q && none_after_q ? bytes_present(index_q + 2'd1, last_byte_q) : '1;
      use_aad_bytes_q <= plan_i.drain_sizes && index_q == 2'd0;
      use_text_bytes_q <= plan_i.drain_sizes && index_q == 2'd2;
      use_one_q <= 1'b0;
      if (plan_i.feed_j0 && feeding_q && index_q == 2'd2) {use_one_q, use_chain_q} <= 2'b10;
    end

    if (start_i || block_ends) begin
      feeding_q <= feed_next;
      draining_q <= drain_next;
      first_feed_q <= start_i;
      if (feed_next) begin
        use_source_q <= plan_i.feed_data;
        use_chain_q <= plan_i.feed_chain && (start_i || !plan_i.feed_back);
        use_result_q <= plan_i.feed_back && !start_i;
      end else begin
        use_source_q <= plan_i.drain_data;
        use_chain_q <= plan_i.drain_chain;
        use_result_q <= plan_i.cipher;
      end
      present_q <= '1;
      if (drain_next && drains_last) begin
        present_q <= bytes_present(2'd0, start_i ? last_byte_i[3:0] : last_byte_q);
      end
    end

    // A block takes four cycles or more, so this comparison has time to settle.
    one_after_q <= blocks_q == 12'd1;
    if (start_i) begin
      {blocks_q, last_byte_q} <= last_byte_i;
      none_after_q <= drains_last;
    end else if (result_done_o) begin
      blocks_q <= blocks_q - 12'd1;
      none_after_q <= one_after_q;
      if (plan_i.keep_input) base_q <= base_q + 2'd1;
    end

    if (wipe_i) begin
      {feeding_q, draining_q, use_one_q, use_aad_bytes_q, use_text_bytes_q} <= '0;
      index_q <= '0;
      base_q <= '0;
    end
  end

  // Stage 2: word_o goes to its destinations.
  logic store_q, carry_q;
  logic [3:0] store_index_q;
  logic [3:0] strobe;
  logic [1:0] store_slot;
  logic [15:0] bytes;
  logic [31:0] sum;

  assign strobe = move ? 4'd1 << column : 4'd0;
  // Feeding runs a block ahead of draining, except for the first.
  assign store_slot = base_q + (!plan_i.keep_input ? 2'd0 : first_feed_q ? 2'd1 : 2'd2);
  assign bytes = (use_aad_bytes_q ? aad_bytes_i : '0) | (use_text_bytes_q ? text_bytes_i : '0);
  assign sum = (use_source_q ? source_i : '0) ^ (use_chain_q ? chain_word_o : '0)
      ^ (use_result_q ? result_i : '0) ^ swap_bytes({13'd0, bytes, 2'd0, use_one_q});

  always_ff @(posedge clk_i) begin
    if (move) begin
      for (int n = 0; n < 4; n++) word_o[8*n+:8] <= present_q[n] ? sum[8*n+:8] : 8'd0;
      carry_q <= index_q == 2'd0 ? plan_i.count : plan_i.count_wide && carry_q && &word_o;
    end
    moved_o <= move;
    block_write_o <= feeding_q ? strobe : '0;
    hash_write_o <= draining_q && plan_i.to_hash ? strobe : '0;
    hash_key_write_o <= draining_q && plan_i.to_hash_key ? strobe : '0;
    store_q <= move && (feeding_q ? plan_i.count || plan_i.keep_input : plan_i.to_chain);
    store_index_q <= {store_slot, column};
    if (sink_ready_i) sink_valid_o <= 1'b0;
    if (move && draining_q && plan_i.to_sink && present_q[0]) sink_valid_o <= 1'b1;

    if (wipe_i) begin
      word_o <= '0;
      {carry_q, moved_o, sink_valid_o} <= '0;
      {block_write_o, hash_write_o, hash_key_write_o, store_q} <= '1;
      store_index_q <= wipe_index_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (store_q || chain_write_i) begin
      chain[store_q ? store_index_q : {base_q, chain_index_i}] <=
          store_q ? swap_bytes(swap_bytes(word_o) + 32'(carry_q)) : chain_word_i;
    end
  end

endmodule
