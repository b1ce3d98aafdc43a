// Types and GF(2^8) arithmetic shared by the modules of the AES core.
// Byte n of a block is bits 8n+7:8n, so word c is column c of the state and its byte r is row r.
package wt_aes_pkg;

  // The four tables of wt_aes_sbox.
  localparam logic [1:0] TABLE_ZERO = 2'd0;
  localparam logic [1:0] TABLE_FORWARD = 2'd1;
  localparam logic [1:0] TABLE_INVERSE = 2'd2;
  localparam logic [1:0] TABLE_INVERSE_MIX = 2'd3;

  // One pass over a run of blocks. Every mode of operation is a setting of these switches.
  typedef struct packed {
    logic cipher;       // blocks go through the cipher
    logic feed_data;    // the cipher's input includes the source word
    logic feed_chain;   // ... and the chain word
    logic feed_back;    // ... which after the first block is the previous result
    logic feed_j0;      // ... or has its counter word set to 1
    logic count;        // the chain block is a counter
    logic count_wide;   // ... of 128 bits, not 32
    logic keep_input;   // the cipher's input is the next chain block
    logic drain_data;   // the output includes the source word
    logic drain_chain;  // ... and the chain word
    logic drain_sizes;  // ... and GCM's block of bit lengths
    logic to_sink;      // the output goes to the destination
    logic to_chain;     // ... to the chain block
    logic to_hash;      // ... into GHASH
    logic to_hash_key;  // ... to the hash key
  } plan_t;

  function automatic logic [7:0] xtime(input logic [7:0] a);
    xtime = {a[6:0], 1'b0} ^ (a[7] ? 8'h1b : 8'h00);
  endfunction

  // MixColumns on one column (FIPS 197, 5.1.3).
  function automatic logic [31:0] mix_column(input logic [31:0] column);
    logic [31:0] below;
    logic [31:0] pairs;
    logic [31:0] doubled;
    below = {column[7:0], column[31:8]};
    pairs = column ^ below;
    doubled = {xtime(pairs[31:24]), xtime(pairs[23:16]), xtime(pairs[15:8]), xtime(pairs[7:0])};
    mix_column = doubled ^ below ^ {pairs[15:0], pairs[31:16]};
  endfunction

endpackage
