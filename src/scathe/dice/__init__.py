"""Dice: how they are written, where their faces come from, and the record of what was rolled."""
