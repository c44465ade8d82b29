"""Pegboard: a physical Mastermind board."""

__version__ = "1.2.0"
