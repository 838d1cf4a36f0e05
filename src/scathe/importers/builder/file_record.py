"""The record that each format's reader returns for each combatant in a file."""

from collections.abc import Callable
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.importers.json_access import Table
from scathe.importers.text.markdown import visible

_LONGEST_NAME_SHOWN = 80


class Record(NamedTuple):
    """One combatant in a file. It is read only when it is needed, so an error in it does not affect the others."""

    name: str
    read: Callable[[], Table]
    needs: tuple[str, ...] = ("level", "ac", "hp")
    """The keys without which it cannot fight."""
    why_lacking: str = "it may be only part of a stat block"
    location: str = ""
    """Where it is in the file, if that has rows or lines."""
    is_strict: bool = False
    """Whether an invalid entry refuses the whole combatant. That suits the GM's own files, which the GM can mend."""

    @property
    def description(self) -> str:
        """How an error message refers to it."""
        return ": ".join(filter(None, [self.location, visible(self.name[:_LONGEST_NAME_SHOWN])]))

    @classmethod
    def refused(cls, name: str, refusal: ScatheError) -> "Record":
        """A record that is already known to be faulty. Reading it raises the error."""

        def read() -> Table:
            raise ScatheError(*refusal.args)

        return cls(name, read)
