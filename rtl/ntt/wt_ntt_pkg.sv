// Types and constants shared by the parts of the lattice engine.
package wt_ntt_pkg;
  // Bit w says that fields of w bits can be packed, or unpacked, or fill a block of SHAKE128.
  /* verilator lint_off UNUSEDPARAM */
  localparam logic [31:0] PackedWidths = 32'b0000_0010_1001_0101_0111_1100_0111_1010;
  localparam logic [31:0] UnpackedWidths = 32'b0000_0011_1001_0101_0111_1101_0111_1010;
  localparam logic [31:0] BlockWidths = 32'b0000_0001_0000_0001_0101_0001_0101_1010;
  /* verilator lint_on UNUSEDPARAM */

  // A command on its way to a unit.
  typedef struct packed {
    logic [7:0]  after;  // how many jobs the other unit must have finished, modulo 256
    logic [3:0]  code;   // the low bits of its register's word address
    logic [31:0] operand;
  } command_t;

  // What the mover does with each value, decoded from FORMAT and the three registers after it.
  typedef struct packed {
    logic [4:0]  width;
    logic [2:0]  field;
    logic        complement;
    logic        wrap;
    logic [1:0]  point;
    logic        drops;
    logic        flags;
    logic        zeroes;
    logic        hints;
    logic [1:0]  length;
    logic        reversed;
    logic [5:0]  buckets;
    logic [2:0]  second;
    logic [25:0] offset;
    logic [31:0] scale;
    logic [24:0] bound;
  } format_t;

  // The two ends of a move.
  typedef struct packed {
    logic from_slot;
    logic from_hash;
    logic to_slot;
    logic to_memory;
    logic to_hash;
    logic to_seed;
    logic compares;
    logic copies;  // bytes, with no slot at either end
    logic last;
  } route_t;

  // What the butterflies do with one row, or with two in a transform.
  typedef struct packed {
    logic transform;
    logic inverse;
    logic rotates;     // the rows are neighbours, and trade coefficients
    logic lane_roots;  // each butterfly has its own root
    logic twist;
    logic reads_a;
    logic reads_b;
    logic reads_c;
    logic last;
  } step_t;

  // The argument is coded like RING.MODULUS.
  function automatic logic [24:0] modulus(input logic [1:0] ring);
    case (ring)
      wt_ntt_regs_pkg::RING_MODULUS_Q3329: modulus = 25'd3329;
      wt_ntt_regs_pkg::RING_MODULUS_Q8380417: modulus = 25'd8380417;
      wt_ntt_regs_pkg::RING_MODULUS_Q12289: modulus = 25'd12289;
      default: modulus = 25'd33550337;
    endcase
  endfunction
endpackage
