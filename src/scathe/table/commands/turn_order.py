"""Commands about whose turn it is."""

from collections import Counter
from typing import Self

from pydantic import model_validator

from scathe.errors import ScatheError, located, unknown
from scathe.roster.values import Flag, Modifier, Name, Side
from scathe.rules.aftermath import end_fight_for
from scathe.rules.dice import NONE
from scathe.rules.order import order_key
from scathe.rules.powers.reactions import begin_fight
from scathe.rules.state import clear_turn_state
from scathe.table.commands.base import NO_FIGHT, RollingCommand, SceneCommand
from scathe.table.engine import turn_changes
from scathe.table.engine.context import CommandContext
from scathe.table.engine.follow_up import settle
from scathe.table.engine.initiative import (
    follow_masters,
    place_after,
    place_before,
    roll_for,
    set_initiative,
    successor_by_initiative,
)
from scathe.table.log_wording import first_few
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import Names, described
from scathe.table.views.victory import sides_standing

_NOBODY = "nobody takes turns any more; heal or add someone, or end the fight"


def _current(context: CommandContext) -> Member:
    if context.scene.status == "party":
        raise ScatheError(NO_FIGHT)
    if context.fight.turn == NONE:
        raise ScatheError(_NOBODY if context.fight.round else "the fight has not started; give the start command first")
    return context.touch(context.members[context.fight.turn])


def _restart(context: CommandContext) -> None:
    context.remind(
        f"It was in round {context.fight.round}, and begins again with everyone's wounds; undo if that was a slip"
    )
    turn_changes.drop_bookmark(context)
    context.fight.round, context.fight.turn, context.scene.surprise = 0, NONE, None
    for member in [context.touch(member) for member in context.present()]:
        set_initiative(context, member, None)
        member.last_round, member.delay = 0, "no"
        clear_turn_state(member.state)


class Start(RollingCommand):
    """Begin round 1. Unless you give the order, initiative is rolled for everyone who has none yet."""

    do = "start"
    order: Names | None = described("The names of all the combatants, from first to last.")
    initiative: dict[Name, Modifier] = described("The initiative totals that you already know, by name.", {})
    together: Flag = described("Each group rolls once, and acts on one initiative.", False)
    surprise: Side | None = described("The side that acts alone in round 1.")

    def run(self, context: CommandContext) -> None:
        if context.scene.status == "party":
            raise ScatheError(NO_FIGHT)
        if not turn_changes.anyone_takes_turns(context):
            raise ScatheError(_NOBODY)
        living = [member for member in context.present() if not member.state.dead]
        if self.surprise and self.surprise not in (sides := dict.fromkeys(member.side for member in living)):
            raise unknown("side", self.surprise, sides)
        context.heading("The fight begins", public=True)
        if context.fight.round:
            _restart(context)
        context.scene.surprise = self.surprise or context.scene.surprise
        given = {member.id: known for member in living if (known := context.members[member.id].initiative) is not None}
        given |= {named.id: total for name, total in self.initiative.items() for named in context.find_all([name])}
        companions = [member for member in living if context.master_of(member) != NONE]
        leaders = [member for member in living if context.master_of(member) == NONE]
        if self.order is None:
            roll_for(context, leaders, given, self.together)
            ordered = sorted(leaders, key=lambda member: order_key(context.fighter(member)))
        else:
            with located("order"):
                ordered = self._as_listed(context, leaders, self.order)
            for member in ordered:
                set_initiative(context, member, given.get(member.id))
        for member in reversed(ordered):
            place_before(context, member, context.fight.first)
        listed = {member.id for member in ordered}
        follow_masters(context, [member for member in companions if member.id not in listed])
        for member in context.present():
            context.touch(member)
        begin_fight(context.dice, context.fight)
        settle(context)
        _next_turn_if_any(context)

    @staticmethod
    def _as_listed(context: CommandContext, living: list[Member], names: tuple[str, ...]) -> list[Member]:
        ordered = context.find_all(names)
        times = Counter(member.id for member in ordered)
        if twice := [member.name for member in ordered if times[member.id] > 1]:
            raise ScatheError(f"{twice[0]} is listed twice; list each combatant once")
        if missing := [member.name for member in living if member.id not in times]:
            raise ScatheError(f"it leaves out {first_few(missing)}; list everyone, or roll with no order")
        return ordered


