"""Combatants, their attacks and their tactics, as validated values in the words of the encounter file."""
