"""Carrying out a command: turns, initiative, durations and attacks."""
