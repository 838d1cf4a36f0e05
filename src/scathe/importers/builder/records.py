"""What each format's reader hands back."""

from collections.abc import Callable
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.importers.json_access import Table

_LONGEST_NAME_SHOWN = 80


class Record(NamedTuple):
    """One combatant of a file, read only when it is wanted, so that a fault in it spoils no other."""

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
    def whereabouts(self) -> str:
        """What a refusal calls it."""
        return ": ".join(filter(None, [self.location, self.name[:_LONGEST_NAME_SHOWN]]))

    @classmethod
    def refused(cls, name: str, refusal: ScatheError) -> "Record":
        """One that is known to be faulty before it is read."""

        def read() -> Table:
            raise ScatheError(*refusal.args)

        return cls(name, read)
