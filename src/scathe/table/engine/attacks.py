"""Plays attacks and damage through the rules, adding conditions and one-off modifiers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from scathe.dice.ledger import Note, Term, Total
from scathe.dice.notation import DiceSum
from scathe.errors import ScatheError, unknown
from scathe.roster.attacks import Harm
from scathe.rules.attack_roll import land_outright, roll_save
from scathe.rules.blows import deliver, strike
from scathe.rules.damage import roll_shared
from scathe.rules.degrees import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS
from scathe.rules.dice import Sum
from scathe.rules.state import Blow, Fighter, State
from scathe.rules.stats import NONE, Attack, DiceGroup, Part, Save
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.engine.context import CommandContext
from scathe.table.engine.joining import settle
from scathe.table.engine.modifiers import Use, stacked, standing_bonuses
from scathe.table.model.board import Board, folded
from scathe.table.model.records import Bonus, Member
from scathe.table.narration import HarmSource
from scathe.table.rolls.declared_damage import Dealing
from scathe.table.rolls.roll_options import Degree
from scathe.table.rolls.table_dice import RollContext
from scathe.table.wording import first_few

_HALVES_BY_DEGREE = (4, 2, 1, 0)


class Weapon(NamedTuple):
    """An attack or a power, both as its stat block has it and as the rules read it."""

    written: Harm
    attack: Attack

    @property
    def manner(self) -> str:
        traits = self.written.traits
        if "spells" in traits:
            return "spell"
        return "deft" if self.attack.ranged or "finesse" in traits else "strong"


def index_named(kind: str, owner: Member, listed: Sequence[Harm], name: str | None) -> int:
    """Find an attack or a power by its name, or by its number from 1. With no name, it is the first."""
    if not listed:
        raise ScatheError(f"{owner.name} has no {kind}; give it one with edit, or use the damage command")
    names = [each.name.casefold() for each in listed]
    wanted = folded(name) if name else names[0]
    if wanted in names:
        return names.index(wanted)
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise unknown(f"{kind} of {owner.name}", name, [each.name for each in listed])


def weapon_of(board: Board, member: Member, name: str | None) -> Weapon:
    listed = board.combatant(member).attack
    index = index_named("attack", member, listed, name)
    return Weapon(listed[index], board.stats(member).attacks[index])


def damage_bonuses(board: Board, wielder: Member, weapon: Weapon) -> list[Bonus]:
    melee = not weapon.attack.ranged and weapon.manner != "spell"
    return standing_bonuses(board.ruleset, wielder, Use("damage", "melee" if melee else ""))


def with_more_damage(attack: Attack, bonuses: Sequence[Bonus], extra: DiceSum | None = None) -> Attack:
    """The attack with more of its main damage, which is doubled and resisted with the rest; or a higher rating."""
    if not bonuses and extra is None:
        return attack
    terms = [Term(each.label, each.value) for each in stacked([], bonuses)]
    terms += [Term("extra", extra.flat)] if extra else []
    dice = tuple(DiceGroup("extra", count, sides) for count, sides in extra.groups) if extra else ()

    def more(part: Part) -> Part:
        return replace(part, flat=added_to(part.label, part.flat, terms), dice=part.dice + dice)

    parts = tuple(more(part) if index == 0 else part for index, part in enumerate(attack.parts))
    rating = added_to("rating", attack.rating, terms)
    return replace(attack, rating=rating, parts=parts, critical_part=more(attack.critical_part))


def added_to(label: str, value: int, terms: Sequence[tuple[str, int]]) -> Sum:
    return Sum.of(*(value.parts if isinstance(value, Sum) else [(label, value)]), *terms)


def _aim(
    context: CommandContext, source: Member | None, weapon: Weapon, target: Member | None, save: int = NONE
) -> None:
    context.flush()
    parts = weapon.attack.parts
    kind = DAMAGE_TYPES[parts[0].type] if parts else weapon.written.type
    sort = "spell" if weapon.manner == "spell" else "missile" if weapon.attack.ranged else ""
    context.narrator.harm_source = HarmSource(kind, source, target, weapon.written.name, sort)
    save_name = "" if save == NONE else Save(save).name.lower()
    context.dice.roll_context = RollContext(
        source.id if source else NONE, target.id if target else NONE, weapon.manner, save_name
    )


def make_attack(
    context: CommandContext,
    attacker: Member,
    weapon: Weapon,
    target: Member,
    sneak: bool = False,
    extra: DiceSum | None = None,
) -> None:
    """Make one attack roll, and play all that follows from it."""
    _aim(context, attacker, weapon, target)
    bonuses = damage_bonuses(context, attacker, weapon) + context.dice.one_offs("damage", target.id)
    attack, blow = with_more_damage(weapon.attack, bonuses, extra), Blow(sneak=sneak)
    striker, victim = context.fighter(attacker), context.fighter(target)
    context.dice.roll_context.dealing = Dealing(
        attack, blow, striker.stats.sneak_attack if sneak else None, victim.stats
    )
    strike(context.dice, context.rules, striker, attack, victim, blow)
    settle(context, target)


def harm_all(
    context: CommandContext,
    source: Member | None,
    weapon: Weapon,
    targets: Sequence[Member],
    save: int = NONE,
    dc: int = 0,
    critical: bool = False,
) -> None:
    """Deal damage that has no attack roll. The damage is rolled once, then every save, then each target's check."""
    dice, rules, rolled = context.dice, context.rules, Blow()
    attack = with_more_damage(weapon.attack, dice.one_offs("damage", targets[0].id if len(targets) == 1 else NONE))
    # The amount is already doubled if it is critical.
    attack = replace(attack, critical_part=attack.parts[0]) if attack.parts else attack
    dealer = context.fighter(source) if source else Fighter(NONE, context.fighter(targets[0]).stats, State())
    picked = _picked_degrees(context, targets) if save == NONE and rules.rolls_damage else {}
    _aim(context, source, weapon, None)
    if rules.rolls_damage and (source or len(targets) > 1 or save != NONE or picked):
        dice.roll_context.dealing = Dealing(attack, rolled)
        roll_shared(dice, dealer.who, attack, rolled)
    blows = {target.id: replace(rolled) for target in targets}
    saves: dict[int, list[Total | Note]] = {}
    for target in targets:
        _aim(context, source, weapon, target, save)
        start = len(dice.entries)
        if picked:
            _take_degree(context, target, picked[target.id], blows[target.id])
        elif save == NONE:
            land_outright(blows[target.id], critical)
        else:
            roll_save(dice, rules, context.fighter(target), save, dc, blows[target.id])
        # The log tells each save beside the harm that follows from it.
        saves[target.id], dice.entries[start:] = dice.entries[start:], []
    for target in targets:
        if len(targets) > 1:
            context.say("{}:", target, kind="heading")
        _aim(context, source, weapon, target, save)
        dice.entries += saves[target.id]
        if (blow := blows[target.id]).landed:
            dice.roll_context.dealing = Dealing(attack, blow, target=context.stats(target))
            deliver(dice, rules, dealer, attack, context.fighter(target), blow)
        settle(context, target)


def _picked_degrees(context: CommandContext, targets: Sequence[Member]) -> dict[int, int]:
    """Where no save is named, the GM may pick the result of each target's. It is then needed for them all."""
    picked = {target.id: degree for target in targets if (degree := context.dice.picked_degree(target.id))}
    if picked and (missing := [target.name for target in targets if target.id not in picked]):
        raise ScatheError(f"no result is picked for {first_few(missing)}; pick one, or give the save and its DC")
    return {who: get_args(Degree).index(degree) for who, degree in picked.items()}


def _take_degree(context: CommandContext, target: Member, degree: int, blow: Blow) -> None:
    degree = degree if context.rules.pathfinder else min(max(degree, FAILURE), SUCCESS)
    land_outright(blow, degree == CRITICAL_FAILURE)
    blow.landed, blow.halves = degree != CRITICAL_SUCCESS, _HALVES_BY_DEGREE[degree]
    context.dice.note("overruled", target.id, 0)
    context.dice.note("degree", target.id, degree)
