wt_trng_regs_pkg.sv
../common/wt_core_port.sv
wt_trng_health.sv
wt_trng.sv
