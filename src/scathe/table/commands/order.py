"""Commands about whose turn it is."""

from collections import Counter
from typing import Self

from pydantic import model_validator

from scathe.errors import ScatheError, located, unknown
from scathe.roster.values import Flag, Modifier, Name, Side
from scathe.rules.dying import recovery_check, stabilise
from scathe.rules.order import order_key
from scathe.rules.stats import NONE
from scathe.table import turns
from scathe.table.commands.base import NO_FIGHT, RollingCommand, SceneCommand
from scathe.table.initiative import (
    place_after,
    place_before,
    roll_for,
    set_initiative,
    successor_by_initiative,
)
from scathe.table.play import Play
from scathe.table.records import Member
from scathe.table.rolling import Names, described
from scathe.table.summary import sides_standing
from scathe.table.wording import first_few

_NOBODY = "nobody takes turns any more; heal or add someone, or end the fight"


def _current(play: Play) -> Member:
    if play.fight.turn == NONE:
        raise ScatheError(_NOBODY if play.fight.round else "the fight has not started; give the start command first")
    return play.touch(play.members[play.fight.turn])


def _wind_back(play: Play) -> None:
    play.remind(f"It was in round {play.fight.round}, and begins again with everyone's wounds; undo if that was a slip")
    turns.drop_bookmark(play)
    play.fight.round, play.fight.turn, play.scene.surprise = 0, NONE, None
    for member in [play.touch(each) for each in play.present()]:
        set_initiative(play, member, None)
        member.last_round, member.delay, member.stunned_for, member.state.attacks_made = 0, "no", 0, 0


class Start(RollingCommand):
    """Begin round 1. Without an order, initiative is rolled for each who has none yet, as listed."""

    do = "start"
    order: Names | None = described("Everyone, from first to last.")
    initiative: dict[Name, Modifier] = described("Totals that are already known, by name.", {})
    together: Flag = described("Each group rolls once, and acts on one initiative.", False)
    surprise: Side | None = described("The side that acts alone in round 1.")

    def run(self, play: Play) -> None:
        if play.scene.status == "party":
            raise ScatheError(NO_FIGHT)
        if not turns.anyone_takes_turns(play):
            raise ScatheError(_NOBODY)
        living = [each for each in play.present() if not each.state.dead]
        if self.surprise and self.surprise not in (sides := dict.fromkeys(each.side for each in living)):
            raise unknown("side", self.surprise, sides)
        play.heading("The fight begins", public=True)
        if play.fight.round:
            _wind_back(play)
        play.scene.surprise = self.surprise or play.scene.surprise
        given = {each.id: known for each in living if (known := play.members[each.id].initiative) is not None}
        given |= {each.id: total for name, total in self.initiative.items() for each in play.find_all([name])}
        if self.order is None:
            roll_for(play, living, given, self.together)
            ordered = sorted(living, key=lambda each: order_key(play.fighter(each)))
        else:
            with located("order"):
                ordered = self._as_listed(play, living, self.order)
            for member in ordered:
                set_initiative(play, member, given.get(member.id))
        for member in reversed(ordered):
            place_before(play, member, play.fight.first)
        turns.begin_next_turn(play)

    @staticmethod
    def _as_listed(play: Play, living: list[Member], names: tuple[str, ...]) -> list[Member]:
        ordered = play.find_all(names)
        times = Counter(each.id for each in ordered)
        if twice := [each.name for each in ordered if times[each.id] > 1]:
            raise ScatheError(f"{twice[0]} is listed twice; list each combatant once")
        if missing := [each.name for each in living if each.id not in times]:
            raise ScatheError(f"it leaves out {first_few(missing)}; list everyone, or roll with no order")
        return ordered


class Next(RollingCommand):
    """End this turn, with its persistent damage, and start the next, with its recovery check."""

    do = "next"

    def run(self, play: Play) -> None:
        member = _current(play)
        if not turns.anyone_takes_turns(play):
            raise ScatheError(_NOBODY)
        turns.close_turn(play, member)
        _go_on(play)


