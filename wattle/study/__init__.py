"""Benchmarks and experiments that run on the SoC."""
