"""What a printed card holds: the stat block, a track to tick, and boxes for whatever else is counted."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from scathe.rules.degrees import CRITICAL_GAP
from scathe.rules.state import fresh_state
from scathe.rules.tags import WEAPON_TYPES
from scathe.rules.thresholds import steps_for_roll, steps_of
from scathe.rulesets.reference import WoundLine, wound_lines
from scathe.table.engine.setting_conditions import conditions_on
from scathe.table.model.board import Board
from scathe.table.model.dealt_wounds import wounds_in_words
from scathe.table.model.member import Member
from scathe.table.views.current_numbers import guard_now, thresholds_of
from scathe.web.views.stat_block_layout import Layout, layout_on
from scathe.web.views.uses import uses_of
from scathe.web.views.wording import briefly, signed

_USUAL_STEPS, _MAX_STEPS = 10, 20
_MAX_BOXES = 12
_BOXES = {"injuries": 6, "bruised": 10, "bloodied": 6, "hurt": 10, "wounded": 3}


class PrintedTrack(NamedTuple):
    title: str
    """What a tick stands for."""
    columns: list[str]
    rows: dict[int, list[str]]
    """By step. A rolled check can read the steps before 0."""
    ticked: int


class Tally(NamedTuple):
    name: str
    boxes: int
    ticked: int


class PaperCard(NamedTuple):
    layout: Layout
    numbers: dict[str, object]
    """Those that only paper needs, since the table works them out itself."""
    track: PrintedTrack | None
    tallies: list[Tally]
    wounds: list[str]
    possible_wounds: list[WoundLine]
    """Those that weapons can deal to its body. The screen has the rest."""


def paper_cards(board: Board) -> list[tuple[PaperCard, list[Member]]]:
    """Each different card, with the members who get a copy of it."""
    alike = defaultdict[Hashable, list[Member]](list)
    for member in board.present():
        alike[member.sheet, member.side, repr(member.state), member.wounds].append(member)
    return [(_paper_card(board, members[0]), members) for members in alike.values()]


def _paper_card(board: Board, member: Member) -> PaperCard:
    stats = board.stats(member)
    numbers: dict[str, object] = {}
    if board.rules.pathfinder and stats.critical_gap != CRITICAL_GAP:
        numbers["Critical hit at"] = stats.defense + stats.critical_gap
    if board.rules.thresholds:
        numbers["Healing per step"] = stats.track.healing_per_step
    elif board.ruleset.family == "toughness":
        numbers["Healing per rank"] = stats.healing_per_rank
    if stats.recovery_bonus and board.rules.pathfinder:
        numbers["Recovery DC"] = signed(-stats.recovery_bonus)
    possible = wound_lines(stats.wounds, WEAPON_TYPES)
    layout, track = layout_on(board, member), _track(board, member)
    return PaperCard(layout, numbers, track, _tallies(board, member), wounds_in_words(member), possible)


def _with_only(board: Board, member: Member, **marks: int) -> Member:
    """A card outlasts the present wounds and conditions."""
    state = replace(fresh_state(board.stats(member)), **marks)  # type: ignore[arg-type]
    return replace(member, state=state)


def _marks_dealt(board: Board) -> set[str]:
    return {mark for rung in board.ruleset.rungs for mark in rung.marks}


def _track(board: Board, member: Member) -> PrintedTrack | None:
    rules, state = board.rules, member.state
    if board.ruleset.family == "soak":
        title = " or ".join(
            name for mark, name in (("hits", "Hit"), ("injuries", "Injury")) if mark in _marks_dealt(board)
        )
        return _modifier_track(board, member, title or "Hit", "hits", state.hits + state.injuries)
    if board.ruleset.family != "toughness":
        return None
    if rules.thresholds:
        first = steps_for_roll(20) if rules.rolled_check else 0
        steps = range(first, min(board.stats(member).track.length, _MAX_STEPS) + 1)
        return _threshold_track(board, member, "Step", steps, steps_of(state))
    if rules.rolled_check:
        return _modifier_track(board, member, "Rank", "bruised", state.bruised + state.bloodied)
    return _threshold_track(board, member, "Rank", range(_USUAL_STEPS + 1), state.bruised + state.bloodied)


def _modifier_track(board: Board, member: Member, title: str, mark: str, ticked: int) -> PrintedTrack:
    modifiers = (guard_now(board, _with_only(board, member, **{mark: step})) for step in range(_USUAL_STEPS + 1))
    rows = {step: [signed(modifier.value)] for step, modifier in enumerate(modifiers)}
    return PrintedTrack(title, [board.rules.check_name], rows, ticked)


def _threshold_track(board: Board, member: Member, title: str, steps: range, ticked: int) -> PrintedTrack:
    """A result that a worse one has overtaken gets a dash."""
    results = list(dict.fromkeys(row.name for row in board.stats(member).ladder.rows[1:]))
    rows = {}
    for step in steps:
        least = dict(thresholds_of(board, _with_only(board, member, bruised=step)))
        rows[step] = [str(least.get(result, "–")) for result in results]
    return PrintedTrack(title, briefly(results), rows, ticked)


def _tallies(board: Board, member: Member) -> list[Tally]:
    stats, conditions = board.stats(member), conditions_on(board, member)
    counted = _marks_dealt(board) | ({"wounded"} if board.rules.pathfinder else set())
    if board.ruleset.family == "toughness":
        counted.discard("bruised")  # The track holds them.
    if board.ruleset.family == "soak" and "hits" not in counted:
        counted.discard("injuries")
    tallies = [
        Tally(name.capitalize(), boxes, conditions.get(name, 0)) for name, boxes in _BOXES.items() if name in counted
    ]
    if board.ruleset.family not in ("d20-hp", "true20"):
        diehard = " (Diehard)" if board.combatant(member).diehard and board.rules.pathfinder else ""
        tallies.append(Tally(f"Dying{diehard}, dead at {stats.death_at}", stats.death_at, conditions.get("dying", 0)))
    if board.rules.pathfinder and (stats.hero or stats.hero_points):
        tallies.append(Tally("Hero Points", max(stats.hero_points, 3), member.state.hero_points))
    uses = (Tally(use.name, use.size, use.spent) for use in uses_of(board, member))
    return tallies + [tally for tally in uses if tally.boxes <= _MAX_BOXES]
