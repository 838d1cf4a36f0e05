"""Simulating many fights, and summarising the results."""
