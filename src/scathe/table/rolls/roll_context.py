"""Who is doing what to whom while the dice are rolled."""

from dataclasses import dataclass

from scathe.rules.dice import NONE
from scathe.table.rolls.declared_damage import DamageContext


@dataclass(slots=True)
class RollContext:
    """A command sets this before it calls a rule, and the `ActivityTracker` keeps it up to date."""

    actor: int = NONE
    target: int = NONE
    damage_context: DamageContext | None = None
    """The command's own blow, which a called total of damage is checked against."""
    is_side_effect: bool = False
    """Whether a rider or a poison is dealing the damage. What the command says about damage does not apply to that."""
