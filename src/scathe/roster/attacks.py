"""Strikes, and the damage that Strikes and powers have in common."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from scathe.dice.notation import DiceSum, parse_dice
from scathe.errors import ScatheError
from scathe.roster import words
from scathe.roster.phrases import LONGEST_PHRASE
from scathe.roster.values import (
    AS_LIST,
    LISTED,
    NO_TWINS,
    Amount,
    DamageType,
    DiceText,
    Modifier,
    Name,
    NestedValue,
    Value,
)

Save = Literal["fortitude", "reflex", "will"]
Trait = Annotated[Name, AfterValidator(words.attack_trait)]
Slot = Annotated[str, Field(coerce_numbers_to_str=True, max_length=40), AfterValidator(words.word)]
Phrases = Annotated[tuple[Annotated[str, Field(max_length=LONGEST_PHRASE)], ...], Field(max_length=20), AS_LIST]
"""Each is a phrase or the name of one of the combatant's abilities, so the combatant checks them."""


def _one_die_size(written: str | int) -> str | int:
    if len({sides for _, sides in parse_dice(written).groups}) > 1:
        raise ScatheError(f"{written!r} mixes die sizes; write persistent damage like 2d6+1")
    return written


class Harm(NestedValue):
    """The damage that a Strike or a power deals."""

    name: Name
    damage: DiceText | None = None
    type: DamageType = "untyped"
    plus: Annotated[dict[DamageType, DiceText], NO_TWINS] = Field(default_factory=dict)
    """More damage in the same blow, by type."""
    persistent: Annotated[dict[DamageType, Annotated[DiceText, AfterValidator(_one_die_size)]], NO_TWINS] = Field(
        default_factory=dict
    )
    traits: Annotated[tuple[Trait, ...], Field(max_length=40), LISTED] = ()
    damage_rank: Modifier | None = None
    """The damage under `mm3` and `true20`, where it should not be worked out from `damage`."""

    def dice_by_type(self) -> dict[str, DiceSum]:
        """The dice of each damage type, the main type first."""
        by_type = {} if self.damage is None else {self.type: parse_dice(self.damage)}
        for kind, written in self.plus.items():
            by_type[kind] = by_type.get(kind, DiceSum()) + parse_dice(written)
        return by_type

    def all_dice(self) -> DiceSum:
        return sum(self.dice_by_type().values(), DiceSum())

    @property
    def is_ranged(self) -> bool:
        return any(trait in ("ranged", "mechanical") for trait in self.traits)


class Restated(Value):
    """A Strike's numbers in the other game's terms. Pathfinder's include Strength, and Soak's leave it out."""

    bonus: Modifier
    damage: DiceText | None = None


class D20Extra(Value):
    """What the d20 SRD adds to a Strike beyond one helping of Strength in melee, such as half again for two hands."""

    bonus: Modifier = 0
    damage: Modifier = 0


class Attack(Harm):
    """A Strike: one action, one attack roll. One with no damage (a web, a tongue) lands and does nothing."""

    name: Name = "Strike"
    bonus: Modifier
    splash: Amount = 0
    """Damage of the main type that is never doubled, and that a miss deals too unless it is a critical failure."""
    on_hit: Phrases = ()
    """What else a hit brings: the combatant's own powers and afflictions, built-in abilities, or phrases."""
    on_critical: Phrases = ()
    """What a critical hit brings as well."""
    pathfinder: Restated | None = None
    """Its numbers under the rulesets that read `ac`."""
    soak: Restated | None = None
    """Its numbers under the rulesets that read `defense`."""
    d20_extra: D20Extra | None = None
    """Added under `d20-hp` alone, so that an imported Strike has its printed numbers there."""

    def restated(self, for_pathfinder: bool) -> Self:
        other = self.pathfinder if for_pathfinder else self.soak
        return self.model_copy(update=other.as_table()) if other else self
