"""Combatants' numbers as they now stand, for showing, for odds and for forecasts."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from scathe.dice.ledger import Ledger, Total, blank_dice
from scathe.roster.attacks import Harm
from scathe.roster.combatant import Combatant
from scathe.roster.tactics import Tactics
from scathe.rules.attack_roll import attack_bonus, defense_of
from scathe.rules.attacks import Attack
from scathe.rules.checks import STATIC_BASE, guard_of
from scathe.rules.damage import force_of
from scathe.rules.dice import NONE
from scathe.rules.effects.records import Condition, key_of
from scathe.rules.effects.status import refresh
from scathe.rules.fight import Blow, Fight, Fighter
from scathe.rules.numbers import Modifier
from scathe.rules.order import link
from scathe.rules.state import Effect, effects_of
from scathe.rules.stats import Family, Rules
from scathe.rules.thresholds import steps_of, threshold
from scathe.rulesets import Ruleset, attack_of
from scathe.table.model.board import Board
from scathe.table.model.effects import fighter_with, renumbered
from scathe.table.model.records import Member

_MAX_DAMAGE = 10_000


class Matchup(NamedTuple):
    """One attack as it would be made now, for the exact odds. The fighters are copies."""

    rules: Rules
    attacker: Fighter
    attack: Attack
    target: Fighter


class FightPosition(NamedTuple):
    """A fight as plain, picklable values. Each list is by `Fighter.who`; those who have left are not in it."""

    ruleset: Ruleset
    fight: Fight
    combatants: list[Combatant]
    names: list[str]
    sides: list[str]
    groups: list[int]
    tactics: dict[str, Tactics]
    surprise: str | None


class Threshold(NamedTuple):
    row: str
    at: int
    """The lowest value that gives this row, in the unit that `thresholds_count` names."""


def _last_total(dice: Ledger) -> Total:
    total = dice.entries[-1]
    assert isinstance(total, Total)
    return total


def defense_name(rules: Rules) -> str:
    return "AC" if rules.pathfinder else "Defense"


def defense_now(board: Board, member: Member) -> Total:
    defense_of(dice := blank_dice(), board.rules, board.fighter_of(member))
    return _last_total(dice)


def guard_now(board: Board, member: Member) -> Total:
    """Its Soak or Toughness modifier against a lethal blow to which no damage reduction applies."""
    dice = blank_dice()
    dice.total(board.rules.check_name, guard_of(dice, board.rules, board.fighter_of(member), _plain_blow(board)))
    return _last_total(dice)


def _plain_blow(board: Board) -> Attack:
    return attack_of(board.ruleset, Harm.model_construct(name="blow"))


def attack_bonus_now(board: Board, member: Member, attack: Attack) -> Total:
    dice = blank_dice()
    dice.total("attack", attack_bonus(dice, board.rules, board.fighter_of(member), attack))
    return _last_total(dice)


def thresholds_count(rules: Rules) -> str:
    if rules.family != Family.TOUGHNESS:
        return "failed by"
    return f"damage, on a roll of {STATIC_BASE}" if rules.rolled_check else "damage"


def thresholds_of(board: Board, member: Member) -> list[Threshold]:
    """The current threshold of each harmful row of the member's ladder."""
    rules, fighter = board.rules, board.fighter_of(member)
    ladder, found = fighter.stats.ladder, dict[str, int]()
    needed = list(ladder.starts)
    if rules.thresholds:
        needed = _least_damage_for_each_row(board, member)
    elif rules.family == Family.TOUGHNESS:
        toughness, attack, blow = STATIC_BASE + guard_now(board, member).value, _plain_blow(board), Blow()

        def force(damage: int) -> int:
            blow.damage = damage
            return force_of(blank_dice(), rules, fighter, attack, fighter, blow)

        needed = [bisect_left(range(_MAX_DAMAGE), toughness + start, lo=1, key=force) for start in needed]
    for row, at in zip(ladder.rows[1:], needed, strict=True):
        if at < _MAX_DAMAGE:
            found.setdefault(row.name, at)
    # Of rows that the same damage reaches, only the worst can come up.
    return [Threshold(row, at) for at, row in {at: row for row, at in found.items()}.items()]


def _least_damage_for_each_row(board: Board, member: Member) -> list[int]:
    track, steps, bonus = board.stats(member).track, steps_of(member.state), guard_now(board, member).value
    return [threshold(track, row, steps, bonus) for row in range(1, len(track.shares) + 1)]


def named_thresholds(board: Board, member: Member) -> dict[str, int | None]:
    """The least damage that now gives each result or a worse one. It is `None` if a house ladder has no such row."""
    rows = list(zip(board.stats(member).ladder.rows[1:], _least_damage_for_each_row(board, member), strict=True))
    return {
        "bruised": next((least for row, least in rows if row.harms), None),
        "bloodied": next((least for row, least in rows if row.bloodied or row.drop), None),
        "down": next((least for row, least in rows if row.drop), None),
    }


def matchup(board: Board, attacker: Member, attack: int, target: Member, one_offs: Sequence[Modifier] = ()) -> Matchup:
    """`attack` is an index among the attacker's Strikes. The one-off modifiers become an effect on both fighters."""
    numbers = reduce(or_, (modifier.numbers for modifier in one_offs), 0)
    added = [Effect(Condition("one-offs", key_of("one-offs"), modifiers=tuple(one_offs), numbers=numbers))]
    striker, victim = (
        fighter_with(board.rules, board.fighter_of(member), effects_of(member.state) + (added if one_offs else []))
        for member in (attacker, target)
    )
    return Matchup(board.rules, striker, striker.stats.attacks[attack], victim)


def snapshot(board: Board) -> FightPosition:
    members = list(board.present())
    index_of = {member.id: index for index, member in enumerate(members)}
    fighters = [board.fighter_of(member) for member in members]
    for index, fighter in enumerate(fighters):
        fighter.who, fighter.master = index, index_of.get(fighter.master, NONE)
        fighter.state = renumbered(fighter.state, index, index_of)
        refresh(board.rules, fighter)
    fight = Fight(board.rules, fighters, turn=index_of.get(board.scene.turn, NONE), round=board.scene.round)
    for member in board.in_order():
        link(fight, fighters[index_of[member.id]], NONE)
    return FightPosition(
        board.ruleset,
        fight,
        [board.combatant(member) for member in members],
        [member.name for member in members],
        [member.side for member in members],
        [member.group for member in members],
        {side: Tactics.read(table) for side, table in json.loads(board.scene.tactics).items()},
        board.scene.surprise,
    )
