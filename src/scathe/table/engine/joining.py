"""Adds combatants to a scene, numbers them, and brings in reinforcements when somebody falls."""

from scathe.errors import ScatheError
from scathe.roster.combatant import MAX_COMBATANTS, Combatant
from scathe.rules.dice import NONE
from scathe.rules.order import link
from scathe.rules.reinforcements import begin_with_conditions, reinforce
from scathe.rules.state import fresh_state
from scathe.table.engine.context import CommandContext
from scathe.table.model.member import Member
from scathe.table.model.names import split_number


def add_group(context: CommandContext, combatant: Combatant, count: int, first: int | None = None) -> list[Member]:
    """Add `count` of the combatant, as one group, at the end of the order. No number is ever used twice.

    `first` is the number of the first, or 0 for no number. By default it follows the highest that has been used.
    """
    if first is None:
        highest = context.numbering.highest_number(combatant.name)
        first = highest + 1 if highest or combatant.headcount > 1 else 0
    sheet, group = context.snapshots.key_of(combatant), len(context.members)
    members = [_newcomer(context, sheet, group, number) for number in range(first, first + count)]
    for fighter in map(context.fighter, members):
        link(context.fight, fighter, NONE)
        if context.scene.status != "party":
            begin_with_conditions(context.dice, context.fight, fighter)
    return members


def _newcomer(context: CommandContext, sheet: str, group: int, number: int) -> Member:
    if len(context.members) >= MAX_COMBATANTS:
        raise ScatheError(f"a fight can have {MAX_COMBATANTS:,} combatants in all; lower the 'count'")
    combatant, suffix = context.snapshots.combatant(sheet), f" {number}" if number else ""
    state = fresh_state(context.snapshots.stats(context.scene.ruleset, sheet))
    member = Member(len(context.members), combatant.name + suffix, sheet, combatant.side, state, group=group)
    member.hidden, member.mask = combatant.hidden, combatant.mask and combatant.mask + suffix
    return context.add(member)


def bring_reinforcements(context: CommandContext, fallen: Member) -> None:
    combatant = context.combatant(fallen)
    if combatant.reinforcements is None:
        return
    waiting, leader = combatant.reinforcements.total - context.numbering.group_sizes[fallen.group], fallen
    for _ in range(min(combatant.reinforcements.each, waiting)):
        number = context.numbering.highest_number(combatant.name) + 1
        newcomer = _newcomer(context, fallen.sheet, fallen.group, number)
        newcomer.hidden, newcomer.side, newcomer.initiative = fallen.hidden, fallen.side, fallen.initiative
        newcomer.mask = fallen.mask and f"{split_number(fallen.mask)[0]} {number}"
        context.rebuild_fighter(newcomer)
        context.say("{} joins the fight", newcomer, public=True)
        reinforce(context.dice, context.fight, context.fighter(newcomer), context.fighter(leader))
        leader = newcomer
    if leader is not fallen:
        context.connect(context.fight)
