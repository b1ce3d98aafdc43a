"""What the SoC is made of, as plain data: cores, configurations, addresses, events."""
