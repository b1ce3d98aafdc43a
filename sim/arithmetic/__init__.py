"""Millions of operations on the RTL, driven from C++ because cocotb is too slow for them."""
