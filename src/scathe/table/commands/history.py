"""Commands about other commands, and about which fight is being played. The campaign carries these out."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from scathe.errors import ScatheError
from scathe.roster.values import WHOLE, Flag, Name, one_of
from scathe.table.commands.base import Command
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.rolls.roll_options import Dice, Names, described

_FightNumber = Annotated[int, Field(ge=1, le=2**31), WHOLE]
WhoseRules = Literal["campaign", "own"]


class Undo(Command):
    """Take back the last command, with all that followed from it; or drop one that is waiting for a roll."""

    do = "undo"


class Redo(Command):
    """Put back what was last undone, with the same dice."""

    do = "redo"


class AnswerCommand(Command):
    """Give the roll or the decision that a command is waiting for. With neither, it is rolled, or is no."""

    do = "answer"
    dice: Dice = described("Its faces, or its total.", ())
    choice: Flag = described("Yes, to a Shield Block or to spending Hero Points.", False)
    rest: Flag = described("Roll whatever else the command needs, without asking.", False)


class Cancel(Command):
    """Drop the command that is waiting for a roll."""

    do = "cancel"


class Amend(Command):
    """Play the last command again with the same dice and something changed: a modifier, an outcome, a target."""

    do = "amend"
    change: dict[str, Any] = Field(
        description="Keys of the last command to set. Modifiers are added to those that it had."
    )
    ask: Names = described("Whose new rolls to stop and ask for: names, party, or all.", ())


class Reroll(Command):
    """Play the last command again with one of its rolls made anew."""

    do = "reroll"
    roll: Name | None = described("Which roll, such as attack or recovery. The first d20 if left out.")
    who: Name | None = described("Whose roll, where several rolled.")
    dice: Dice = described("The new faces or total.", ())
    hero_point: Flag = described("It costs the one who rolls a Hero Point. A hero's roll goes before a foe's.", False)
    ask: Names = described("Whose new rolls to stop and ask for: names, party, or all.", ())


class Open(Command):
    """Open a new fight. The heroes bring their wounds. The fight before it is ended if decided, and else paused."""

    do = "open"
    encounter: PreparedFight | None = described("What a fight is prepared as.")
    prepared: Name | None = described("Or else the name of a prepared fight.")
    trial: Flag = described("It neither takes wounds from the party nor leaves any.", False)
    rules: Annotated[WhoseRules, one_of("choice of rules", WhoseRules)] | None = described(
        "Play it under the `campaign`'s rules, or its `own`. Needed if it was prepared under another family of rules."
    )
    dice: Dice = described("For any dice in the conditions that its stat blocks begin with.", ())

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
    fight: _FightNumber | None = described("Its number. The latest that is paused if left out.")


class End(Command):
    """End this fight. The heroes take their wounds back to the party."""

    do = "end"
    keep_wounds: Flag = described("False abandons the fight, and leaves the party as it was.", True)


class Keep(Command):
    """Take the heroes of an ended example or trial into the party, with their wounds."""

    do = "keep"
    fight: _FightNumber | None = described("Its number. The latest that has ended if left out.")
