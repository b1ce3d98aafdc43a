// The register in front of the state: cuts the last lane of a message short, pads it (FIPS 202,
// B.2) and applies the address changes of a hash chain. lane_o is zero unless a lane was loaded
// in the cycle before; the tweaks apply in the cycle they are given.
module wt_keccak_feed (
    input  logic        clk_i,
    input  logic        load_i,
    input  logic [63:0] lane_i,
    input  logic        last_i,
    input  logic [2:0]  bytes_i,   // with last_i: how many bytes belong to the message
    input  logic        sha3_i,
    input  logic        close_i,
    input  logic [7:0]  low_tweak_i,
    input  logic [7:0]  high_tweak_i,
    output logic [63:0] lane_o
);
  localparam logic [7:0] SHA3_SUFFIX = 8'h06;
  localparam logic [7:0] SHAKE_SUFFIX = 8'h1F;

  logic [63:0] lane_q;
  logic [7:0] suffix_at_q;
  logic close_q;

  always_ff @(posedge clk_i) begin
    for (int k = 0; k < 8; k++) begin
      if (!load_i || (last_i && 3'(k) >= bytes_i)) lane_q[8*k+:8] <= '0;
      else lane_q[8*k+:8] <= lane_i[8*k+:8];
    end
    suffix_at_q <= 8'(load_i && last_i) << bytes_i;
    close_q <= close_i;
  end

  always_comb begin
    lane_o = lane_q ^ {high_tweak_i, 24'd0, low_tweak_i, 24'd0} ^ {close_q, 63'd0};
    for (int k = 0; k < 8; k++) begin
      if (suffix_at_q[k]) lane_o[8*k+:8] = lane_o[8*k+:8] ^ (sha3_i ? SHA3_SUFFIX : SHAKE_SUFFIX);
    end
  end
endmodule
