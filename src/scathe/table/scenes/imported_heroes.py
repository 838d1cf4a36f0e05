"""Which of the campaign's heroes an imported stat block is a new version of."""

from collections.abc import Sequence
from typing import NamedTuple

from scathe.roster.combatant import Combatant
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.scenes.hero_lookup import by_identity, heroes_of, match_names


class KnownHero(NamedTuple):
    board: Board
    member: Member

    @property
    def combatant(self) -> Combatant:
        return self.board.combatant(self.member)


class Match(NamedTuple):
    """The hero who has an imported stat block's name."""

    hero: KnownHero
    doubt: str
    """Why the import should leave that hero alone unless the GM says otherwise. Empty if there is no such reason."""


def known_heroes(boards: Sequence[Board]) -> dict[str, KnownHero]:
    """Each hero by its identity, on the first of these boards that has it. A trial's heroes do not count."""
    known: dict[str, KnownHero] = {}
    for board in boards:
        if not board.scene.trial:
            for identity, member in by_identity(heroes_of(board)).items():
                known.setdefault(identity, KnownHero(board, member))
    return known


def match_imports(combatants: Sequence[Combatant], known: dict[str, KnownHero]) -> dict[int, Match]:
    """The matches, by index in `combatants`. Of several versions of one hero, the highest level gets the match."""
    indexes = [index for index, combatant in enumerate(combatants) if combatant.is_hero]
    indexes.sort(key=lambda index: -(combatants[index].level or 0))
    members = match_names([combatants[index].name for index in indexes], [hero.member for hero in known.values()])
    return {
        index: Match(known[member.identity], _doubt(combatants[index], known[member.identity].combatant))
        for index, member in zip(indexes, members, strict=True)
        if member
    }


def _doubt(new: Combatant, old: Combatant) -> str:
    if new.class_ and old.class_ and new.class_ != old.class_:
        return "is of another class"
    if new.level is not None and new.level < (old.level or 0):
        return "is of a higher level"
    return ""
