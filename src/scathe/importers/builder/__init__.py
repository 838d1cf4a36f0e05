"""Turning the facts that a reader found into a stat block, in the same way for every format."""
