"""The part of a sum that a player cannot know of, and so leaves out of a total."""

from scathe.dice.ledger import Ledger
from scathe.roster.combatant import PARTY
from scathe.rules.effects.modifiers import modifier_against
from scathe.rules.numbers import Modifier
from scathe.rules.tags import NO_TAGS
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.member_effects import without_secrets


class _WithOneOffs(Ledger):
    def __init__(self, one_offs: tuple[Modifier, ...]) -> None:
        super().__init__(lambda count: 0)
        self._one_offs = one_offs

    def one_offs(self, number: int, who: int) -> tuple[Modifier, ...]:
        return self._one_offs


def secret_names(member: Member) -> set[str]:
    """Only a hero's effects can be secret from the one who rolls, since the GM rolls for the other sides."""
    return {note.name for note in member.effect_notes if note.secret and member.side == PARTY}


def unknown_to_roller(board: Board, member: Member, number: int, other: int, one_offs: tuple[Modifier, ...]) -> int:
    """By how much the command's modifiers and any secret effects change a `Number`, once they are stacked."""
    if not (one_offs or secret_names(member)):
        return 0
    rules, fighter = board.rules, board.fighter_of(member)
    known = without_secrets(rules, member, fighter) if secret_names(member) else fighter
    in_all = modifier_against(_WithOneOffs(one_offs), rules, fighter, number, other, NO_TAGS, False)
    return in_all - modifier_against(_WithOneOffs(()), rules, known, number, other, NO_TAGS, False)
