"""Exact odds of an attack or a duel, found by following every possible roll."""
