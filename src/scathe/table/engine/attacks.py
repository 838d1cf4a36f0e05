"""A blow at the table: the rules' own, with conditions and one-off modifiers folded into it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scathe.dice.ledger import Term
from scathe.dice.notation import DiceSum
from scathe.errors import ScatheError, unknown
from scathe.roster.attacks import Harm
from scathe.rules.attack_roll import land_outright
from scathe.rules.blows import blast, deliver, strike
from scathe.rules.damage import roll_shared
from scathe.rules.dice import Sum
from scathe.rules.state import Blow, Fighter, State
from scathe.rules.stats import NONE, Attack, DiceGroup, Part, Save
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.engine.context import CommandContext
from scathe.table.engine.joining import settle
from scathe.table.engine.modifiers import Use, stacked, standing_bonuses
from scathe.table.model.board import Board, folded
from scathe.table.model.records import Bonus, Member
from scathe.table.narration import Blame
from scathe.table.rolls.table_dice import RollContext


class Weapon(NamedTuple):
    """A source of blows as its stat block has it, and as the rules read it."""

    written: Harm
    attack: Attack

    @property
    def manner(self) -> str:
        traits = self.written.traits
        if "spells" in traits:
            return "spell"
        return "deft" if self.attack.ranged or "finesse" in traits else "strong"


def place_named(kind: str, owner: Member, listed: Sequence[Harm], name: str | None) -> int:
    """The place of an attack or a power, by its name or its number from 1. With no name, the first."""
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
    place = place_named("attack", member, listed, name)
    return Weapon(listed[place], board.stats(member).attacks[place])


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

    parts = tuple(more(part) if place == 0 else part for place, part in enumerate(attack.parts))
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
    context.narrator.blame = Blame(kind, source, target, weapon.written.name, sort)
    save_name = "" if save == NONE else Save(save).name.lower()
    context.dice.cast = RollContext(
        source.id if source else NONE, target.id if target else NONE, weapon.manner, save_name
    )


def make_attack(
    context: CommandContext, attacker: Member, weapon: Weapon, target: Member, blow: Blow, extra: DiceSum | None = None
) -> None:
    """One attack roll and all that follows. Only attacks in the attacker's own turn count toward its penalty."""
    _aim(context, attacker, weapon, target)
    bonuses = damage_bonuses(context, attacker, weapon) + context.dice.one_offs("damage", target.id)
    attack = with_more_damage(weapon.attack, bonuses, extra)
    strike(context.dice, context.rules, context.fighter(attacker), attack, context.fighter(target), blow)
    if context.fight.turn != attacker.id:
        attacker.state.attacks_made = 0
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
    """Damage with no attack roll: rolled once, then met by each target in turn."""
    dice, rules, blow = context.dice, context.rules, Blow()
    attack = with_more_damage(weapon.attack, dice.one_offs("damage", targets[0].id if len(targets) == 1 else NONE))
    # The amount is already doubled if it is critical.
    attack = replace(attack, critical_part=attack.parts[0]) if attack.parts else attack
    dealer = context.fighter(source) if source else Fighter(NONE, context.fighter(targets[0]).stats, State())
    _aim(context, source, weapon, None)
    if rules.rolls_damage and (source or len(targets) > 1 or save != NONE):
        roll_shared(dice, dealer.who, attack, blow)
    for target in targets:
        if len(targets) > 1:
            context.say("{}:", target, kind="heading")
        _aim(context, source, weapon, target, save)
        if critical and save == NONE:
            land_outright(blow, True)
            deliver(dice, rules, dealer, attack, context.fighter(target), blow)
        else:
            blast(dice, rules, dealer, attack, context.fighter(target), save, dc, blow)
        settle(context, target)
