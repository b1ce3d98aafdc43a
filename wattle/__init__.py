"""Wattle: what cryptography costs a battery, and how much of that hardware can take away."""

__version__ = "0.1.0"
