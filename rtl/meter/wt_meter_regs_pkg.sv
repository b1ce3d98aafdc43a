// Generated from rtl/meter/core.toml by `make generate`. REG_ names are word addresses.
/* verilator lint_off UNUSEDPARAM */
package wt_meter_regs_pkg;
  localparam logic [31:0] ID = 32'h4d455401;
  localparam logic [3:0] ERROR_NONE = 4'd0;
  localparam logic [3:0] ERROR_BUSY = 4'd1;
  localparam logic [3:0] ERROR_COMMAND = 4'd2;
  localparam logic [3:0] ERROR_BUS = 4'd3;
  localparam logic [13:0] REG_ID = 14'h0000;
  localparam logic [13:0] REG_STATUS = 14'h0001;
  localparam int STATUS_BUSY_LSB = 0;
  localparam int STATUS_BUSY_BITS = 1;
  localparam int STATUS_DONE_LSB = 1;
  localparam int STATUS_DONE_BITS = 1;
  localparam int STATUS_ERROR_LSB = 4;
  localparam int STATUS_ERROR_BITS = 4;
  localparam logic [13:0] REG_CONTROL = 14'h0002;
  localparam int CONTROL_WIPE_LSB = 0;
  localparam int CONTROL_WIPE_BITS = 1;
  localparam logic [13:0] REG_COMMAND = 14'h0003;
  localparam int COMMAND_OP_LSB = 0;
  localparam int COMMAND_OP_BITS = 2;
  localparam logic [1:0] COMMAND_OP_CLEAR = 2'd0;
  localparam logic [1:0] COMMAND_OP_START = 2'd1;
  localparam logic [1:0] COMMAND_OP_STOP = 2'd2;
  localparam logic [1:0] COMMAND_OP_LOCK = 2'd3;
  localparam logic [13:0] REG_STATE = 14'h0004;
  localparam int STATE_RUNNING_LSB = 0;
  localparam int STATE_RUNNING_BITS = 1;
  localparam int STATE_LOCKED_LSB = 1;
  localparam int STATE_LOCKED_BITS = 1;
  localparam logic [13:0] REG_ENERGY = 14'h0008;
  localparam int ENERGY_WORDS = 3;
  localparam logic [13:0] REG_WEIGHT = 14'h0040;
  localparam int WEIGHT_WORDS = 64;
  localparam logic [13:0] REG_COUNT = 14'h0080;
  localparam int COUNT_WORDS = 128;
endpackage
/* verilator lint_on UNUSEDPARAM */
