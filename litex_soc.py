"""The Wattle SoC for a board, with the usual LiteX flags."""
