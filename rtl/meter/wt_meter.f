wt_meter_regs_pkg.sv
../common/wt_core_port.sv
wt_meter_flips.sv
wt_meter.sv
