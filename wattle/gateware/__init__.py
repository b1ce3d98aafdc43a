"""The LiteX SoC and its wrappers around the RTL."""
