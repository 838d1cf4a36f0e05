"""Plays attacks, and damage that nobody rolls an attack for, through the rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from scathe.dice.notation import DiceSum
from scathe.errors import ScatheError, unknown
from scathe.roster.attacks import Harm
from scathe.rules.attack_roll import land_outright
from scathe.rules.attacks import Attack, DiceGroup, Part
from scathe.rules.blows import deliver
from scathe.rules.damage import roll_shared
from scathe.rules.degrees import CRITICAL_FAILURE, FAILURE, SUCCESS
from scathe.rules.dice import NONE, Sum
from scathe.rules.fight import Blow, Fighter
from scathe.rules.powers.records import Check, Power
from scathe.rules.powers.resolving import is_unaffected
from scathe.rules.powers.targets import carry_out
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board, normalized_name
from scathe.table.model.records import Member
from scathe.table.rolls.roll_options import Degree
from scathe.table.wording import first_few

_HALVES_BY_DEGREE = (4, 2, 1, 0)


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
    """The attack with more of its main damage, which is doubled and resisted with the rest; or a higher rating."""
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


def harm_all(context: CommandContext, power: Power, targets: Sequence[Member], critical: bool = False) -> None:
    """Use a power that has no user, such as a trap. If it is `critical`, its damage is already doubled."""
    dice, fight, blow = context.dice, context.fight, Blow()
    nobody = context.stand_in()
    attack = replace(power.attack, critical_part=power.attack.parts[0]) if power.attack.parts else power.attack
    power = replace(power, attack=attack, area=True)  # Nobody has to see the target.
    context.follower.begin(NONE, blow, attack, power, [target.id for target in targets])
    if power.check == Check.SAVE:
        carry_out(dice, fight, nobody, power, [target.id for target in targets], len(targets), blow)
    else:
        _harm_outright(context, nobody, power, targets, critical, blow)


def _harm_outright(
    context: CommandContext, source: Fighter, power: Power, targets: Sequence[Member], critical: bool, blow: Blow
) -> None:
    dice, rules = context.dice, context.rules
    picked = _picked_degrees(context, targets) if rules.rolls_damage else {}
    if rules.rolls_damage and (len(targets) > 1 or picked):
        roll_shared(dice, rules, source, power.attack, blow)
    for target in map(context.fighter, targets):
        dice.note("target", NONE, target.who)
        degree = picked.get(target.who, FAILURE)
        land_outright(blow, _HALVES_BY_DEGREE[degree], degree == CRITICAL_FAILURE if picked else critical)
        if picked:
            dice.note("overruled", target.who, 0)
            dice.note("degree", target.who, degree)
        if is_unaffected(power, target):
            dice.note_about("immune", target.who, 0, power.name)
        elif blow.halves:
            deliver(dice, context.fight, source, power.attack, target, blow)


def _picked_degrees(context: CommandContext, targets: Sequence[Member]) -> dict[int, int]:
    """The save results that the GM picked when no save is rolled. If one target has a result, all must have one."""
    picked = {target.id: degree for target in targets if (degree := context.dice.picked_degree(target.id))}
    if picked and (missing := [target.name for target in targets if target.id not in picked]):
        raise ScatheError(f"no result is picked for {first_few(missing)}; pick one, or give the save and its DC")
    degrees = {who: get_args(Degree).index(degree) for who, degree in picked.items()}
    if context.rules.pathfinder:
        return degrees
    return {who: min(max(degree, FAILURE), SUCCESS) for who, degree in degrees.items()}