def _go_on(play: Play) -> None:
    if turns.anyone_takes_turns(play):
        turns.begin_next_turn(play)
    else:
        play.say("Nobody is left to take a turn")


class Aftermath(RollingCommand):
    """Wind the fight up: persistent damage stops, a standing side stabilises its dying, and the rest roll on."""

    do = "aftermath"
    end_turn: Flag = described("First end the present turn, with its persistent damage.", False)

    def run(self, play: Play) -> None:
        play.heading("The fighting stops", public=True)
        if self.end_turn:
            turns.close_turn(play, _current(play))
        standing = sides_standing(play)
        unsettled = (each for each in play.present() if each.state.dying or each.state.persistent_count)
        for member in sorted(unsettled, key=lambda each: each.group):
            fighter = play.fighter(member)
            turns.attend_to(play, member)
            fighter.state.persistent_count = 0
            if member.side in standing:
                stabilise(play.dice, play.rules, fighter)
            while fighter.state.dying:
                recovery_check(play.dice, play.rules, fighter)


class Delay(RollingCommand):
    """The one whose turn it is waits. It comes back with `act`, or loses the turn when its place comes round."""

    do = "delay"

    def run(self, play: Play) -> None:
        member = play.actor(_current(play).name)
        play.heading("{} delays", member, public=True)
        turns.delay_turn(play, member)
        _go_on(play)


class Act(RollingCommand):
    """End this turn, and give the next to one who delayed. That is its place in the order from now on."""

    do = "act"
    target: Name

    def run(self, play: Play) -> None:
        current, member = _current(play), play.actor(self.target)
        if member.delay != "waiting":
            raise ScatheError(f"{member.name} is not delaying; use move or turn to change the order")
        play.heading("{} stops delaying", member, public=True)
        turns.close_turn(play, current)
        turns.return_to_bookmark(play)
        place_after(play, member, play.fight.turn)
        turns.drop_bookmark(play)
        set_initiative(play, member, current.initiative)
        member.delay, member.last_round, play.fight.turn = "returned", play.fight.round, member.id
        turns.announce_turn(play, member)


class Move(SceneCommand):
    """Change one combatant's place in the order. Nothing is rolled, and nobody gets two turns in a round."""

    do = "move"
    target: Name
    initiative: Modifier | None = None
    before: Name | None = None
    after: Name | None = None

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if sum(each is not None for each in (self.initiative, self.before, self.after)) != 1:
            raise ScatheError("say where it goes with one of 'initiative', 'before' and 'after'")
        return self

    def run(self, play: Play) -> None:
        member = play.touch(play.find(self.target))
        if member.id == play.fight.turn:
            turns.leave_bookmark(play, member)
        if name := self.before or self.after:
            other = play.find(name)
            play.heading(f"{{}} moves to {'before' if self.before else 'after'} {{}}", member, other)
            set_initiative(play, member, other.initiative)
            (place_before if self.before else place_after)(play, member, other.id)
        else:
            play.heading(f"{{}} has initiative {self.initiative}", member)
            set_initiative(play, member, self.initiative)
            place_before(play, member, successor_by_initiative(play, member))


class Turn(SceneCommand):
    """Give the turn to someone by the GM's word. Nothing is rolled, and no duration runs out."""

    do = "turn"
    target: Name
    round: Modifier | None = described("The round that it is. The present one if left out.")

    def run(self, play: Play) -> None:
        _current(play).state.attacks_made = 0
        member = play.target(self.target)
        turns.drop_bookmark(play)
        play.fight.turn, play.fight.round = member.id, max(self.round or play.fight.round, 1)
        last_round = play.fight.round
        for who in play.chain():
            if play.members[who].last_round != last_round:
                play.touch(play.members[who]).last_round = last_round
            if who == member.id:  # The rest have yet to act in this round.
                last_round -= 1
        member.delay = "no"
        turns.announce_turn(play, member)
