// The butterfly's arithmetic for one modulus. Each of Montgomery's two steps takes a multiple of Q
// away and divides exactly by D, so the result is the product over D * D modulo Q, for every
// product in range. The partial products that make up product_q are left to simulation.
module reduction_proof #(
    parameter int Q = 3329,
    parameter int D = 256
) (
    input logic clk_i,
    input logic [24:0] x_i, y_i, w_i,
    input logic inverse_i
);
  typedef logic signed [52:0] wide_t;

  logic [24:0] sum, difference;
  wt_ntt_butterfly butterfly (
      .clk_i, .q_i(25'(Q)), .q_high_i(13'((Q - 1) / D)), .short_digit_i(D == 256), .inverse_i,
      .x_i, .y_i, .w_i, .sum_o(sum), .difference_o(difference)
  );

  function automatic logic reduces(input logic [24:0] result, input logic signed [27:0] value);
    wide_t gap = wide_t'(result) - wide_t'(value);
    return result < 25'(Q) && (gap == 0 || gap == wide_t'(Q) || gap == -wide_t'(Q));
  endfunction

  function automatic logic divides(input wide_t quotient, input wide_t value);
    return quotient * wide_t'(D) + (value & (wide_t'(D) - 1)) * wide_t'(Q) == value;
  endfunction

  wire wide_t product = wide_t'(butterfly.u_modmul.product_q);
  wire wide_t once = wide_t'($signed(butterfly.u_modmul.once_q));
  wire wide_t twice = wide_t'($signed(butterfly.u_modmul.twice_q));

  // The pipeline keeps no state, so it is enough to follow the operands of cycle 0 through it.
  logic [3:0] cycle_q = '0;

  // Element n is the value n + 1 cycles ago.
  wide_t [1:0] product_q, once_q;
  logic [27:0] twice_q;
  logic [10:0][27:0] x_q, y_q;
  logic [1:0][27:0] reduced_q;
  logic inverse_q;

  always_ff @(posedge clk_i) begin
    cycle_q <= cycle_q + 4'd1;
    product_q <= {product_q[0], product};
    once_q <= {once_q[0], once};
    twice_q <= 28'(twice);
    x_q <= {x_q[9:0], 28'(x_i)};
    y_q <= {y_q[9:0], 28'(y_i)};
    reduced_q <= {reduced_q[0], 28'(butterfly.product)};
    inverse_q <= inverse_i;
  end

  always_comb begin
    assume (x_i < 25'(Q) && (!inverse_i || y_i < 25'(Q)) && (cycle_q == '0 || inverse_i == inverse_q));
    case (cycle_q)
      4'd2: if (inverse_i) gap: assert (reduces(butterfly.multiplicand_q, y_q[1] - x_q[1]));
      4'd4: assume (product < 2 * wide_t'(Q) * wide_t'(D) * wide_t'(D) && (D != 256 || product < 1 << 28));
      4'd6: begin
        first_step: assert (divides(once, product_q[1]));
        assert (once > -wide_t'(Q) && once < 2 * wide_t'(Q) * wide_t'(D) && (D != 256 || once < 1 << 20));
      end
      4'd8: begin
        second_step: assert (divides(twice, once_q[1]));
        assert (twice > -wide_t'(Q) && twice < 2 * wide_t'(Q));
      end
      4'd9: reduced: assert (reduces(butterfly.product, twice_q));
      4'd11: begin
        sums: assert (reduces(sum, x_q[10] + (inverse_i ? y_q[10] : reduced_q[1])));
        subtracts: assert (reduces(difference, (inverse_i ? '0 : x_q[10]) - reduced_q[1]));
      end
      default: ;
    endcase
  end
endmodule
