"""Bringing combatants into a scene, numbered and in their place in the order."""

import re
from collections.abc import Iterator

from scathe.errors import ScatheError
from scathe.roster.combatant import MOST_COMBATANTS, Combatant
from scathe.rules.order import link, move_if_fallen, order_key, unlink
from scathe.rules.state import fresh_state
from scathe.rules.stats import NONE
from scathe.rules.wounds import is_knocked_out
from scathe.table.play import Play
from scathe.table.records import Member


def enlist(play: Play, combatant: Combatant, count: int, first: int | None = None) -> list[Member]:
    """Add `count` of the combatant at the end of the order. Nobody is renumbered, and no number is used twice.

    `first` is the first one's number, or 0 for none. Left out, it follows on from those who are there.
    """
    if len(play.members) + count > MOST_COMBATANTS:
        raise ScatheError(f"a fight can have {MOST_COMBATANTS:,} combatants in all; lower the 'count'")
    sheet = play.sheets.key_of(combatant)
    stats, group, added = play.sheets.stats(play.scene.ruleset, sheet), len(play.members), []
    for number in _numbers(play, combatant, count) if first is None else range(first, first + count):
        suffix = f" {number}" if number else ""
        member = Member(len(play.members), combatant.name + suffix, sheet, combatant.side, fresh_state(stats))
        member.hidden, member.mask, member.group = combatant.hidden, combatant.mask and combatant.mask + suffix, group
        added.append(play.add(member))
        link(play.fight, play.fighter(member), NONE)
    return added


def _numbers(play: Play, combatant: Combatant, count: int) -> range:
    """The numbers after the name, where 0 is none."""
    pattern = re.compile(re.escape(combatant.name.casefold()) + r"(?: ([0-9]{1,9}))?")
    matches = ((each, pattern.fullmatch(each.name.casefold())) for each in play.members)
    used = [int(match[1] or 1) for each, match in matches if match and (match[1] or each.presence != "gone")]
    first = max(used, default=0) + 1
    return range(1) if not used and combatant.headcount == 1 else range(first, first + count)


def successor_by_initiative(play: Play, member: Member) -> int:
    """Whom the member goes before."""
    key = order_key(play.fighter(member))
    for who in play.chain():
        other = play.members[who]
        if other.is_here and other.initiative is not None and order_key(play.fight.fighters[who]) > key:
            return who
    return NONE


def set_initiative(play: Play, member: Member, initiative: int | None) -> None:
    play.touch(member).initiative = initiative
    play.fighter(member).initiative = initiative or 0


def settle(play: Play, member: Member) -> None:
    """What follows from a member's going down: its move in the order, and any reinforcements."""
    fighter = play.fighter(member)
    if fighter.state.fell and play.fight.turn not in (NONE, member.id):
        set_initiative(play, member, play.members[play.fight.turn].initiative)
    move_if_fallen(play.dice, play.fight, fighter)
    has_fallen = is_knocked_out(member.state) and member.id not in play.down
    (play.down.add if is_knocked_out(member.state) else play.down.discard)(member.id)
    if has_fallen:
        for newcomer in _reinforcements(play, member):
            play.say("{} joins the fight", newcomer, public=True)


def _reinforcements(play: Play, fallen: Member) -> Iterator[Member]:
    combatant = play.combatant(fallen)
    if combatant.reinforcements is None:
        return
    waiting = combatant.reinforcements.total - sum(each.group == fallen.group for each in play.members)
    if (count := min(combatant.reinforcements.each, waiting)) <= 0:
        return
    for newcomer in enlist(play, combatant, count):
        newcomer.group, newcomer.hidden, newcomer.side = fallen.group, fallen.hidden, fallen.side
        newcomer.mask = fallen.mask and newcomer.mask
        set_initiative(play, newcomer, fallen.initiative)
        place(play, newcomer, play.fighter(fallen).after)
        yield newcomer


def place(play: Play, member: Member, successor: int) -> None:
    """Move the member to directly before `successor`, or last."""
    if successor != member.id:
        unlink(play.fight, play.fighter(member))
        link(play.fight, play.fighter(member), successor)
