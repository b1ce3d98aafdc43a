wt_sha256_regs_pkg.sv
../common/wt_core_port.sv
../common/wt_dma.sv
wt_sha256_add.sv
wt_sha256_feed.sv
wt_sha256_schedule.sv
wt_sha256_compress.sv
wt_sha256.sv
