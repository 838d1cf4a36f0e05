"""Who is doing what to whom while the dice are rolled."""

from dataclasses import dataclass

from scathe.dice.ledger import Note
from scathe.rules.dice import NONE
from scathe.table.rolls.declared_damage import Dealing


@dataclass(slots=True)
class RollContext:
    """A command sets this before it calls a rule. It then follows the notes that the rule makes."""

    actor: int = NONE
    target: int = NONE
    dealing: Dealing | None = None
    """The command's own blow, which a called total of damage is checked against."""
    is_side_effect: bool = False
    """A rider or a poison is dealing damage, to which nothing that the command says about damage applies."""

    def follow(self, note: Note) -> None:
        if note.label in ("target", "strikes") and note.who == self.actor:
            self.target, self.is_side_effect = note.value, False
        elif note.label in ("rider", "takes damage from"):
            self.is_side_effect = self.actor != NONE