class Next(RollingCommand):
    """End this turn, with its persistent damage and afflictions, and start the next, with its recovery check."""

    do = "next"

    def run(self, context: CommandContext) -> None:
        member = _current(context)
        if not turn_changes.anyone_takes_turns(context):
            raise ScatheError(_NOBODY)
        turn_changes.close_turn(context, member)
        _next_turn_if_any(context)


def _next_turn_if_any(context: CommandContext) -> None:
    if turn_changes.anyone_takes_turns(context):
        turn_changes.begin_next_turn(context)
    else:
        context.say("Nobody is left to take a turn")


class Aftermath(RollingCommand):
    """Stop the fighting. Persistent damage ends, the winners stabilise their dying, and other dying roll to the end."""

    do = "aftermath"
    end_turn: Flag = described("First end the present turn, with its persistent damage.", False)

    def run(self, context: CommandContext) -> None:
        context.heading("The fighting stops", public=True)
        if self.end_turn:
            turn_changes.close_turn(context, _current(context))
        standing = sides_standing(context)
        unsettled = (member for member in context.present() if member.state.dying or member.state.persistent_count)
        for member in sorted(unsettled, key=lambda member: member.group):
            context.focus_on(member)
            end_fight_for(context.dice, context.rules, context.fighter(member), member.side in standing)


class Delay(RollingCommand):
    """Delay the present turn. The combatant comes back with `act`, or loses the turn when its place comes round."""

    do = "delay"

    def run(self, context: CommandContext) -> None:
        member = context.actor(_current(context).name)
        context.heading("{} delays", member, public=True)
        turn_changes.delay_turn(context, member)
        _next_turn_if_any(context)


class Act(RollingCommand):
    """End this turn, and give the next to a combatant who delayed. It keeps that place in the order from now on."""

    do = "act"
    target: Name

    def run(self, context: CommandContext) -> None:
        current, member = _current(context), context.actor(self.target)
        if member.delay != "waiting":
            raise ScatheError(f"{member.name} is not delaying; use move or turn to change the order")
        context.heading("{} stops delaying", member, public=True)
        turn_changes.close_turn(context, current)
        turn_changes.return_to_bookmark(context)
        place_after(context, member, context.fight.turn)
        turn_changes.drop_bookmark(context)
        set_initiative(context, member, current.initiative)
        member.delay, member.last_round, context.fight.turn = "returned", context.fight.round, member.id
        turn_changes.announce_turn(context, member)


class Move(SceneCommand):
    """Change one combatant's place in the order. Nothing is rolled, and nobody gets two turns in a round."""

    do = "move"
    target: Name
    initiative: Modifier | None = None
    before: Name | None = None
    after: Name | None = None

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if sum(position is not None for position in (self.initiative, self.before, self.after)) != 1:
            raise ScatheError("say where it goes with one of 'initiative', 'before' and 'after'")
        return self

    def run(self, context: CommandContext) -> None:
        member = context.touch(context.find(self.target))
        if member.id == context.fight.turn:
            turn_changes.leave_bookmark(context, member)
        if name := self.before or self.after:
            other = context.find(name)
            if other.id == member.id:
                raise ScatheError(f"{member.name} cannot be placed next to itself; name another combatant")
            context.heading(f"{{}} moves to {'before' if self.before else 'after'} {{}}", member, other)
            set_initiative(context, member, other.initiative)
            (place_before if self.before else place_after)(context, member, other.id)
        else:
            context.heading(f"{{}} has initiative {self.initiative}", member)
            set_initiative(context, member, self.initiative)
            place_before(context, member, successor_by_initiative(context, member))


class Turn(SceneCommand):
    """Jump straight to someone's turn. Nothing is rolled, and no duration runs out."""

    do = "turn"
    target: Name
    round: Modifier | None = described("Which round it is then. The default is the present round.")

    def run(self, context: CommandContext) -> None:
        clear_turn_state(_current(context).state)
        member = context.target(self.target)
        turn_changes.drop_bookmark(context)
        context.fight.turn, context.fight.round = member.id, max(self.round or context.fight.round, 1)
        last_round = context.fight.round
        for who in context.current_order():
            if context.members[who].last_round != last_round:
                context.touch(context.members[who]).last_round = last_round
            if who == member.id:  # The rest have yet to act in this round.
                last_round -= 1
        member.delay = "no"
        turn_changes.announce_turn(context, member)
