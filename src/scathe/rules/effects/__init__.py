"""Conditions, modifiers and afflictions.

A condition is one entry of data. An effect is one source of a condition on one fighter, with its own value and end.
"""
