"""A stat block. It holds the keys of every ruleset; each ruleset reads its own and ignores the rest."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from scathe.errors import ScatheError, located, unknown
from scathe.roster import words
from scathe.roster.attacks import Attack, Phrases, Slot
from scathe.roster.phrases import parse_phrase
from scathe.roster.powers import Affliction, Power
from scathe.roster.tactics import Targeting
from scathe.roster.values import (
    LISTED,
    NO_TWINS,
    WHOLE,
    Amount,
    DefenseWord,
    DiceText,
    Flag,
    Modifier,
    Name,
    NestedValue,
    Positive,
    Side,
    Text,
    Value,
    Word,
    one_of,
)
from scathe.roster.values import PARTY as PARTY

MAX_COMBATANTS = 20_000

Template = Literal["minion", "horde"]
Proficiency = Literal["untrained", "trained", "expert", "master", "legendary"]
Rank = Literal["front", "back"]
Count = Annotated[int, Field(ge=1, le=MAX_COMBATANTS), WHOLE]
DefenseWords = Annotated[tuple[DefenseWord, ...], Field(max_length=100), LISTED]
Names = Annotated[tuple[Name, ...], Field(max_length=100), LISTED]
Amounts = Annotated[dict[DefenseWord, Amount], Field(max_length=100), NO_TWINS]


class Shield(Value):
    bonus: Amount = 2
    hardness: Amount = 0
    """What Shield Block takes off a blow; 0 for a bearer who cannot block."""
    hp: Positive | None = None
    """The shield breaks at half of this. Without it, it never breaks."""


class Regeneration(Value):
    amount: Positive
    stopped_by: DefenseWords = ()


class Reinforcements(Value):
    each: Annotated[int, Field(ge=1, le=100), WHOLE] = 2
    """How many join for each that falls."""
    total: Count
    """How many there are in all, counting those who start the fight."""


class Ability(Value):
    """Text for the GM to read."""

    name: Name
    text: Text = ""


class Combatant(Value):
    name: Name
    side: Side = "foes"
    count: Count = 1
    level: Annotated[int, Field(ge=-1, le=100), WHOLE] | None = None
    initiative: Modifier = 0
    strikes: Annotated[int, Field(ge=0, le=20), WHOLE] | None = None
    targeting: Targeting | None = None
    rank: Annotated[Rank, one_of("rank", Rank)] = "front"
    important: Flag = False
    hidden: Flag = False
    """Players are not told that it exists."""
    mask: Name | None = None
    """The name that players see in place of the real one."""
    template: Annotated[Template, one_of("template", Template)] | None = None
    reinforcements: Reinforcements | None = None
    companion_of: Name | None = None
    """The combatant whose command it needs in order to act."""
    hp: Positive | None = None
    temp_hp: Amount = 0
    speed: Amount | None = None
    """In feet. In a simulation, only a combatant with a speed spends actions on moving, and flanks."""
    skills: Annotated[dict[Word, Modifier], Field(max_length=100), NO_TWINS] = Field(default_factory=dict)

    # Soak, d20-hp, mm3 and true20
    defense: Modifier | None = None
    armor_penalty: Annotated[Modifier, AfterValidator(abs)] = 0
    """Books print it with a minus sign, and it is a penalty either way."""
    armor: Modifier = 0
    strength: Modifier = 0
    damage_reduction: Amount = 0
    toughness: Modifier | None = None
    """The whole Toughness bonus under `mm3` and `true20`."""

    # Pathfinder
    ac: Modifier | None = None
    constitution: Modifier = 0
    dexterity: Modifier = 0
    fortitude: Modifier | None = None
    reflex: Modifier | None = None
    will: Modifier | None = None
    perception: Modifier | None = None
    armor_check: Modifier | None = None
    class_: Annotated[Name, AfterValidator(words.class_name)] | None = Field(default=None, alias="class")
    toughness_rank: Annotated[Proficiency, one_of("rank", Proficiency)] | None = None
    toughness_bonus: Modifier = 0
    immunities: DefenseWords = ()
    weaknesses: Amounts = Field(default_factory=dict)
    resistances: Amounts = Field(default_factory=dict)
    resistance_exceptions: dict[DefenseWord, DefenseWords] = Field(default_factory=dict)
    """For an entry of `resistances`, what gets past it."""
    resistance_doubled: dict[DefenseWord, DefenseWords] = Field(default_factory=dict)
    """For an entry of `resistances`, what it counts twice against."""
    hardness: Amount = 0
    shield: Shield | None = None
    sneak_attack: DiceText | None = None
    pack_attack: DiceText | None = None
    """Extra damage to a target that two of its allies are also attacking."""
    void_healing: Flag | None = None
    """Void heals it and vitality harms it. Left out, that is so for the undead."""
    hero_points: Annotated[int, Field(ge=0, le=10), WHOLE] = 0
    diehard: Flag = False
    recovery_bonus: Modifier = 0
    """Taken off the DC of recovery checks, as by the Toughness feat."""

    regeneration: Regeneration | None = None
    fast_healing: Amount = 0
    medicine: Modifier | None = None
    """The bonus for first aid and treatment. Without it a simulated combatant gives none."""

    conditions: Phrases = ()
    """What it has as the fight begins, such as `frightened 1`."""
    modifiers: Phrases = ()
    """Bonuses and penalties that always apply, such as `+1 status to saves against magic`."""

    attack: Annotated[tuple[Attack, ...], Field(max_length=50), LISTED] = ()
    power: Annotated[tuple[Power, ...], Field(max_length=200), LISTED] = ()
    affliction: Annotated[tuple[Affliction, ...], Field(max_length=50), LISTED] = ()
    features: Names = ()
    """The built-in abilities that it has, and those that house rules add."""
    reactions: Names = ()
    """The names of its built-in reactions, such as `reactive strike`."""
    slots: Annotated[dict[Slot, Amount], Field(max_length=100), NO_TWINS] = Field(default_factory=dict)
    """Uses a day that powers share, by name. Refocus refills the one named `focus`."""

    traits: Annotated[tuple[Word, ...], Field(max_length=100), LISTED] = ()
    abilities: Annotated[tuple[Ability, ...], Field(max_length=500), LISTED] = ()
    not_modelled: Annotated[tuple[Text, ...], Field(max_length=500), LISTED] = ()
    """What could change a fight but is not played."""
    conversions: Annotated[tuple[Text, ...], Field(max_length=500)] = ()
    """How numbers that the source did not state were worked out."""
    source: Text | None = None

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        for power in self.power:
            if power.slot and power.slot not in self.slots:
                with located(f"power {power.name!r}"):
                    raise unknown("entry of 'slots'", power.slot, self.slots)
        for word in (*self.resistance_exceptions, *self.resistance_doubled):
            if word not in self.resistances:
                raise unknown("entry of 'resistances'", word, self.resistances)
        if self.reinforcements and self.reinforcements.total < self.count:
            raise ScatheError(f"reinforcements: 'total' includes the first {self.count}; make it at least that")
        return self

    @model_validator(mode="after")
    def _phrases_can_be_read(self) -> Self:
        """Whether a phrase names a condition that exists is for the ruleset to say, since house rules add some."""
        own_names = {words.folded(power.name) for power in self.power}
        own_names |= {words.folded(affliction.name) for affliction in self.affliction}
        for where, phrases in self._phrases():
            with located(where):
                for phrase in phrases:
                    if words.folded(phrase) not in own_names:
                        parse_phrase(phrase)
        return self

    def _phrases(self) -> Iterator[tuple[str, Iterable[str]]]:
        yield from (("conditions", self.conditions), ("modifiers", self.modifiers))
        for attack in self.attack:
            if attack.on_hit or attack.on_critical:
                yield f"attack {attack.name!r}", (*attack.on_hit, *attack.on_critical)
        for power in self.power:
            yield f"power {power.name!r}", power.phrases()
        for affliction in self.affliction:
            yield f"affliction {affliction.name!r}", chain.from_iterable(affliction.stages)

    @property
    def is_hero(self) -> bool:
        return self.side == PARTY

    @property
    def headcount(self) -> int:
        """How many may take the field, reinforcements included."""
        return self.reinforcements.total if self.reinforcements else self.count

    def names(self) -> Iterator[str]:
        """The name of each one that this entry stands for, reinforcements last."""
        if self.headcount == 1:
            return iter([self.name])
        return (f"{self.name} {number}" for number in range(1, self.headcount + 1))


NestedValue.outer_keys = Combatant.keys_known() - {"attack", "power", "affliction"}
