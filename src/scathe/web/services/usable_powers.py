"""A combatant's powers and common actions, read once for each stat block."""

from scathe.roster.words import folded
from scathe.rulesets.repertoire import common_actions
from scathe.table.engine.power_lookup import Usable, action_named, power_named, powers_of
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.web.caching import cached_by_stat_block


@cached_by_stat_block
def usable_powers(board: Board, member: Member) -> dict[str, Usable]:
    """Each is keyed by what a command calls it."""
    names = [power.name for power in board.stats(member).powers]
    references = (reference_to(names, power.index) for power in powers_of(board, member))
    return {reference: power_named(board, member, reference) for reference in references}


@cached_by_stat_block
def usable_actions(board: Board, member: Member) -> list[Usable]:
    """Outside Pathfinder these are the house rules' own, and the ways out of a condition."""
    ruleset = board.ruleset
    actions = (action_named(board, member, name) for name in common_actions(ruleset))
    return [
        action
        for action in actions
        if ruleset.is_pathfinder or action.written in ruleset.action or action.power.requires.user_has
    ]


def reference_to(names: list[str], index: int) -> str:
    """What a command calls a Strike or a power: its name, or its number if an earlier one has that name."""
    return str(index + 1) if folded(names[index]) in map(folded, names[:index]) else names[index]
