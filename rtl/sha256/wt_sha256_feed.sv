// Cuts a word stream into blocks, pads it, and paces the rounds: four folds to load the working
// variables, then 64 rounds and four folds a block. Only rounds 0 to 15 can wait for the stream.
// The settings hold from start_i until finished_o. All outputs but ready_o are registered.
module wt_sha256_feed (
  input  logic        clk_i,
  input  logic        abort_i,
  input  logic        start_i,
  input  logic        has_data_i,
  input  logic [1:0]  tail_bytes_i,  // the length modulo 4
  input  logic        finish_i,      // append the padding of FIPS 180-4, 5.1.1
  input  logic        key_block_i,   // fill one block with zeros
  input  logic [7:0]  key_pad_i,     // XORed into every byte
  input  logic [63:0] total_bits_i,

  input  logic        valid_i,
  output logic        ready_o,
  input  logic [31:0] data_i,        // big-endian, zero past the end
  input  logic        last_i,

  output logic        round_o,
  output logic [5:0]  index_o,
  output logic [31:0] word_o,
  output logic        fold_o,
  output logic        drained_o,     // pulse: the stream's last word has been taken
  output logic        finished_o     // pulse, with the last fold
);
  localparam logic [6:0] FIRST_FOLD = 7'd64;

  logic [6:0]  step_q;
  logic        running_q, more_blocks_q, more_data_q, mark_due_q, length_high_q, length_low_q;
  logic        takes_word, last_fold, advance, data_ends, marks, marked;
  logic [31:0] word;

  assign takes_word = running_q && step_q[6:4] == 3'd0;
  assign last_fold = step_q[6] && step_q[1:0] == 2'd3;
  assign ready_o = takes_word && more_data_q;
  assign advance = running_q && (valid_i || !ready_o);
  assign data_ends = !more_data_q || last_i;
  // The 0x80 byte shares the last data word if that has room.
  assign marks = mark_due_q && (!more_data_q || (last_i && tail_bytes_i != 2'd0));
  assign marked = finish_i && (marks || !mark_due_q);
  assign word = ({32{more_data_q}} & data_i)
                | ({32{length_high_q}} & total_bits_i[63:32])
                | ({32{length_low_q}} & total_bits_i[31:0])
                | ({marks, 31'd0} >> {tail_bytes_i, 3'd0});

  always_ff @(posedge clk_i) begin
    round_o <= advance && !step_q[6];
    fold_o <= running_q && step_q[6];
    finished_o <= running_q && last_fold && !more_blocks_q;
    drained_o <= ready_o && valid_i && last_i;
    index_o <= step_q[5:0];
    word_o <= takes_word ? word ^ {4{key_pad_i}} : '0;

    if (advance) step_q <= last_fold ? '0 : step_q + 7'd1;
    if (last_fold && !more_blocks_q) running_q <= 1'b0;
    if (advance && takes_word) begin
      if (data_ends) more_data_q <= 1'b0;
      if (marks) mark_due_q <= 1'b0;
      length_high_q <= marked && step_q[3:0] == 4'd13;
      length_low_q <= length_high_q;
      if (step_q[3:0] == 4'd15) more_blocks_q <= finish_i ? !length_low_q : !data_ends;
    end
    if (start_i) begin
      step_q <= FIRST_FOLD;
      running_q <= 1'b1;
      more_blocks_q <= has_data_i || finish_i || key_block_i;
      more_data_q <= has_data_i;
      mark_due_q <= finish_i;
      {length_high_q, length_low_q} <= '0;
    end
    if (abort_i) {running_q, round_o, fold_o, finished_o, drained_o} <= '0;
  end
endmodule
