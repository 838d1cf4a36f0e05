"""Commands about other commands, and about which fight is being played. The campaign carries these out."""

from typing import Any

from pydantic import Field

from scathe.roster.values import Flag, Name
from scathe.table.commands.base import Command
from scathe.table.rolls.roll_options import Dice, Names, described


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
