"""Encounters: who fights, under which rules and with what tactics; and the files that hold them."""

from scathe.encounters.encounter import Encounter
from scathe.encounters.loading import example_names, load_day, load_encounter, read_encounter

__all__ = ["Encounter", "example_names", "load_day", "load_encounter", "read_encounter"]
