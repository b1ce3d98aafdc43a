// The message schedule of SHA-256 (FIPS 180-4, 6.2.2 step 1). Two cycles after step_i for round
// t, addend_o is W[t] + K[t]. Rounds 0 to 15 take word_i. scrub_i zeroes everything.
module wt_sha256_schedule (
  input  logic        clk_i,
  input  logic        scrub_i,
  input  logic        step_i,
  input  logic [5:0]  round_i,
  input  logic [31:0] word_i,
  output logic [31:0] addend_o
);
  // K[0] comes first, so K[t] is at index 63 - t.
  localparam logic [64*32-1:0] ROUND_CONSTANTS = {
    32'h428a2f98, 32'h71374491, 32'hb5c0fbcf, 32'he9b5dba5,
    32'h3956c25b, 32'h59f111f1, 32'h923f82a4, 32'hab1c5ed5,
    32'hd807aa98, 32'h12835b01, 32'h243185be, 32'h550c7dc3,
    32'h72be5d74, 32'h80deb1fe, 32'h9bdc06a7, 32'hc19bf174,
    32'he49b69c1, 32'hefbe4786, 32'h0fc19dc6, 32'h240ca1cc,
    32'h2de92c6f, 32'h4a7484aa, 32'h5cb0a9dc, 32'h76f988da,
    32'h983e5152, 32'ha831c66d, 32'hb00327c8, 32'hbf597fc7,
    32'hc6e00bf3, 32'hd5a79147, 32'h06ca6351, 32'h14292967,
    32'h27b70a85, 32'h2e1b2138, 32'h4d2c6dfc, 32'h53380d13,
    32'h650a7354, 32'h766a0abb, 32'h81c2c92e, 32'h92722c85,
    32'ha2bfe8a1, 32'ha81a664b, 32'hc24b8b70, 32'hc76c51a3,
    32'hd192e819, 32'hd6990624, 32'hf40e3585, 32'h106aa070,
    32'h19a4c116, 32'h1e376c08, 32'h2748774c, 32'h34b0bcb5,
    32'h391c0cb3, 32'h4ed8aa4a, 32'h5b9cca4f, 32'h682e6ff3,
    32'h748f82ee, 32'h78a5636f, 32'h84c87814, 32'h8cc70208,
    32'h90befffa, 32'ha4506ceb, 32'hbef9a3f7, 32'hc67178f2
  };

  logic [15:0][31:0] window_q;  // the latest word is at index 15
  logic [31:0]       constant_q, w1, w14, sigma0, sigma1;
  logic [31:0]       older_sum, newer_sum;

  assign w1 = window_q[1];
  assign w14 = window_q[14];
  assign sigma0 = {w1[6:0], w1[31:7]} ^ {w1[17:0], w1[31:18]} ^ (w1 >> 3);
  assign sigma1 = {w14[16:0], w14[31:17]} ^ {w14[18:0], w14[31:19]} ^ (w14 >> 10);
  wt_sha256_add u_older_sum (.a_i(window_q[0]), .b_i(sigma0), .sum_o(older_sum));
  wt_sha256_add u_newer_sum (.a_i(window_q[9]), .b_i(sigma1), .sum_o(newer_sum));

  always_ff @(posedge clk_i) begin
    addend_o <= window_q[15] + constant_q;
    if (step_i) begin
      window_q <= {round_i[5:4] == 2'd0 ? word_i : older_sum + newer_sum, window_q[15:1]};
      constant_q <= ROUND_CONSTANTS[{~round_i, 5'd0}+:32];
    end
    if (scrub_i) begin
      window_q <= '0;
      addend_o <= '0;
    end
  end
endmodule
