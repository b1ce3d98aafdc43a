// The working variables a..h and the hash value H0..H7 of SHA-256 (FIPS 180-4, 6.2.2).
// Give at most one of round_i, fold_i, push_i and pop_i in a cycle.
module wt_sha256_compress (
  input  logic        clk_i,
  input  logic        scrub_i,   // zero a..h
  input  logic        init_i,    // set H to the initial value
  input  logic        round_i,   // one round, with W[t] + K[t] on addend_i
  input  logic [31:0] addend_i,
  // Four folds set both a..h and H to their sum, with two adders in place of eight. After a
  // scrub they copy H to a..h.
  input  logic        fold_i,
  // H is a shift register from H0 to H7: a push shifts state_i in, a pop shifts zero in.
  input  logic        push_i,
  input  logic        pop_i,
  input  logic [31:0] state_i,
  output logic [31:0] state_o    // H7
);
  localparam logic [255:0] INITIAL_VALUE = {
    32'h5be0cd19, 32'h1f83d9ab, 32'h9b05688c, 32'h510e527f,
    32'ha54ff53a, 32'h3c6ef372, 32'hbb67ae85, 32'h6a09e667
  };

  logic [7:0][31:0] hash_q;
  logic [31:0]      a_q, b_q, c_q, d_q, e_q, f_q, g_q, h_q;
  logic [31:0]      sigma0, sigma1, choice, majority, upper_fold, lower_fold;
  logic [31:0]      h_term, e_term, t1, t2;

  assign sigma0 = {a_q[1:0], a_q[31:2]} ^ {a_q[12:0], a_q[31:13]} ^ {a_q[21:0], a_q[31:22]};
  assign sigma1 = {e_q[5:0], e_q[31:6]} ^ {e_q[10:0], e_q[31:11]} ^ {e_q[24:0], e_q[31:25]};
  assign choice = (e_q & f_q) | (~e_q & g_q);
  assign majority = (a_q & b_q) | (a_q & c_q) | (b_q & c_q);
  wt_sha256_add u_h_term (.a_i(h_q), .b_i(addend_i), .sum_o(h_term));
  wt_sha256_add u_e_term (.a_i(sigma1), .b_i(choice), .sum_o(e_term));
  wt_sha256_add u_t1 (.a_i(h_term), .b_i(e_term), .sum_o(t1));
  wt_sha256_add u_t2 (.a_i(sigma0), .b_i(majority), .sum_o(t2));
  assign upper_fold = d_q + hash_q[3];
  assign lower_fold = h_q + hash_q[7];
  assign state_o = hash_q[7];

  always_ff @(posedge clk_i) begin
    if (scrub_i) begin
      {a_q, b_q, c_q, d_q, e_q, f_q, g_q, h_q} <= '0;
    end else if (round_i || fold_i) begin
      a_q <= fold_i ? upper_fold : t1 + t2;
      e_q <= fold_i ? lower_fold : t1 + d_q;
      {b_q, c_q, d_q} <= {a_q, b_q, c_q};
      {f_q, g_q, h_q} <= {e_q, f_q, g_q};
    end

    if (init_i) begin
      hash_q <= INITIAL_VALUE;
    end else if (fold_i || push_i || pop_i) begin
      hash_q[0] <= fold_i ? upper_fold : state_i & {32{push_i}};
      hash_q[3:1] <= hash_q[2:0];
      hash_q[4] <= fold_i ? lower_fold : hash_q[3];
      hash_q[7:5] <= hash_q[6:4];
    end
  end
endmodule
