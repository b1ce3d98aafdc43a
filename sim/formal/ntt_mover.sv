// Why the lattice engine starts DMA only while it is idle, as dma_contract.sv demands: the mover
// takes one command at a time, and reports its end only when DMA has finished.
module ntt_mover_proof (
    input logic clear_q, dma_clear_q, move_start, move_done
);
  localparam logic [1:0] RUNNING = 2'd3;

  wire [1:0] working = {wt_ntt.u_mover.running_q, wt_ntt.u_mover.draining_q};
  wire [3:0] stages = {move_start, working, move_done};
  wire transfers = wt_ntt.u_dma.reading || wt_ntt.u_dma.writing_q;

  always_comb begin
    if (wt_ntt.u_dma.checking && !dma_clear_q) begin
      assert (!transfers || working != '0);
      assert (stages == '0 || (!clear_q && wt_ntt.u_dispatch.move_q == RUNNING));
      assert ((stages & (stages - 4'd1)) == '0);
    end
    if (wt_ntt.u_dma.checking) assert (clear_q || !dma_clear_q);
  end
endmodule

bind wt_ntt ntt_mover_proof proof (.*);
