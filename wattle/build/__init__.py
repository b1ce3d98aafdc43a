"""Turns the sources into simulators, firmware images and bitstreams, cached by content."""
