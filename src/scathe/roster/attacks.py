"""What a combatant can do to others: Strikes, and powers such as spells and breath weapons."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from scathe.dice.notation import DiceSum, parse_dice
from scathe.errors import ScatheError
from scathe.roster import words
from scathe.roster.values import (
    LISTED,
    NO_TWINS,
    WHOLE,
    Amount,
    DamageType,
    DiceText,
    Modifier,
    Name,
    Positive,
    Value,
    one_of,
)

Save = Literal["fortitude", "reflex", "will"]
Trait = Annotated[Name, AfterValidator(words.attack_trait)]
Slot = Annotated[str, Field(coerce_numbers_to_str=True, max_length=40), AfterValidator(words.word)]


def _one_die_size(written: str | int) -> str | int:
    if len({sides for _, sides in parse_dice(written).groups}) > 1:
        raise ScatheError(f"{written!r} mixes die sizes; write persistent damage like 2d6+1")
    return written


class Harm(Value):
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

    @classmethod
    def home_of(cls, key: str) -> str | None:
        from scathe.roster.combatant import Combatant  # It imports this module.

        is_its_owners = key in Combatant.keys_known() and key not in ("attack", "power")
        return "it is the combatant's, so move it above that one's attacks and powers" if is_its_owners else None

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
    pathfinder: Restated | None = None
    """Its numbers under the rulesets that read `ac`."""
    soak: Restated | None = None
    """Its numbers under the rulesets that read `defense`."""
    d20_extra: D20Extra | None = None
    """Added under `d20-hp` alone, so that an imported Strike has its printed numbers there."""

    def restated(self, for_pathfinder: bool) -> Self:
        other = self.pathfinder if for_pathfinder else self.soak
        return self.model_copy(update=other.as_table()) if other else self


class Power(Harm):
    """A spell, breath weapon, swarm attack or healing.

    It makes an attack roll if it has a `bonus`, calls for a basic save if it has a `save`, and otherwise just lands.
    """

    bonus: Modifier | None = None
    save: Annotated[Save, one_of("save", Save)] | None = None
    dc: Amount | None = None
    heal: DiceText | None = None
    targets: Positive = 1
    """How many it catches. There is no map."""
    actions: Annotated[int, Field(ge=1, le=3), WHOLE] = 2
    uses: Amount | None = None
    """Uses a day."""
    slot: Slot | None = None
    """The entry of the combatant's `slots` that each use spends."""
    recharge: DiceText | None = None
    """Turns to sit out after a use; 0 is once a round."""

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        harms = self.damage is not None or self.damage_rank is not None or self.plus or self.persistent
        if bool(harms) == (self.heal is not None):
            raise ScatheError("a power either harms or heals; give it one of 'damage' and 'heal'")
        if (self.save is None) != (self.dc is None):
            raise ScatheError("'save' and 'dc' go together; give both or neither")
        if self.save and self.bonus is not None:
            raise ScatheError("a power makes an attack roll or calls for a save; give one of 'bonus' and 'save'")
        if self.slot and self.uses is not None:
            raise ScatheError("a power has its own uses or spends a slot; give one of 'uses' and 'slot'")
        return self
