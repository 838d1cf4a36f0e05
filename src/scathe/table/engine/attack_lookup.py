"""Finds the attack that a command names, and adds any extra damage to it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scathe.dice.notation import DiceSum
from scathe.errors import ScatheError, unknown
from scathe.roster.attacks import Harm
from scathe.rules.damage_sources import Attack, DiceGroup, Part
from scathe.rules.dice import Sum
from scathe.rules.powers.power_record import Power
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.names import normalized_name


class Weapon(NamedTuple):
    """An attack or a power, both as its stat block has it and as the rules read it."""

    written: Harm
    attack: Attack


def index_named(kind: str, owner: Member, listed: Sequence[Harm | Power], name: str | None) -> int:
    """Find an attack or a power by its name, or by its number from 1. With no name, it is the first."""
    if not listed:
        raise ScatheError(f"{owner.name} has no {kind}; give it one with edit, or use the damage command")
    names = [normalized_name(entry.name) for entry in listed]
    wanted = normalized_name(name) if name else names[0]
    if wanted in names:
        return names.index(wanted)
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise unknown(f"{kind} of {owner.name}", name, [entry.name for entry in listed])


def weapon_of(board: Board, member: Member, name: str | None) -> Weapon:
    listed = board.combatant(member).attack
    index = index_named("attack", member, listed, name)
    return Weapon(listed[index], board.stats(member).attacks[index])


def with_extra_damage(attack: Attack, extra: DiceSum) -> Attack:
    """A copy of the attack with more damage of its first type. Where damage is not rolled, its rating is higher."""
    terms, dice = [("extra", extra.flat)], tuple(DiceGroup("extra", count, sides) for count, sides in extra.groups)

    def more(part: Part) -> Part:
        return replace(part, flat=added_to(part.label, part.flat, terms), dice=part.dice + dice)

    parts = tuple(more(part) if index == 0 else part for index, part in enumerate(attack.parts))
    rating = added_to("rating", attack.rating, terms)
    return replace(attack, rating=rating, parts=parts, critical_part=more(attack.critical_part))


def added_to(label: str, value: int, terms: Sequence[tuple[str, int]]) -> Sum:
    return Sum.of(*(value.parts if isinstance(value, Sum) else [(label, value)]), *terms)


def explain_rating(context: CommandContext, weapon: Weapon) -> None:
    """Log how the weapon's dice were converted to a rating, which could be mistaken for points of damage."""
    written = weapon.written
    if not context.rules.rolls_damage and isinstance(written.damage, str) and written.damage_rank is None:
        parts = dict(getattr(weapon.attack.rating, "parts", ()))
        kind = "rating" if context.rules.soaks else "damage rank"
        dice = " + ".join(map(str, written.dice_by_type().values()))
        context.say(f"{dice} is {kind} {parts.get(written.name, 0)}", kind="sum")
