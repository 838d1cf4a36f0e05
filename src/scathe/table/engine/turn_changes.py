"""Ends one turn and starts the next. To the rules for that it adds Delay, surprise, noise and the game's clock."""

from scathe.rules import turns
from scathe.rules.degrees import SUCCESS, skill_check
from scathe.rules.dice import NONE
from scathe.rules.dying import wake
from scathe.rules.effects.definitions import Edge
from scathe.rules.effects.durations import count_down_effects
from scathe.rules.effects.modifiers import modifier
from scathe.rules.numbers import Number
from scathe.rules.order import link, unlink
from scathe.rules.state import State, clear_turn_state
from scathe.table.engine.context import CommandContext
from scathe.table.engine.follow_up import settle
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.scene import SECONDS_IN_A_ROUND


def anyone_takes_turns(context: CommandContext) -> bool:
    return any(map(turns.takes_turns, context.fighters))


def close_turn(context: CommandContext, member: Member) -> None:
    """End the member's turn. If it delayed, it has already suffered its persistent damage and afflictions."""
    member, fighter = context.touch(member), context.fighter(member)
    context.focus_on(member)
    if not member.is_here:
        count_down_effects(context.dice, context.fight, fighter, Edge.END)
    else:
        if member.delay == "no":
            turns.suffer_ongoing_harm(context.dice, context.fight, fighter)
        turns.close_turn(context.dice, context.fight, fighter)
        member.delay = "no"
    settle(context)


def delay_turn(context: CommandContext, member: Member) -> None:
    """Delay the member's turn. Persistent damage and afflictions cannot be delayed, so they apply at once."""
    context.focus_on(member)
    if member.delay == "no":
        turns.suffer_ongoing_harm(context.dice, context.fight, context.fighter(member))
        settle(context)
    member.delay = "waiting"


def begin_next_turn(context: CommandContext) -> None:
    """Start the turn of the next combatant in the order. At least one combatant must be able to take turns."""
    fight = context.fight
    return_to_bookmark(context)
    while True:
        first_round = fight.round
        turns.give_turn(context.dice, fight, NONE if fight.turn == NONE else context.fighters[fight.turn].after)
        context.scene.clock += SECONDS_IN_A_ROUND * (fight.round - max(first_round, 1))
        member = context.members[fight.turn]
        if member.last_round < fight.round:
            break
    drop_bookmark(context)
    if member.delay == "waiting":
        context.say("{} delayed for a whole round, and lost that turn", member)
        close_turn(context, member)
    _open(context, context.touch(member))


def leave_bookmark(context: CommandContext, current: Member) -> None:
    """Keep the current position in the order with a placeholder member, before the acting combatant is moved."""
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


def announce_turn(context: CommandContext, member: Member) -> None:
    # A group that attacked together shared the last turn, so the multiple attack penalty ends for all of it.
    for attacker in [other for other in context.members if other.state.attacks_made and other.delay == "no"]:
        clear_turn_state(context.touch(attacker).state)
    context.heading(f"Round {context.fight.round}: {{}}'s turn", member, public=True)


def _open(context: CommandContext, member: Member) -> None:
    member.last_round = context.fight.round
    announce_turn(context, member)
    context.focus_on(member)
    turns.start_turn(context.dice, context.fight, context.fighter(member))
    if member.state.asleep and context.scene.noise is not None and not member.deep_sleep:
        _listen(context, member, context.scene.noise)
    settle(context, member)


def _listen(context: CommandContext, sleeper: Member, noise: int) -> None:
    dice, rules, fighter = context.dice, context.rules, context.fighter(sleeper)
    dc = dice.total("DC", noise)
    bonus = dice.term("bonus", fighter.stats.perception) + modifier(dice, rules, fighter, Number.PERCEPTION)
    if skill_check(dice, rules, "Perception", sleeper.id, bonus, dc) >= SUCCESS:
        wake(dice, fighter)


def is_surprised(board: Board, member: Member) -> bool:
    return board.scene.round == 1 and board.scene.surprise not in (None, member.side)


def actions_left_to(board: Board, member: Member) -> int:
    return 0 if is_surprised(board, member) else turns.actions_left(board.rules, board.fighter_of(member))
