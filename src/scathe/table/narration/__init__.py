"""Lines to read aloud, and the named wounds that they leave."""

from scathe.table.narration.narrator import HarmSource, Narrator
from scathe.table.narration.phrase_picker import PhrasePicker

__all__ = ["HarmSource", "Narrator", "PhrasePicker"]
