"""What a page says beside a forecast's numbers. None of it needs the simulator, so it shows while that compiles."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scathe.encounters.ignored_options import IgnoredOptions, unused_options
from scathe.encounters.threat import ThreatRating, threat_rating
from scathe.roster.combatant import PARTY, Combatant
from scathe.roster.corrections import ability_named_in, played_names
from scathe.roster.words import folded
from scathe.rules.state import is_knocked_out
from scathe.rulesets.conversions import not_modelled_of
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.views.victory import is_decided, sides_standing
from scathe.web.background.forecast_history import Point
from scathe.web.caching import cached_by_stat_block

_MIN_GAP_BETWEEN_MARKS = 0.09
"""As a share of the chart's width."""
_FIGHTING_WORDS = re.compile(
    r"\b(DC|AC|sav(e|es|ing)|\d+d\d+|damage[sd]?|Strikes?|attacks?|Hit Points|HP|heal\w*|immun\w+|resist\w+|summon\w*"
    r"|di(e|es)|dead|kill\w*|destroy\w*|grab\w*|restrain\w*|swallow\w*|paraly\w+|petrif\w+|stun\w*|slowed|quickened"
    r"|confus\w+|control\w*|blind\w*|invisib\w+|unconscious|sleep\w*|asleep|frightened|fleeing|prone)\b",
    re.IGNORECASE,
)


class ForecastNotes(NamedTuple):
    winners: list[str] | None
    """The one side left standing, or no side. It is `None` while the fight is undecided."""
    has_dropped: bool
    """A hero is down or dead already, so the chance of that is no longer a matter of sampling."""
    has_died: bool
    decisive: dict[str, list[str]]
    """By stat block, with the foes first, what is not played and could decide the fight."""
    minor: dict[str, list[str]]
    """The rest of what is not played."""
    ignored_options: IgnoredOptions


def forecast_notes(board: Board) -> ForecastNotes:
    members = list(board.present())
    heroes = [member for member in members if member.side == PARTY]
    decisive: dict[str, list[str]] = {}
    minor: dict[str, list[str]] = {}
    for name, member in _living_stat_blocks(board, members).items():
        for note, is_decisive in _unplayed(board, member):
            (decisive if is_decisive else minor).setdefault(name, []).append(note)
    return ForecastNotes(
        winners=sides_standing(board) if is_decided(board) else None,
        has_dropped=any(is_knocked_out(hero.state) for hero in heroes),
        has_died=any(hero.state.dead for hero in heroes),
        decisive=decisive,
        minor=minor,
        ignored_options=unused_options(board.ruleset),
    )


@cached_by_stat_block
def _unplayed(board: Board, member: Member) -> list[tuple[str, bool]]:
    """Each thing of its stat block that is not played, and whether that could decide the fight."""
    who = board.combatant(member)
    return [(note, could_decide(who, note)) for note in not_modelled_of(board.ruleset, who)]


def _living_stat_blocks(board: Board, members: list[Member]) -> dict[str, Member]:
    """One that several share goes by its own name, and any other by the name that it has at the table."""
    users: dict[int, list[Member]] = {}
    for member in sorted(members, key=lambda member: member.side == PARTY):
        if not member.state.dead:
            users.setdefault(id(board.combatant(member)), []).append(member)
    named: dict[str, Member] = {}
    for first, *others in users.values():
        who = board.combatant(first)
        named[who.name if others and who.name not in named else first.name] = first
    return named


def could_decide(who: Combatant, note: str) -> bool:
    """Anything that is not played could, unless it is part of a played ability or its text is not about fighting."""
    name = folded(ability_named_in(note))
    if "(" in note and name in played_names(who):
        return False
    text = next((ability.text for ability in who.abilities if folded(ability.name) == name), "")
    return not text or _FIGHTING_WORDS.search(f"{note} {text}") is not None


def threat_on(board: Board) -> ThreatRating | None:
    """Pathfinder's rating of a fight that is about to begin. Other games have none."""
    if not board.ruleset.is_pathfinder:
        return None
    groups: dict[tuple[int, int], Combatant] = {}
    for member in board.present():
        who = board.combatant(member)
        if not member.state.dead:
            # A group with reinforcements counts once, for all who may come. Anyone else counts for itself.
            key = id(who), member.group if who.reinforcements else member.id
            groups[key] = who.model_copy(update={"side": member.side, "count": 1})
    return threat_rating(groups.values())


def round_marks(history: Sequence[Point]) -> dict[int, str]:
    """Where each round begins, for as many as there is room to label."""
    marks: dict[int, str] = {}
    for index, point in enumerate(history):
        begins = point.round and (index == 0 or point.round != history[index - 1].round)
        if begins and index - max(marks, default=-len(history)) >= _MIN_GAP_BETWEEN_MARKS * len(history):
            marks[index] = f"R{point.round}"
    return marks
