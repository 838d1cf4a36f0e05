"""A prepared fight: an encounter that may still lack its heroes, or anyone at all."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from scathe.encounters import Encounter
from scathe.encounters.encounter import MAX_ENTRIES
from scathe.roster.combatant import Combatant
from scathe.roster.tactics import Tactics
from scathe.roster.values import Name, Side, Text, Value
from scathe.rulesets import Ruleset, load_ruleset

RulesetField = Annotated[
    Ruleset, BeforeValidator(lambda value: load_ruleset(value, None) if isinstance(value, str) else value)
]
"""A ruleset, or a preset's name. Never a file."""


class PreparedFight(Value):
    name: Name = "Encounter"
    description: Text = ""
    ruleset: RulesetField
    combatants: Annotated[tuple[Combatant, ...], Field(max_length=MAX_ENTRIES)] = ()
    tactics: dict[Side, Tactics] = Field(default_factory=dict)
    surprise: Side | None = None

    @classmethod
    def of(cls, encounter: Encounter) -> Self:
        return cls.read({key: getattr(encounter, key) for key in cls.model_fields})
