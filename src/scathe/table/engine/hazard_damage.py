"""Deals damage that comes from no combatant, such as that of a trap or a fall."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from scathe.errors import ScatheError
from scathe.rules.attack_roll import land_outright
from scathe.rules.blows import deliver
from scathe.rules.damage import roll_shared
from scathe.rules.degrees import CRITICAL_FAILURE, FAILURE, SUCCESS
from scathe.rules.dice import NONE
from scathe.rules.fight import Blow, Fighter
from scathe.rules.powers.carrying_out import carry_out
from scathe.rules.powers.power_record import Check, Power
from scathe.rules.powers.resolving import is_unaffected
from scathe.table.engine.context import CommandContext
from scathe.table.log_wording import first_few
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import Degree

_HALVES_BY_DEGREE = (4, 2, 1, 0)


def harm_all(context: CommandContext, power: Power, targets: Sequence[Member], critical: bool = False) -> None:
    """Use a power that has no user, such as a trap. If it is `critical`, its damage is already doubled."""
    dice, fight, blow = context.dice, context.fight, Blow()
    nobody = context.stand_in()
    attack = replace(power.attack, critical_part=power.attack.parts[0]) if power.attack.parts else power.attack
    power = replace(power, attack=attack, area=True)  # Nobody has to see the target.
    context.tracker.begin(NONE, blow, attack, power, [target.id for target in targets])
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
