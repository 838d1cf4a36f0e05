"""Copies of a fight in progress, from which the lab works out odds and forecasts."""

import json
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from scathe.roster.combatant import Combatant
from scathe.roster.tactics import Tactics
from scathe.rules.damage_sources import Attack
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import Condition, key_of
from scathe.rules.effects.status import refresh
from scathe.rules.fight import Fight, Fighter
from scathe.rules.numbers import Modifier
from scathe.rules.order import link
from scathe.rules.state import Effect, effects_of
from scathe.rules.stats import Rules
from scathe.rulesets import Ruleset
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.member_effects import fighter_with, renumbered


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
