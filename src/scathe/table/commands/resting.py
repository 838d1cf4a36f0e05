"""Commands for sleep, rest and the passing of time."""

from typing import Annotated, Literal

from scathe.errors import ScatheError
from scathe.roster.combatant import PARTY
from scathe.roster.values import Amount, Positive, one_of
from scathe.rules import rest
from scathe.rules.persistent import end_persistent
from scathe.table.commands.base import RollingCommand, SceneCommand, Targeted, Timed
from scathe.table.engine.context import CommandContext
from scathe.table.engine.game_time import HOUR, MINUTE, pass_time, span
from scathe.table.engine.setting_conditions import set_condition, set_timer
from scathe.table.log_wording import listing
from scathe.table.rolls.roll_options import described

_RESTS = {"short": 10 * MINUTE, "night": 8 * HOUR}
_MIN_MINUTES_KNOCKED_OUT = 10
RestKind = Literal["short", "night"]


class Wake(SceneCommand, Targeted):
    """Shake a sleeper awake, or say when someone who is knocked out but stable comes round."""

    do = "wake"
    minutes: Positive | None = described("Wake after this much game time. Without it, they wake at once.")

    def run(self, context: CommandContext) -> None:
        sleepers = [
            member for member in self.living_targets(context) if member.state.unconscious and not member.state.dying
        ]
        if not sleepers:
            raise ScatheError("only the sleeping and the stable can be woken; end Dying first, or name another")
        when = f" in {span(self.minutes * MINUTE)}" if self.minutes else ""
        context.heading(f"Waking {listing(sleepers)}{when}", *sleepers)
        for sleeper in sleepers:
            if context.rules.pathfinder and not sleeper.state.asleep and (self.minutes or 0) < _MIN_MINUTES_KNOCKED_OUT:
                context.remind(f"Without healing, {{}} would stay out for {_MIN_MINUTES_KNOCKED_OUT} minutes", sleeper)
            if self.minutes is None:
                set_condition(context, sleeper, "unconscious", 0)
            else:
                set_timer(context, sleeper, "unconscious", Timed(minutes=self.minutes).timer(context, sleeper))


class Noise(SceneCommand):
    """Set the noise that sleepers may wake to, with a Perception check at the start of each of their turns."""

    do = "noise"
    dc: Amount | None = described("The lowest DC of any noise, or the lowest Stealth DC. Without one, all is quiet.")

    def run(self, context: CommandContext) -> None:
        context.heading(
            "All is quiet" if self.dc is None else f"Sleepers wake on a Perception check against DC {self.dc}"
        )
        context.scene.noise = self.dc


def _refuse_while_dying(context: CommandContext, what: str) -> None:
    for member in context.present():
        if member.state.dying and member.side == PARTY:
            raise ScatheError(f"{what} while {member.name} is Dying; end that with heal, first_aid, next or aftermath")


class Rest(RollingCommand):
    """Have everyone rest, either for ten minutes of Refocusing or for a night."""

    do = "rest"
    kind: Annotated[RestKind, one_of("kind of rest", RestKind)] = described(
        "Either short, which is the default, or night.", "short"
    )

    def run(self, context: CommandContext) -> None:
        _refuse_while_dying(context, "no rest can begin")
        night = self.kind == "night"
        context.heading("A night's rest" if night else "A short rest", public=True)
        pass_time(context, _RESTS[self.kind])
        for member in [context.touch(member) for member in context.present() if not member.state.dead]:
            context.focus_on(member)
            (rest.nights_rest if night else rest.short_rest)(context.dice, context.fight, context.fighter(member))
            if night:
                member.cared_for = ()


class Wait(RollingCommand):
    """Let game time pass without resting. Durations run out, afflictions run on, and persistent damage ends."""

    do = "wait"
    minutes: Positive

    def run(self, context: CommandContext) -> None:
        _refuse_while_dying(context, "time cannot be skipped")
        context.heading(f"Time passes: {span(self.minutes * MINUTE)}", public=True)
        for member in [member for member in context.present() if member.state.persistent_count]:
            fighter = context.fighter(member)
            while fighter.state.persistent_count:
                end_persistent(context.dice, fighter, 0)
        pass_time(context, self.minutes * MINUTE)
