"""Bringing combatants into a scene, numbered, and the reinforcements that a fall calls for."""

from collections.abc import Iterator

from scathe.errors import ScatheError
from scathe.roster.combatant import MAX_COMBATANTS, Combatant
from scathe.rules.order import link, move_if_fallen
from scathe.rules.state import fresh_state
from scathe.rules.stats import NONE
from scathe.rules.wounds import is_knocked_out
from scathe.table.engine.context import CommandContext
from scathe.table.engine.initiative import (
    place_after,
    set_initiative,
)
from scathe.table.model.numbering import split_number
from scathe.table.model.records import Member


def enlist(context: CommandContext, combatant: Combatant, count: int, first: int | None = None) -> list[Member]:
    """Add `count` of the combatant, as one group, at the end of the order. No number is ever used twice.

    `first` is the first one's number, or 0 for none. Left out, it follows on from those who have been there.
    """
    if first is None:
        highest = context.numbering.highest_number(combatant.name)
        first = highest + 1 if highest or combatant.headcount > 1 else 0
    sheet, group = context.sheets.key_of(combatant), len(context.members)
    return [_newcomer(context, sheet, group, number) for number in range(first, first + count)]


def _newcomer(context: CommandContext, sheet: str, group: int, number: int) -> Member:
    if len(context.members) >= MAX_COMBATANTS:
        raise ScatheError(f"a fight can have {MAX_COMBATANTS:,} combatants in all; lower the 'count'")
    combatant, suffix = context.sheets.combatant(sheet), f" {number}" if number else ""
    state = fresh_state(context.sheets.stats(context.scene.ruleset, sheet))
    member = Member(len(context.members), combatant.name + suffix, sheet, combatant.side, state, group=group)
    member.hidden, member.mask = combatant.hidden, combatant.mask and combatant.mask + suffix
    member = context.add(member)
    link(context.fight, context.fighter(member), NONE)
    return member


def settle(context: CommandContext, member: Member) -> None:
    """What follows from a member's going down: its move in the order, and any reinforcements."""
    fighter = context.fighter(member)
    if fighter.state.fell and context.fight.turn not in (NONE, member.id):
        set_initiative(context, member, context.members[context.fight.turn].initiative)
    move_if_fallen(context.dice, context.fight, fighter)
    if not is_knocked_out(member.state):
        context.down.discard(member.id)
    elif member.id not in context.down:
        context.down.add(member.id)
        for newcomer in _reinforcements(context, member):
            context.say("{} joins the fight", newcomer, public=True)


def _reinforcements(context: CommandContext, fallen: Member) -> Iterator[Member]:
    combatant = context.combatant(fallen)
    if combatant.reinforcements is None:
        return
    waiting = combatant.reinforcements.total - context.numbering.group_sizes[fallen.group]
    for _ in range(min(combatant.reinforcements.each, waiting)):
        number = context.numbering.highest_number(combatant.name) + 1
        newcomer = _newcomer(context, fallen.sheet, fallen.group, number)
        newcomer.hidden, newcomer.side = fallen.hidden, fallen.side
        newcomer.mask = fallen.mask and f"{split_number(fallen.mask)[0]} {number}"
        set_initiative(context, newcomer, fallen.initiative)
        place_after(context, newcomer, fallen.id)
        yield newcomer
