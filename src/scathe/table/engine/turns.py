"""Ending one turn and starting the next, with all that the table adds to the rules' own."""

from collections.abc import Iterator

from scathe.rules.attack_roll import UNCONSCIOUS_PENALTY
from scathe.rules.degrees import SUCCESS, graded_check, plain_check
from scathe.rules.dying import wake
from scathe.rules.order import link, open_turn, pass_turn, unlink
from scathe.rules.persistent import suffer_persistent
from scathe.rules.state import State
from scathe.rules.stats import NONE
from scathe.rules.turns import actions_of, end_turn, takes_turns
from scathe.table.engine.conditions import set_own
from scathe.table.engine.context import CommandContext
from scathe.table.engine.durations import tick
from scathe.table.engine.joining import settle
from scathe.table.model.board import Board
from scathe.table.model.records import SECONDS_IN_A_ROUND, Member
from scathe.table.narration import HarmSource
from scathe.table.rolls.table_dice import RollContext
from scathe.wording import counted


def anyone_takes_turns(context: CommandContext) -> bool:
    return any(takes_turns(each) for each in context.fight.fighters)


def attend_to(context: CommandContext, member: Member) -> None:
    context.flush()
    context.dice.roll_context, context.narrator.harm_source = RollContext(target=member.id), HarmSource()


def close_turn(context: CommandContext, member: Member) -> None:
    """One who delayed has already suffered its persistent damage, and a foe that is down rolls nothing."""
    if member.is_here:
        member, fighter = context.touch(member), context.fighter(member)
        attend_to(context, member)
        # The rules take no notice of what lies past the count, so lowering it for the while spares the member.
        spared = member.state.persistent_count if member.delay != "no" or not takes_turns(fighter) else 0
        member.state.persistent_count -= spared
        end_turn(context.dice, context.rules, fighter)
        member.state.persistent_count += spared
        member.delay, member.stunned_for = "no", 0
        settle(context, member)
        if frightened := member.own_condition("frightened"):
            set_own(member, "frightened", frightened - 1)
            context.say(
                f"{{}} is frightened {frightened - 1}" if frightened > 1 else "{} is no longer frightened", member
            )
    tick(context, "end", {member.id})


def delay_turn(context: CommandContext, member: Member) -> None:
    """Delay puts off nothing harmful, so persistent damage comes at once."""
    attend_to(context, member)
    if member.delay == "no":
        suffer_persistent(context.dice, context.rules, context.fighter(member))
        settle(context, member)
    member.delay = "waiting"


def begin_next_turn(context: CommandContext) -> None:
    """Give the turn to the next who has one coming, and start it. Somebody must take turns."""
    fight = context.fight
    return_to_bookmark(context)
    while True:
        before, first_round = fight.turn, fight.round
        pass_turn(fight)
        context.scene.clock += SECONDS_IN_A_ROUND * (fight.round - max(first_round, 1))
        _pass_over(context, set(_between(context, before, fight.round > first_round)))
        member = context.members[fight.turn]
        if member.last_round < fight.round:
            break
    drop_bookmark(context)
    if member.delay == "waiting":
        context.say("{} delayed for a whole round, and lost that turn", member)
        close_turn(context, member)
    _open(context, context.touch(member))


def leave_bookmark(context: CommandContext, current: Member) -> None:
    """Mark the place of the present turn, with a nameless member who has gone, before its owner is moved."""
    if context.scene.bookmark == NONE:
        bookmark = context.add(Member(len(context.members), "", current.sheet, current.side, State(), presence="gone"))
        link(context.fight, context.fighter(bookmark), current.id)
        context.scene.bookmark = bookmark.id


def return_to_bookmark(context: CommandContext) -> None:
    if context.scene.bookmark != NONE:
        context.fight.turn = context.scene.bookmark


def drop_bookmark(context: CommandContext) -> None:
    if context.scene.bookmark != NONE:
        unlink(context.fight, context.fight.fighters[context.scene.bookmark])
        context.scene.bookmark = NONE


def _between(context: CommandContext, before: int, wrapped: bool) -> Iterator[int]:
    """Those whom the turn has just passed by, on its way from `before`."""
    fight = context.fight
    who = NONE if before == NONE else fight.fighters[before].after
    while who != fight.turn or wrapped:
        if who == NONE:
            who, wrapped = fight.first, False
        else:
            yield who
            who = fight.fighters[who].after


def _pass_over(context: CommandContext, skipped: set[int]) -> None:
    """Durations tied to a turn run out even when that turn is not taken."""
    if skipped:
        tick(context, "start", skipped)
        tick(context, "end", skipped)


def announce_turn(context: CommandContext, member: Member) -> None:
    # A group that attacked together shared the last turn, so the multiple attack penalty ends for all of it.
    for attacker in [each for each in context.members if each.state.attacks_made]:
        context.touch(attacker).state.attacks_made = 0
    context.heading(f"Round {context.fight.round}: {{}}'s turn", member, public=True)


def _open(context: CommandContext, member: Member) -> None:
    member.last_round = context.fight.round
    announce_turn(context, member)
    tick(context, "start", {member.id})
    attend_to(context, member)
    open_turn(context.dice, context.fight)
    settle(context, member)
    if member.state.asleep and context.scene.noise is not None and not member.deep_sleep:
        _listen(context, member, context.scene.noise)
    if (stunned := member.own_condition("stunned")) and not member.state.unconscious:
        member.stunned_for = lost = min(stunned, context.rules.actions)
        set_own(member, "stunned", stunned - lost)
        context.say(f"{{}} loses {counted(lost, 'action')} to Stunned", member)


def _listen(context: CommandContext, sleeper: Member, noise: int) -> None:
    dice, combatant, pathfinder = context.dice, context.combatant(sleeper), context.rules.pathfinder
    dc = dice.total("DC", noise)
    perception = combatant.initiative if combatant.perception is None else combatant.perception
    bonus = dice.term("bonus", perception) + dice.term("unconscious", -UNCONSCIOUS_PENALTY if pathfinder else 0)
    if (graded_check if pathfinder else plain_check)(dice, "Perception", sleeper.id, bonus, dc) >= SUCCESS:
        wake(dice, context.fighter(sleeper))


def is_surprised(board: Board, member: Member) -> bool:
    return board.scene.round == 1 and board.scene.surprise not in (None, member.side)


def actions_left_to(board: Board, member: Member) -> int:
    """How many actions its turn has. Those lost to Stunned count toward those lost to Slowed."""
    own, full = dict(member.conditions), board.rules.actions
    if own.keys() & {"paralyzed", "petrified"} or is_surprised(board, member):
        return 0
    actions = actions_of(board.rules, board.fighter_of(member))
    if not board.rules.pathfinder or not actions:
        return 0 if member.stunned_for else actions
    lost = max(full - actions, own.get("slowed", 0), full - 1 if "staggered" in own else 0, member.stunned_for)
    return max(full + own.get("quickened", 0) - lost, 0)
