"""A prepared fight: an encounter that may still lack its heroes, or anyone at all."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from scathe.encounters import Encounter
from scathe.encounters.encounter import MAX_ENTRIES
from scathe.roster.combatant import Combatant
from scathe.roster.tactics import Tactics
from scathe.roster.values import Flag, Name, Side, Text, Value
from scathe.rulesets import Ruleset, load_ruleset

RulesetField = Annotated[
    Ruleset, BeforeValidator(lambda value: load_ruleset(value, None) if isinstance(value, str) else value)
]
"""A ruleset, which may be given as a preset's name. A command may not name a file."""


class PreparedFight(Value):
    name: Name = "Encounter"
    description: Text = ""
    ruleset: RulesetField
    combatants: Annotated[tuple[Combatant, ...], Field(max_length=MAX_ENTRIES)] = ()
    tactics: dict[Side, Tactics] = Field(default_factory=dict)
    surprise: Side | None = None
    is_example: Flag = False
    """Whether it is one of the examples, whose heroes join the party only if the GM asks."""
    with_party: Flag = False
    """Whether the whole party comes too, so that the heroes whom it lists are only allies."""
    identities: dict[Name, Name] = Field(default_factory=dict)
    """The identity of each listed hero who is one of the party, by its name in this fight."""
    own_rules: Flag | None = None
    """True keeps `ruleset`, and false follows the campaign. `None` follows only if `ruleset` was the campaign's."""

    @classmethod
    def of(cls, encounter: Encounter) -> Self:
        return cls.read({key: getattr(encounter, key) for key in cls.model_fields if key in Encounter.model_fields})

    @property
    def takes_the_party(self) -> bool:
        return self.with_party or not any(entry.is_hero for entry in self.combatants)
