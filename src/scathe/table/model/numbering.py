"""Who has been in a scene so far, for numbering newcomers and counting reinforcements."""

from collections import Counter
from collections.abc import Iterable

from scathe.table.model.member import Member
from scathe.table.model.names import split_number


class Numbering:
    def __init__(self, members: Iterable[Member]) -> None:
        self.group_sizes = Counter[int]()
        self._highest = Counter[str]()
        for member in members:
            self.count(member)

    def count(self, member: Member) -> None:
        """Record a member. A name with no number counts as number 1 for as long as that member is in the scene."""
        self.group_sizes[member.group] += 1
        name = member.name.casefold()
        self._highest[name] = max(self._highest[name], 0 if member.is_gone else 1)
        kind, number = split_number(name)
        self._highest[kind] = max(self._highest[kind], number)

    def highest_number(self, name: str) -> int:
        """The highest number that has been used with this name, or 0 if nobody has had the name."""
        return self._highest[name.casefold()]
