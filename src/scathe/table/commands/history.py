"""Commands that undo, redo, answer or repeat another command. `engine/dispatcher.py` carries them out."""

from typing import Annotated, Any

from pydantic import Field

from scathe.roster.values import WHOLE, Flag, Name
from scathe.table.commands.base import Command
from scathe.table.rolls.roll_options import Dice, Names, described


class Undo(Command):
    """Take back the last command, with all that followed from it. If a command is waiting for a roll, drop that one."""

    do = "undo"


class Redo(Command):
    """Put back what was last undone, with the same dice."""

    do = "redo"


class AnswerCommand(Command):
    """Answer a command that is waiting. With no keys, the table makes the roll, or takes a decision to be no."""

    do = "answer"
    dice: Dice = described("The roll's faces, or its total.", ())
    choice: Flag = described("True says yes to a reaction, an aura or a use of Hero Points.", False)
    rest: Flag = described("Roll whatever else the command needs, without asking.", False)


class Cancel(Command):
    """Drop the command that is waiting for a roll."""

    do = "cancel"


class Amend(Command):
    """Play the last command again with the same dice and some change, such as a modifier, an outcome or a target."""

    do = "amend"
    change: dict[str, Any] = Field(
        description="Keys of the last command to set. Modifiers are added to those that it had."
    )
    ask: Names = described("Whose new rolls to stop and ask for: names, party, or all.", ())


class Reroll(Command):
    """Play the last command again with one of its rolls made anew."""

    do = "reroll"
    roll: Name | None = described("Which roll to make again, such as attack or recovery. The default is the first d20.")
    who: Name | None = described("Whose roll it is, if several combatants rolled.")
    nth: Annotated[int, Field(ge=1), WHOLE] = described("Which of them, counting from 1, if several rolls fit.", 1)
    dice: Dice = described("The new faces or total.", ())
    hero_point: Flag = described(
        "The roller spends a Hero Point. If a hero and a foe both rolled, it is the hero's roll.", False
    )
    ask: Names = described("Whose new rolls to stop and ask for: names, party, or all.", ())
