"""Credited Stack Overflow hints and summaries for the error in front of you."""

__version__ = "0.1.0"
