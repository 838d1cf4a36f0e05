"""Finding a hero: by its identity or, for a stat block that comes from outside the campaign, by its name."""

from collections.abc import Iterable, Sequence

from scathe.roster.combatant import PARTY
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.names import normalized_name, without_level


def heroes_of(board: Board) -> list[Member]:
    """Everyone on the party's side who has not left, including the dead and those who sit out."""
    return [member for member in board.members if member.side == PARTY and not member.is_gone]


def by_identity(members: Iterable[Member]) -> dict[str, Member]:
    return {member.identity: member for member in members}


def level_of(board: Board, member: Member) -> int:
    return board.combatant(member).level or 0


def match_names(names: Sequence[str], heroes: Iterable[Member]) -> list[Member | None]:
    """For each name, the hero that it stands for, if any. No hero is given twice.

    A whole name is tried first, then the name without its level, and then the names that a hero used to have.
    """
    matches: list[Member | None] = [None] * len(names)
    unmatched = by_identity(heroes)
    for key_of, former in (
        (normalized_name, False),
        (without_level, False),
        (normalized_name, True),
        (without_level, True),
    ):
        bearers: dict[str, dict[str, Member]] = {}
        for hero in unmatched.values():
            for name in hero.former_names if former else [hero.name]:
                bearers.setdefault(key_of(name), {})[hero.identity] = hero
        for index, name in enumerate(names):
            found = list(bearers.get(key_of(name), ()))
            if matches[index] is None and len(found) == 1:
                matches[index] = unmatched.pop(found[0], None)
    return matches


def rename(member: Member, name: str) -> None:
    """Give it a new name, and remember the old one so that files which still use it find the same hero."""
    if name != member.name:
        member.former_names = tuple(dict.fromkeys([*member.former_names, member.name]))
        member.name = name


def is_name_taken(board: Board, name: str, by_other_than: Member) -> bool:
    others = (member for member in board.members if member.id != by_other_than.id and not member.is_gone)
    return any(normalized_name(member.name) == normalized_name(name) for member in others)
