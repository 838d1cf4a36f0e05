"""Initiative, and each combatant's place in the order."""

from scathe.rules.order import link, order_key, roll_initiative, unlink
from scathe.rules.stats import NONE
from scathe.table.dice import Cast
from scathe.table.play import Play
from scathe.table.records import Member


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


def roll_for(play: Play, members: list[Member], given: dict[int, int], together: bool) -> None:
    """Initiative for each, as given or rolled. A group that acts `together` rolls once."""
    of_group = {each.group: given[each.id] for each in members if each.id in given}
    for member in members:
        initiative = given.get(member.id, of_group.get(member.group) if together else None)
        if initiative is None:
            play.dice.cast = Cast(member.id)
            roll_initiative(play.dice, play.fighter(member))
            initiative = of_group[member.group] = play.fighter(member).initiative
        set_initiative(play, member, initiative)


def place_before(play: Play, member: Member, successor: int) -> None:
    """Move the member to directly before `successor`, or last."""
    if successor != member.id:
        unlink(play.fight, play.fighter(member))
        link(play.fight, play.fighter(member), successor)


def place_after(play: Play, member: Member, who: int) -> None:
    place_before(play, member, play.fight.fighters[who].after)


def sort_in(play: Play, newcomers: list[Member]) -> None:
    """Put each where its initiative belongs among those who were already there."""
    initiatives = {each.id: each.initiative for each in newcomers}
    for member in newcomers:
        member.initiative = None  # Until it has its place, it is no guide to anyone else's.
    successors: dict[int | None, int] = {}
    for member in sorted(newcomers, key=lambda each: -(initiatives[each.id] or 0)):
        initiative = initiatives[member.id]
        if initiative not in successors:
            successors[initiative] = successor_by_initiative(play, member)
        place_before(play, member, successors[initiative])
    for member in newcomers:
        member.initiative = initiatives[member.id]
