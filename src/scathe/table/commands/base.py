"""The base classes of the commands, and the keys for targets and durations that many of them share."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from scathe.errors import ScatheError
from scathe.roster.values import WHOLE, Name, Positive, Value, one_of
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import Edge
from scathe.rules.persistent import ROUNDS_IN_A_MINUTE
from scathe.table.engine.context import CommandContext
from scathe.table.engine.game_time import Timer
from scathe.table.model.command_keys import CommandKeys
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import Names, Rolling, described

NO_FIGHT = "no fight is being played; open or resume one"
_EdgeName = Literal["start", "end"]


class Command(Value):
    """One thing that the GM does. Its docstring and its fields' descriptions are shown to users."""

    do: ClassVar[str]

    def as_json(self) -> CommandKeys:
        return {"do": self.do} | self.model_dump(mode="json", exclude_unset=True)

    def given(self, keys: Iterable[str]) -> list[str]:
        """Those of `keys` that were set to something other than their defaults."""
        return sorted(key for key in keys if getattr(self, key) != type(self).model_fields[key].default)

    def refuse(self, keys: Iterable[str], reason: str) -> None:
        """Refuse the command if any of `keys` was given, since it would have no effect."""
        if given := self.given(keys):
            raise ScatheError(f"{', '.join(given)}: would not be used, since {reason}; leave it out")


class SceneCommand(Command):
    """A command that changes one scene, and can be undone."""

    def run(self, context: CommandContext) -> None:
        raise NotImplementedError


class RollingCommand(SceneCommand, Rolling):
    """A scene command that may roll dice, and so takes the keys of `Rolling`."""


class Targeted(Value):
    target: Name | None = described("The combatant that it is done to.")
    targets: Names = described("Several targets: a list of names, a group's name, a side, or all.", ())

    @model_validator(mode="after")
    def _aimed(self) -> Self:
        if self.target and self.targets:
            raise ScatheError("target: give this or 'targets', not both")
        if not (self.target or self.targets):
            raise ScatheError("target: is missing; add it")
        return self

    def living_targets(self, context: CommandContext) -> list[Member]:
        return [context.target(self.target)] if self.target else context.targets(self.targets)

    def named_targets(self, context: CommandContext, benched: bool = False) -> list[Member]:
        """The targets, which unlike those of `living_targets` may be dead."""
        found = [context.find(self.target, benched)] if self.target else context.find_all(self.targets, benched)
        return [context.touch(member) for member in {member.id: member for member in found}.values()]


class Until(Value):
    edge: Annotated[_EdgeName, one_of("edge of a turn", _EdgeName)] = "end"
    of: Name | None = described("Whose turn it ends on. The default is the target's own.")
    turns: Annotated[int, Field(ge=0, le=10_000), WHOLE] = described("1 is its next turn, and 0 the present one.", 1)


class Timed(Value):
    until: Until | None = described("The start or end of someone's turn, at which it ends.")
    rounds: Positive | None = described("It ends after this many rounds, as the present combatant's turn starts.")
    minutes: Positive | None = described("It ends after this much game time.")

    @model_validator(mode="after")
    def _one_duration(self) -> Self:
        if sum(duration is not None for duration in (self.until, self.rounds, self.minutes)) > 1:
            raise ScatheError("there are two durations; give one of 'until', 'rounds' and 'minutes'")
        return self

    def timer(self, context: CommandContext, target: Member) -> Timer | None:
        """When it ends. A time that is given outside anyone's turn is counted in the target's own turns."""
        if self.until:
            whose = context.find(self.until.of) if self.until.of else target
            return Timer(Edge[self.until.edge.upper()], whose.id, self.until.turns)
        rounds = self.rounds or (self.minutes or 0) * ROUNDS_IN_A_MINUTE
        if not rounds:
            return None
        turn = context.fight.turn
        return Timer(Edge.END, target.id, rounds) if turn == NONE else Timer(Edge.START, turn, rounds)


class OptionallyTargeted(Targeted):
    @model_validator(mode="after")
    def _aimed(self) -> Self:
        if self.target and self.targets:
            raise ScatheError("target: give this or 'targets', not both")
        return self

    @property
    def names_a_target(self) -> bool:
        return bool(self.target or self.targets)
