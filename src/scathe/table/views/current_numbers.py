"""Combatants with their conditions and effects folded into their numbers, for showing, for odds and for forecasts."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scathe.dice.ledger import Ledger, Term, Total
from scathe.roster.attacks import Harm
from scathe.roster.combatant import Combatant
from scathe.roster.tactics import Tactics
from scathe.rules.attack_roll import attack_bonus, defense_of
from scathe.rules.checks import STATIC_BASE, guard_of
from scathe.rules.damage import force_of
from scathe.rules.order import link
from scathe.rules.state import Blow, Fight, Fighter, copy_state
from scathe.rules.stats import NONE, Attack, Family, Rules, Save
from scathe.rules.thresholds import steps_of, threshold
from scathe.rulesets import Ruleset, attack_of
from scathe.table.engine.attacks import Weapon, added_to, damage_bonuses, weapon_of, with_more_damage
from scathe.table.engine.modifiers import Use, stacked, standing_bonuses, worth
from scathe.table.model.board import Board
from scathe.table.model.records import Bonus, Member

_MAX_DAMAGE = 10_000


class Matchup(NamedTuple):
    """What `rules.blows.strike` needs for one attack as it would be made now. The fighters are copies."""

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
    """The least that comes to this row, of what `thresholds_count` says."""


def _blank() -> Ledger:
    """Dice for a rule that rolls nothing, on which it writes its terms."""
    return Ledger(lambda count: 0)


def _summed(board: Board, member: Member, use: Use, parts: Sequence[Term], more: Sequence[Bonus] = ()) -> Total:
    bonuses = standing_bonuses(board.ruleset, member, use) + [each for each in more if each.to == use.number]
    every = tuple(stacked(parts, bonuses))
    return Total(use.number, worth(every), every)


def _terms(dice: Ledger) -> list[Term]:
    last = dice.entries[-1] if dice.entries else None
    return [each for each in (last.parts if isinstance(last, Total) else dice.pending) if isinstance(each, Term)]


def defense_name(rules: Rules) -> str:
    return "AC" if rules.pathfinder else "Defense"


def defense_now(board: Board, member: Member, more: Sequence[Bonus] = ()) -> Total:
    defense_of(dice := _blank(), board.rules, board.fighter_of(member))
    return _summed(board, member, Use("defense"), _terms(dice), more)._replace(label=defense_name(board.rules))


def guard_now(board: Board, member: Member) -> Total:
    """Its Soak or Toughness modifier against a lethal blow to which no damage reduction applies."""
    guard_of(dice := _blank(), board.rules, board.fighter_of(member), _plain_blow(board))
    return _summed(board, member, Use("check"), _terms(dice))._replace(label=board.rules.check_name)


def _plain_blow(board: Board) -> Attack:
    return attack_of(board.ruleset, Harm.model_construct(name="blow"))


def attack_bonus_now(board: Board, member: Member, weapon: Weapon, more: Sequence[Bonus] = ()) -> Total:
    attack_bonus(dice := _blank(), board.rules, board.fighter_of(member), weapon.attack)
    return _summed(board, member, Use("attack", weapon.manner), _terms(dice), more)


def save_now(board: Board, member: Member, save: Save) -> int:
    return board.stats(member).saves[save] + _summed(board, member, Use("save", save.name.lower()), []).value


def thresholds_count(rules: Rules) -> str:
    if rules.family != Family.TOUGHNESS:
        return "failed by"
    return f"damage, on a roll of {STATIC_BASE}" if rules.rolled_check else "damage"


def thresholds_of(board: Board, member: Member) -> list[Threshold]:
    """For each row that harms, what it takes now."""
    rules, fighter = board.rules, board.fighter_of(member)
    ladder, found = fighter.stats.ladder, dict[str, int]()
    needed = list(ladder.starts)
    if rules.thresholds:
        needed = _least_damage_for_each_row(board, member)
    elif rules.family == Family.TOUGHNESS:
        toughness, attack, blow = STATIC_BASE + guard_now(board, member).value, _plain_blow(board), Blow()

        def force(damage: int) -> int:
            blow.damage = damage
            return force_of(_blank(), rules, attack, fighter, blow)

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


def _folded_attack(board: Board, member: Member, weapon: Weapon, more: Sequence[Bonus] = ()) -> Attack:
    plain = attack_bonus(_blank(), board.rules, board.fighter_of(member), weapon.attack)
    change = attack_bonus_now(board, member, weapon, more).value - plain
    bonuses = damage_bonuses(board, member, weapon) + [each for each in more if each.to == "damage"]
    attack = with_more_damage(weapon.attack, bonuses)
    return replace(attack, bonus=added_to("bonus", attack.bonus, [("conditions", change)])) if change else attack


def fighter_now(board: Board, member: Member, more: Sequence[Bonus] = ()) -> Fighter:
    """A copy whose stats hold whatever the table adds to its defense, check, saves and Strikes."""
    fighter = board.fighter_of(member)
    stats = fighter.stats
    if member.conditions or member.effects or more:
        weapons = map(Weapon, board.combatant(member).attack, stats.attacks)
        stats = replace(
            stats,
            defense=stats.defense + defense_now(board, member, more).value - defense_of(_blank(), board.rules, fighter),
            guard=stats.guard + _summed(board, member, Use("check"), [], more).value,
            saves=tuple(save_now(board, member, save) for save in Save),
            attacks=tuple(_folded_attack(board, member, weapon) for weapon in weapons),
        )
    return Fighter(member.id, stats, copy_state(member.state), fighter.initiative)


def matchup(board: Board, attacker: str, target: str, attack: str | None = None, more: Sequence[Bonus] = ()) -> Matchup:
    """`more` are one-off modifiers. The attacker's state holds its multiple attack penalty."""
    wielder = board.find(attacker)
    folded = _folded_attack(board, wielder, weapon_of(board, wielder, attack), more)
    return Matchup(board.rules, fighter_now(board, wielder), folded, fighter_now(board, board.find(target), more))


def snapshot(board: Board) -> FightPosition:
    members = list(board.present())
    places = {member.id: place for place, member in enumerate(members)}
    fighters = [replace(fighter_now(board, member), who=places[member.id]) for member in members]
    fight = Fight(board.rules, fighters, turn=places.get(board.scene.turn, NONE), round=board.scene.round)
    for member in board.in_order():
        link(fight, fighters[places[member.id]], NONE)
    return FightPosition(
        board.ruleset,
        fight,
        [board.combatant(each) for each in members],
        [each.name for each in members],
        [each.side for each in members],
        [each.group for each in members],
        {side: Tactics.read(table) for side, table in json.loads(board.scene.tactics).items()},
        board.scene.surprise,
    )
