"""Combatants' numbers as they now stand, with their wounds and conditions counted."""

from bisect import bisect_left
from typing import NamedTuple

from scathe.dice.ledger import Ledger, Total, blank_dice
from scathe.roster.attacks import Harm
from scathe.rules.attack_roll import attack_bonus, defense_of
from scathe.rules.damage import force_of
from scathe.rules.damage_checks import STATIC_BASE, check_bonus_of
from scathe.rules.damage_sources import Attack
from scathe.rules.fight import Blow
from scathe.rules.stats import Family, Rules
from scathe.rules.thresholds import steps_of, threshold
from scathe.rulesets import attack_of
from scathe.table.model.board import Board
from scathe.table.model.member import Member

_MAX_DAMAGE = 10_000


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
    dice.total(board.rules.check_name, check_bonus_of(dice, board.rules, board.fighter_of(member), _plain_blow(board)))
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


def max_hit_points_of(board: Board, member: Member) -> int | None:
    return board.stats(member).hp - member.state.drained_hp if board.rules.hit_points else None


def hit_points_of(board: Board, member: Member) -> int | None:
    return board.stats(member).hp - member.state.damage if board.rules.hit_points else None
