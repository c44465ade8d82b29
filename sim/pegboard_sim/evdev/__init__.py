"""Simulated keyboards and pads, and the part of Linux that they plug into."""
