"""Initiative, and each combatant's place in the order."""

from scathe.rules.dice import NONE
from scathe.rules.order import link, order_key, roll_initiative, unlink
from scathe.table.engine.context import CommandContext
from scathe.table.model.member import Member
from scathe.table.rolls.roll_context import RollContext


def successor_by_initiative(context: CommandContext, member: Member) -> int:
    """The combatant who should come directly after this member in the order."""
    key = order_key(context.fighter(member))
    for who in context.current_order():
        other = context.members[who]
        if other.is_here and other.initiative is not None and order_key(context.fighters[who]) > key:
            return who
    return NONE


def set_initiative(context: CommandContext, member: Member, initiative: int | None) -> None:
    context.touch(member).initiative = initiative
    context.fighter(member).initiative = initiative or 0


def roll_for(context: CommandContext, members: list[Member], given: dict[int, int], together: bool) -> None:
    """Set each member's initiative, rolling for those not in `given`. A group that acts `together` rolls once."""
    of_group = {member.group: given[member.id] for member in members if member.id in given}
    for member in members:
        initiative = given.get(member.id, of_group.get(member.group) if together else None)
        if initiative is None:
            context.dice.roll_context = RollContext(member.id)
            roll_initiative(context.dice, context.rules, context.fighter(member))
            initiative = of_group[member.group] = context.fighter(member).initiative
        set_initiative(context, member, initiative)


def place_before(context: CommandContext, member: Member, successor: int) -> None:
    """Move the member to directly before `successor`, or last."""
    if successor != member.id:
        unlink(context.fight, context.fighter(member))
        link(context.fight, context.fighter(member), successor)


def place_after(context: CommandContext, member: Member, who: int) -> None:
    place_before(context, member, context.fighters[who].after)


def insert_by_initiative(context: CommandContext, newcomers: list[Member]) -> None:
    """Move each newcomer to where its initiative belongs among those who were already in the order."""
    initiatives = {newcomer.id: newcomer.initiative for newcomer in newcomers}
    for member in newcomers:
        member.initiative = None  # Others must not be sorted against it until it has been moved.
    successors: dict[int | None, int] = {}
    for member in sorted(newcomers, key=lambda newcomer: -(initiatives[newcomer.id] or 0)):
        initiative = initiatives[member.id]
        if initiative not in successors:
            successors[initiative] = successor_by_initiative(context, member)
        place_before(context, member, successors[initiative])
    for member in newcomers:
        member.initiative = initiatives[member.id]


def follow_masters(context: CommandContext, companions: list[Member]) -> None:
    """Put each companion directly after its master, whose initiative it shares."""
    for companion in reversed(companions):
        master = context.members[context.master_of(companion)]
        set_initiative(context, companion, master.initiative)
        place_after(context, companion, master.id)
