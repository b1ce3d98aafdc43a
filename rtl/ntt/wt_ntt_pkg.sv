// Types and constants shared by the parts of the lattice engine.
package wt_ntt_pkg;

  localparam int COEFF_BITS = 25;

  typedef logic [COEFF_BITS-1:0] coeff_t;
  typedef logic [2*COEFF_BITS-1:0] pair_t;  // {odd, even}: one word of polynomial RAM
  typedef logic [5:0] slot_t;

  // Where a pair lives. Two pairs that a butterfly joins are always in different banks, and so
  // are equal positions of slots that differ modulo 4.
  typedef struct packed {
    logic [1:0]  bank;
    logic [10:0] row;
  } place_t;

  // The arithmetic unit's command, laid out like the MULTIPLY register.
  typedef struct packed {
    logic [1:0] plus;
    logic [1:0] times;
    logic [1:0] pairs;
    logic       negative;  // MULTIPLY.SUBTRACT or TRANSFORM.INVERSE
    slot_t      c;
    slot_t      b;
    slot_t      a;
    slot_t      d;
  } arith_t;

  // Laid out like the MOVE register.
  typedef struct packed {
    logic       reversed;
    logic [9:0] first;
    logic [1:0] sink;
    logic [1:0] source;
    slot_t      to;
    slot_t      from;
  } move_t;

  // Laid out like the FORMAT register.
  typedef struct packed {
    logic [2:0] rule;
    logic       wrap;
    logic [1:0] point;
    logic [1:0] field;
    logic [4:0] width;
  } format_t;

  // What the mover keeps from one MOVE to the next.
  typedef struct packed {
    logic [31:0] address;
    logic [14:0] count;
    logic [15:0] bytes;
    format_t     format;
    logic [25:0] offset;
    logic [31:0] scale;
    coeff_t      bound;
  } settings_t;

  typedef struct packed {
    logic   paired;      // 3329 with two coefficients in a cell: 128 cells, transformed fully
    coeff_t q;
    logic   incomplete;  // 3329: the transform stops at pairs, and R is 2^16
    logic   wide;        // 12289: 1024 coefficients, in four slots
    logic [12:0] q_high;  // (q - 1) / sqrt(R)
    logic [2:0]  table_page;  // the ring's roots start at 256 times this
  } ring_t;

  // Index 256 * i + j of a wide polynomial is index j of slot ^ i.
  function automatic logic [12:0] locate(input logic [5:0] slot, input logic [8:0] pair);
    logic [12:0] flat;
    flat   = {slot, 7'd0} ^ {4'd0, pair};
    locate = {flat[8], ^flat[8:0], flat[12:9], flat[7:1]};
  endfunction

endpackage
