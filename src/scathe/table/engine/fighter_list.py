"""The list of fighters that a command hands to the rules."""

from bisect import insort
from collections.abc import Callable, Iterator
from typing import Any

from scathe.rules.fight import Fighter
from scathe.table.model.member import Member


class FighterList(list[Fighter]):
    """A list, indexed by id, that differs from a plain one in two ways.

    A rule may change any fighter that it looks up by index, so the lookup calls `touch` to copy that member first.
    Looping over the list copies nobody. `begin_fight` is the one rule that changes fighters in a loop.

    A loop meets reinforcements along with their group, although they joined last. That is how the simulator lists them,
    so a rule that takes whoever is listed first gives the same result in both.
    """

    def __init__(self, fighters: list[Fighter], members: list[Member], touch: Callable[[Member], object]) -> None:
        super().__init__(fighters)
        self._members, self._touch = members, touch
        self._by_group = sorted(fighters, key=self._group_of)

    def _group_of(self, fighter: Fighter) -> int:
        return self._members[fighter.who].group

    def __getitem__(self, who: Any) -> Any:
        self._touch(self._members[who])
        return super().__getitem__(who)

    def __iter__(self) -> Iterator[Fighter]:
        return iter(self._by_group)

    def append(self, fighter: Fighter) -> None:
        super().append(fighter)
        insort(self._by_group, fighter, key=self._group_of)
