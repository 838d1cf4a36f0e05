"""Commands that open, pause, resume and end fights. `scenes/switching.py` carries them out."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scathe.errors import ScatheError
from scathe.roster.values import WHOLE, Flag, Name, one_of
from scathe.table.commands.base import Command
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.rolls.roll_options import Dice, described

_FightNumber = Annotated[int, Field(ge=1, le=2**31), WHOLE]
WhoseRules = Literal["campaign", "own"]


class Open(Command):
    """Open a new fight, to which the heroes bring their wounds. The present fight is paused, or ended if won."""

    do = "open"
    encounter: PreparedFight | None = described("A whole fight, with the keys `name`, `ruleset` and `combatants`.")
    prepared: Name | None = described("The name of a prepared fight, in place of `encounter`.")
    trial: Flag = described("Play it as a trial, which neither takes wounds from the party nor leaves any.", False)
    rules: Annotated[WhoseRules, one_of("choice of rules", WhoseRules)] | None = described(
        "Play it under the `campaign`'s rules, or its `own`. Needed if it was prepared under another family of rules."
    )
    dice: Dice = described("Faces for any dice in the conditions that its stat blocks begin with.", ())

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.encounter is None) == (self.prepared is None):
            raise ScatheError("say which fight with one of 'encounter' and 'prepared'")
        return self


class Pause(Command):
    """Leave this fight as it stands, and go back to the party."""

    do = "pause"


class Resume(Command):
    """Go back to a paused fight. Its heroes take in whatever has happened to the party since."""

    do = "resume"
    fight: _FightNumber | None = described("The fight's number. The default is the latest that is paused.")


class End(Command):
    """End this fight. The heroes take their wounds back to the party."""

    do = "end"
    keep_wounds: Flag = described("Turn this off to abandon the fight, and leave the party as it was.", True)


class Keep(Command):
    """Take the heroes of an ended example or trial into the party, with their wounds."""

    do = "keep"
    fight: _FightNumber | None = described("The fight's number. The default is the latest that has ended.")
