"""The rest of a sensor node: its radio, its battery, and its time asleep."""
