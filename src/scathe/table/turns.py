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
from scathe.table.board import Board
from scathe.table.conditions import set_own
from scathe.table.dice import Cast
from scathe.table.durations import tick
from scathe.table.joining import settle
from scathe.table.narration import Blame
from scathe.table.play import Play
from scathe.table.records import SECONDS_IN_A_ROUND, Member
from scathe.wording import counted


def anyone_takes_turns(play: Play) -> bool:
    return any(takes_turns(each) for each in play.fight.fighters)


def attend_to(play: Play, member: Member) -> None:
    play.flush()
    play.dice.cast, play.narrator.blame = Cast(target=member.id), Blame()


def close_turn(play: Play, member: Member) -> None:
    """One who delayed has already suffered its persistent damage, and a foe that is down rolls nothing."""
    if member.is_here:
        member, fighter = play.touch(member), play.fighter(member)
        attend_to(play, member)
        # The rules take no notice of what lies past the count, so lowering it for the while spares the member.
        spared = member.state.persistent_count if member.delay != "no" or not takes_turns(fighter) else 0
        member.state.persistent_count -= spared
        end_turn(play.dice, play.rules, fighter)
        member.state.persistent_count += spared
        member.delay, member.stunned_for = "no", 0
        settle(play, member)
        if frightened := member.own_condition("frightened"):
            set_own(member, "frightened", frightened - 1)
            play.say(f"{{}} is frightened {frightened - 1}" if frightened > 1 else "{} is no longer frightened", member)
    tick(play, "end", {member.id})


def delay_turn(play: Play, member: Member) -> None:
    """Delay puts off nothing harmful, so persistent damage comes at once."""
    attend_to(play, member)
    if member.delay == "no":
        suffer_persistent(play.dice, play.rules, play.fighter(member))
        settle(play, member)
    member.delay = "waiting"


def begin_next_turn(play: Play) -> None:
    """Give the turn to the next who has one coming, and start it. Somebody must take turns."""
    fight = play.fight
    return_to_bookmark(play)
    while True:
        before, first_round = fight.turn, fight.round
        pass_turn(fight)
        play.scene.clock += SECONDS_IN_A_ROUND * (fight.round - max(first_round, 1))
        _pass_over(play, set(_between(play, before, fight.round > first_round)))
        member = play.members[fight.turn]
        if member.last_round < fight.round:
            break
    drop_bookmark(play)
    if member.delay == "waiting":
        play.say("{} delayed for a whole round, and lost that turn", member)
        close_turn(play, member)
    _open(play, play.touch(member))


def leave_bookmark(play: Play, current: Member) -> None:
    """Mark the place of the present turn, with a nameless member who has gone, before its owner is moved."""
    if play.scene.bookmark == NONE:
        bookmark = play.add(Member(len(play.members), "", current.sheet, current.side, State(), "gone"))
        link(play.fight, play.fighter(bookmark), current.id)
        play.scene.bookmark = bookmark.id


def return_to_bookmark(play: Play) -> None:
    if play.scene.bookmark != NONE:
        play.fight.turn = play.scene.bookmark


def drop_bookmark(play: Play) -> None:
    if play.scene.bookmark != NONE:
        unlink(play.fight, play.fight.fighters[play.scene.bookmark])
        play.scene.bookmark = NONE


def _between(play: Play, before: int, wrapped: bool) -> Iterator[int]:
    """Those whom the turn has just passed by, on its way from `before`."""
    fight = play.fight
    who = NONE if before == NONE else fight.fighters[before].after
    while who != fight.turn or wrapped:
        if who == NONE:
            who, wrapped = fight.first, False
        else:
            yield who
            who = fight.fighters[who].after


def _pass_over(play: Play, skipped: set[int]) -> None:
    """Durations tied to a turn run out even when that turn is not taken."""
    if skipped:
        tick(play, "start", skipped)
        tick(play, "end", skipped)


def announce_turn(play: Play, member: Member) -> None:
    play.heading(f"Round {play.fight.round}: {{}}'s turn", member, public=True)


def _open(play: Play, member: Member) -> None:
    member.last_round = play.fight.round
    announce_turn(play, member)
    tick(play, "start", {member.id})
    attend_to(play, member)
    open_turn(play.dice, play.fight)
    settle(play, member)
    if member.state.asleep and play.scene.noise is not None and not member.deep_sleep:
        _listen(play, member, play.scene.noise)
    if (stunned := member.own_condition("stunned")) and not member.state.unconscious:
        member.stunned_for = lost = min(stunned, play.rules.actions)
        set_own(member, "stunned", stunned - lost)
        play.say(f"{{}} loses {counted(lost, 'action')} to Stunned", member)


def _listen(play: Play, sleeper: Member, noise: int) -> None:
    dice, combatant, pathfinder = play.dice, play.combatant(sleeper), play.rules.pathfinder
    dc = dice.total("DC", noise)
    perception = combatant.initiative if combatant.perception is None else combatant.perception
    bonus = dice.term("bonus", perception) + dice.term("unconscious", -UNCONSCIOUS_PENALTY if pathfinder else 0)
    if (graded_check if pathfinder else plain_check)(dice, "Perception", sleeper.id, bonus, dc) >= SUCCESS:
        wake(dice, play.fighter(sleeper))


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
