// One carry chain. Without this boundary Yosys merges chained sums into carry-save adders, which
// take twice the LUTs.
(* keep_hierarchy *)
module wt_sha256_add (
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  output logic [31:0] sum_o
);
  assign sum_o = a_i + b_i;
endmodule
