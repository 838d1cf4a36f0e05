"""Bringing combatants into a scene, numbered, and the reinforcements that a fall calls for."""

from collections.abc import Iterator

from scathe.errors import ScatheError
from scathe.roster.combatant import MOST_COMBATANTS, Combatant
from scathe.rules.order import link, move_if_fallen
from scathe.rules.state import fresh_state
from scathe.rules.stats import NONE
from scathe.rules.wounds import is_knocked_out
from scathe.table.initiative import (
    place_after,
    set_initiative,
)
from scathe.table.play import Play
from scathe.table.records import Member


def enlist(play: Play, combatant: Combatant, count: int, first: int | None = None) -> list[Member]:
    """Add `count` of the combatant, as one group, at the end of the order. No number is ever used twice.

    `first` is the first one's number, or 0 for none. Left out, it follows on from those who have been there.
    """
    if first is None:
        highest = play.census.highest_number(combatant.name)
        first = highest + 1 if highest or combatant.headcount > 1 else 0
    sheet, group = play.sheets.key_of(combatant), len(play.members)
    return [_newcomer(play, sheet, group, number) for number in range(first, first + count)]


def _newcomer(play: Play, sheet: str, group: int, number: int) -> Member:
    if len(play.members) >= MOST_COMBATANTS:
        raise ScatheError(f"a fight can have {MOST_COMBATANTS:,} combatants in all; lower the 'count'")
    combatant, suffix = play.sheets.combatant(sheet), f" {number}" if number else ""
    state = fresh_state(play.sheets.stats(play.scene.ruleset, sheet))
    member = Member(len(play.members), combatant.name + suffix, sheet, combatant.side, state, group=group)
    member.hidden, member.mask = combatant.hidden, combatant.mask and combatant.mask + suffix
    member = play.add(member)
    link(play.fight, play.fighter(member), NONE)
    return member


def settle(play: Play, member: Member) -> None:
    """What follows from a member's going down: its move in the order, and any reinforcements."""
    fighter = play.fighter(member)
    if fighter.state.fell and play.fight.turn not in (NONE, member.id):
        set_initiative(play, member, play.members[play.fight.turn].initiative)
    move_if_fallen(play.dice, play.fight, fighter)
    if not is_knocked_out(member.state):
        play.down.discard(member.id)
    elif member.id not in play.down:
        play.down.add(member.id)
        for newcomer in _reinforcements(play, member):
            play.say("{} joins the fight", newcomer, public=True)


def _reinforcements(play: Play, fallen: Member) -> Iterator[Member]:
    combatant = play.combatant(fallen)
    if combatant.reinforcements is None:
        return
    waiting = combatant.reinforcements.total - play.census.group_sizes[fallen.group]
    for _ in range(min(combatant.reinforcements.each, waiting)):
        newcomer = _newcomer(play, fallen.sheet, fallen.group, play.census.highest_number(combatant.name) + 1)
        newcomer.hidden, newcomer.side = fallen.hidden, fallen.side
        newcomer.mask = fallen.mask and newcomer.mask
        set_initiative(play, newcomer, fallen.initiative)
        place_after(play, newcomer, fallen.id)
        yield newcomer
