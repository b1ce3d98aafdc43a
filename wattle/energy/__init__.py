"""Energy profiles: the weights that the on-chip meter multiplies its counts by."""
