// Sorts the queued commands into a short queue for each unit, so that neither waits for the other
// without need. A job is a command that touches slots. A table holds the last job that touched each
// slot, and a command leaves with the number of jobs that the other unit must finish before it.
// So a list behaves as if it ran serially. The table also knows which slots were ever written.
`define WT_NTT_FIELD(name) operand[wt_ntt_regs_pkg::name``_LSB+:wt_ntt_regs_pkg::name``_BITS]

module wt_ntt_dispatch #(
  parameter int INPUT_SLOTS = 64
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic                 wipe_i,        // for 96 cycles or more, within clear_i
  input  logic [6:0]           wipe_index_i,

  input  logic                 head_valid_i,
  input  logic [35:0]          head_i,
  output logic                 pop_o,
  output logic                 ended_o,
  output logic                 bad_command_o,  // these three stay up until clear_i
  output logic                 conflict_o,
  output logic                 unwritten_o,
  output logic [1:0]           ring_o,
  output logic                 written_o,
  output logic [6:0]           written_extent_o,  // how far the wipe must go, in halves of slots

  // Index 0 is the arithmetic unit and 1 the mover. A command is offered once it is due.
  output logic [1:0]           offered_o,
  output logic                 move_waiting_o,  // the mover has a command, due or not
  input  logic [1:0]           taken_i,
  input  logic [1:0]           finished_i,  // a job
  input  logic [1:0]           idle_i,
  output logic [1:0][3:0]      code_o,
  output logic [1:0][31:0]     operand_o
);
  localparam logic [3:0] End = 4'(wt_ntt_regs_pkg::REG_END);
  localparam logic [3:0] Ring = 4'(wt_ntt_regs_pkg::REG_RING);
  localparam logic [3:0] Transform = 4'(wt_ntt_regs_pkg::REG_TRANSFORM);
  localparam logic [3:0] Multiply = 4'(wt_ntt_regs_pkg::REG_MULTIPLY);
  localparam logic [3:0] Move = 4'(wt_ntt_regs_pkg::REG_MOVE);
  localparam logic [3:0] Expand = 4'(wt_ntt_regs_pkg::REG_EXPAND);
  localparam int MovePublic = wt_ntt_regs_pkg::MOVE_BYTES_LSB + wt_ntt_regs_pkg::EXPAND_PART_BITS;
  // In the table, input slots come first.
  localparam logic [1:0] Work = 2'b10;

  logic [3:0] code;
  logic [31:0] operand;
  logic unit, is_barrier, is_job, is_multiply, is_move, wide, unused_operand;

  assign {code, operand} = head_i;
  assign unit = code > Multiply;
  assign is_barrier = code == End || code == Ring;
  assign is_multiply = code == Multiply;
  assign is_move = code == Move;
  assign is_job = is_multiply || is_move || code == Transform || code == Expand;
  assign wide = ring_o == wt_ntt_regs_pkg::RING_MODULUS_Q12289;
  assign unused_operand = ^operand;

  // ---- The slots of the job at the head: three that it may read, and the one it writes.

  logic [1:0] kind, plus;
  logic [2:0] sink;
  logic [4:0] a, c;
  logic [3:0] touches;
  logic [3:0][6:0] slots;

  assign kind = `WT_NTT_FIELD(MULTIPLY_KIND);
  assign plus = `WT_NTT_FIELD(MULTIPLY_PLUS);
  assign sink = `WT_NTT_FIELD(MOVE_SINK);
  assign a = `WT_NTT_FIELD(MULTIPLY_A);
  assign c = `WT_NTT_FIELD(MULTIPLY_C);

  assign touches[0] = code == Transform
                      || (is_multiply && kind != wt_ntt_regs_pkg::MULTIPLY_KIND_FETCH)
                      || (is_move
                          && `WT_NTT_FIELD(MOVE_SOURCE) == wt_ntt_regs_pkg::MOVE_SOURCE_SLOT);
  assign touches[1] = is_multiply && (kind == wt_ntt_regs_pkg::MULTIPLY_KIND_PRODUCT
                                      || kind == wt_ntt_regs_pkg::MULTIPLY_KIND_FETCH);
  assign touches[2] = is_multiply && plus == wt_ntt_regs_pkg::MULTIPLY_PLUS_SLOT;
  assign touches[3] = is_multiply || code == Expand
                      || (is_move && (sink == wt_ntt_regs_pkg::MOVE_SINK_SLOT
                                      || sink == wt_ntt_regs_pkg::MOVE_SINK_SLOT_AND_HASH));
  assign slots[0] = {Work, is_multiply ? a : is_move ? `WT_NTT_FIELD(MOVE_FROM)
                                                     : `WT_NTT_FIELD(TRANSFORM_SLOT)};
  assign slots[1] = {1'b0, `WT_NTT_FIELD(MULTIPLY_B)};
  assign slots[2] = {Work, c};
  assign slots[3] = is_multiply ? {Work, `WT_NTT_FIELD(MULTIPLY_D)}
                    : {1'b0, `WT_NTT_FIELD(MOVE_TO)};

  // ---- One visit to the table a cycle: choose the slot, exchange its entry, weigh the old one.

  logic [1:0][7:0] issued_q, finished_q;
  logic [9:0] table_q[96];  // {written, unit, the job's number}
  logic [9:0] old_q;
  logic [4:0] visit_q;      // {done, which slot, which quarter}
  logic [6:0] slot_q;
  logic [7:0] lag_q, age, other_issued;
  logic visiting, exchanging_q, weighing_q, is_write_q, was_write_q, faulty, is_public;
  logic [6:0] chosen;

  assign faulty = bad_command_o || conflict_o || unwritten_o;
  assign visiting = head_valid_i && is_job && !visit_q[4];
  assign chosen = slots[visit_q[3:2]];
  assign other_issued = unit ? issued_q[0] : issued_q[1];
  assign age = other_issued - old_q[7:0];
  assign is_public = is_move ? operand[MovePublic]
                     : code == Expand && `WT_NTT_FIELD(EXPAND_PUBLIC) != '0;
  assign written_o = exchanging_q && is_write_q && !is_public;
  assign written_extent_o = slot_q[6] ? {2'b0, slot_q[4:0]} : {slot_q[5:0], 1'b1};

  logic wiping_q;
  logic [7:0] number;

  assign number = (unit ? issued_q[1] : issued_q[0]) + 8'd1;

  always_ff @(posedge clk_i) begin
    if (visiting) visit_q <= visit_q + (wide ? 5'd1 : 5'd4);
    if (pop_o) visit_q <= '0;
    exchanging_q <= visiting && touches[visit_q[3:2]];
    is_write_q <= visit_q[3:2] == 2'd3;
    slot_q <= clear_i ? wipe_index_i : {chosen[6:2], wide ? visit_q[1:0] : chosen[1:0]};
    wiping_q <= wipe_i;

    if (exchanging_q || wiping_q) table_q[slot_q] <= {!wiping_q, unit, number};
    old_q <= table_q[slot_q];
    weighing_q <= exchanging_q;
    was_write_q <= is_write_q;

    // A number that has gone round can only make a job wait for an earlier one, which is harmless.
    if (weighing_q && old_q[9] && old_q[8] != unit && age < lag_q) lag_q <= age;
    if (visit_q == '0) lag_q <= other_issued - (unit ? finished_q[0] : finished_q[1]);

    if (weighing_q && !old_q[9] && !was_write_q) unwritten_o <= 1'b1;
    if (exchanging_q && !slot_q[6] && 32'(slot_q) >= INPUT_SLOTS) bad_command_o <= 1'b1;
    if (head_valid_i && is_multiply) begin
      if (plus > wt_ntt_regs_pkg::MULTIPLY_PLUS_ADDEND) bad_command_o <= 1'b1;
      if (kind == wt_ntt_regs_pkg::MULTIPLY_KIND_TWIST
          && (ring_o != wt_ntt_regs_pkg::RING_MODULUS_Q3329
              || plus != wt_ntt_regs_pkg::MULTIPLY_PLUS_ZERO)) begin
        bad_command_o <= 1'b1;
      end
      if (touches[0] && touches[2]
          && (wide ? a[2] == c[2] && a[4:3] != c[4:3] : a[0] == c[0] && a != c)) begin
        conflict_o <= 1'b1;
      end
    end
    if (clear_i) begin
      {visit_q, exchanging_q, weighing_q, bad_command_o, conflict_o, unwritten_o} <= '0;
    end
  end

  // ---- The units' queues.

  logic [1:0] full, empty, valid, far_behind_q;
  logic leaves, drained_q;
  logic [7:0] after;

  assign leaves = head_valid_i && !is_barrier && !faulty && !full[unit]
                  && (!is_job
                      || (visit_q[4] && !exchanging_q && !weighing_q && !far_behind_q[!unit]));
  assign after = is_job ? other_issued - lag_q : unit ? finished_q[0] : finished_q[1];
  assign pop_o = leaves || (head_valid_i && is_barrier && drained_q);
  assign move_waiting_o = valid[1];

  for (genvar u = 0; u < 2; u++) begin : g_unit
    wt_ntt_pkg::command_t head;
    logic [7:0] lead, distance;
    logic push, unused_freed, unused_bits;

    assign push = leaves && unit == 1'(u);

    wt_ntt_fifo #(.WIDTH(44)) u_commands (
      .clk_i, .flush_i(1'b0), .scrub_i(clear_i), .scrub_index_i(wipe_index_i[3:0]),
      .push_i(push), .entry_i({after, head_i}), .full_o(full[u]), .freed_o(unused_freed),
      .empty_o(empty[u]), .valid_o(valid[u]), .pop_i(taken_i[u]), .head_o(head)
    );

    assign lead = finished_q[1-u] - head.after;
    assign distance = issued_q[1-u] - head.after;
    assign offered_o[u] = valid[u] && !lead[7];
    assign code_o[u] = head.code;
    assign operand_o[u] = head.operand;
    assign unused_bits = ^{lead[6:0], distance[5:0]};

    always_ff @(posedge clk_i) begin
      // The other unit is held before it gets so far ahead that `lead` could go round.
      far_behind_q[u] <= valid[u] && distance[7:6] != '0;
      if (push && is_job) issued_q[u] <= number;
      if (finished_i[u]) finished_q[u] <= finished_q[u] + 8'd1;
      if (clear_i) {issued_q[u], finished_q[u]} <= '0;
    end
  end

  always_ff @(posedge clk_i) begin
    drained_q <= &empty && &idle_i && !leaves;
    ended_o <= pop_o && code == End && !clear_i;
    if (pop_o && code == Ring) ring_o <= `WT_NTT_FIELD(RING_MODULUS);
    if (clear_i) ring_o <= '0;
  end
endmodule

`undef WT_NTT_FIELD
