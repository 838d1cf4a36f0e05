"""Everything that a combatant can do besides a plain Strike, and the poisons and diseases that it can inflict."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from scathe.errors import ScatheError
from scathe.roster import words
from scathe.roster.attacks import Harm, Phrases, Save, Slot, Trait
from scathe.roster.durations import LONGEST_ROUNDS, parse_duration, parse_span
from scathe.roster.requirements import parse_requirement
from scathe.roster.values import (
    LISTED,
    NO_TWINS,
    WHOLE,
    Amount,
    DamageType,
    DiceText,
    Flag,
    Modifier,
    Name,
    NestedValue,
    Positive,
    Text,
    Word,
    one_of,
)

Affects = Literal["enemies", "allies", "self", "companion"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Trigger = Literal[
    "aura",
    "fight starts",
    "provoked",
    "targeted",
    "hit",
    "critically hit",
    "missed",
    "critically missed",
    "damaged",
    "ally damaged",
    "failed escape",
    "drops",
    "dies",
    "other",
]
"""`other` is any trigger that only the GM can judge, so the power is never offered or simulated."""

DEGREES = ("critical_failure", "failure", "success", "critical_success")
CRITICAL_HIT = "critical-hit"
_TAKE_NO_REACTION = ("aura", "fight starts", "dies")
_FOLLOW_AN_ATTACK = (
    *("provoked", "targeted", "hit", "critically hit", "missed", "critically missed"),
    *("damaged", "ally damaged", "failed escape"),
)


def _requirement(written: str) -> str:
    parse_requirement(written)
    return written


def _span(written: str) -> str:
    parse_span(written)
    return written


def _duration(written: str) -> str:
    parse_duration(written)
    return written


def _as_strikes(value: object) -> object:
    """`strikes = 2` stands for two Strikes with any attack."""
    return ["any"] * value if type(value) is int and 0 < value <= 20 else value


class Power(Harm):
    """A spell, breath weapon, feat, reaction, aura, skill action, or activity of several Strikes.

    Its check is an attack roll if it has a `bonus`, a save if it has a `save`, a skill check if it has a `skill`, and
    the Strikes' own rolls if it has `strikes`. With none of them it simply takes effect.
    """

    text: Text = ""
    """What the GM reads."""

    # What it costs, and when it can be used
    actions: Annotated[int, Field(ge=0, le=3), WHOLE] | None = None
    """0 is a free action. Left out, it is 2; or a reaction, for a power with a `trigger`."""
    trigger: Annotated[Trigger, one_of("trigger", Trigger)] | None = None
    requires: Annotated[tuple[Annotated[Name, AfterValidator(_requirement)], ...], Field(max_length=10), LISTED] = ()
    damaged_by: Annotated[tuple[DamageType, ...], Field(max_length=20), LISTED] = ()
    """For the trigger `damaged`, the types of damage that set it off. Left out, any does."""
    uses: Amount | None = None
    """How many times it can be used in a day."""
    slot: Slot | None = None
    """The entry of the combatant's `slots` that each use spends."""
    recharge: DiceText | None = None
    """How many turns must pass before it can be used again. With 0 it can be used once a round."""
    recharge_group: Name | None = None
    """Powers that have the same name here all have to recharge when any of them is used."""
    sustained: Flag = False
    """On each later turn it can be used again for one action, without spending another use."""
    lasts: Annotated[Name, AfterValidator(_duration)] | None = None
    """For this long the user is `under` the power, which its other powers can require."""

    # Whom it reaches
    affects: Annotated[Affects, one_of("choice of targets", Affects)] | None = None
    """Left out, it is allies for a power that heals, and otherwise enemies."""
    targets: Positive = 1
    """How many creatures it catches. There is no map, so this number stands for an area."""
    split: Annotated[int, Field(ge=1, le=20), WHOLE] | None = None
    """The damage is that of one of this many missiles, which are shared out among the targets."""
    largest: Annotated[Size, one_of("size", Size)] | None = None

    # Its check
    bonus: Modifier | None = None
    save: Annotated[Save, one_of("save", Save)] | None = None
    dc: Amount | None = None
    dc_higher_for: Annotated[dict[Word, Modifier], Field(max_length=10), NO_TWINS] = Field(default_factory=dict)
    """What is added to the DC of the save for a target with a trait or a condition, or after a `critical-hit`."""
    skill: Word | None = None
    """A skill, a save, `perception`, or `escape` for the best way of getting free. The user rolls it."""
    against: Word | None = None
    """The target's save, `perception` or `ac`; or a condition of the user's, for the DC that came with it."""
    strikes: Annotated[tuple[Name, ...], Field(max_length=20), LISTED, BeforeValidator(_as_strikes)] = ()
    """Names of the combatant's attacks, or `any`, `melee` or `ranged`. `damage` is added to each that hits."""
    strike_bonus: Modifier = 0
    counts_as: Annotated[int, Field(ge=0, le=20), WHOLE] | None = None
    """If given, the multiple attack penalty stays as it is until the Strikes are made, and then rises this often."""
    combined: Flag = False
    """Weaknesses and resistances apply once to all of the Strikes together."""
    rank: Annotated[int, Field(ge=1, le=10), WHOLE] | None = None
    """A spell's rank, which matters for the `incapacitation` trait."""

    # What follows
    heal: DiceText | None = None
    reduces: Amount = 0
    """What a reaction to `damaged` or `ally damaged` takes off the damage."""
    rupture: Amount = 0
    """The damage from one Strike that cuts free a creature that this power has swallowed."""
    effects: Phrases = ()
    """What happens whatever the check."""
    critical_success: Phrases | None = None
    success: Phrases | None = None
    failure: Phrases | None = None
    critical_failure: Phrases | None = None

    @property
    def is_reaction(self) -> bool:
        return self.trigger not in (None, *_TAKE_NO_REACTION) and self.actions is None

    @property
    def action_cost(self) -> int:
        if self.actions is None:
            return 0 if self.trigger else 2
        return self.actions

    @property
    def whom_it_affects(self) -> Affects:
        return self.affects or ("allies" if self.heal is not None else "enemies")

    @property
    def deals_damage(self) -> bool:
        return self.damage is not None or self.damage_rank is not None or bool(self.plus or self.persistent)

    def phrases(self) -> Iterator[str]:
        yield from self.effects
        for degree in DEGREES:
            yield from getattr(self, degree) or ()

    def phrases_by_degree(self) -> tuple[tuple[str, ...], ...]:
        """From critical failure up. The degree that is worst for the target, if left out, is as the next worst."""
        lists: list[tuple[str, ...] | None] = [getattr(self, degree) for degree in DEGREES]
        worst, next_worst = (0, 1) if self.save else (3, 2)
        if lists[worst] is None:
            lists[worst] = lists[next_worst]
        return tuple((*self.effects, *(phrases or ())) for phrases in lists)

    @model_validator(mode="after")
    def _has_one_check(self) -> Self:
        given = {"bonus": self.bonus is not None, "save": self.save, "skill": self.skill, "strikes": self.strikes}
        checks = [key for key, value in given.items() if value]
        if len(checks) > 1:
            raise ScatheError(f"a power has one kind of check; give one of {checks[0]!r} and {checks[1]!r}")
        if self.skill and (self.against is None) == (self.dc is None):
            raise ScatheError("a skill check needs something to beat; give one of 'against' and 'dc'")
        if not self.skill and (self.save is None) != (self.dc is None):
            raise ScatheError("'save' and 'dc' go together; give both or neither")
        if self.dc_higher_for and not self.save:
            raise ScatheError("'dc_higher_for' is for a save; add 'save' and 'dc'")
        if self.against and not self.skill:
            raise ScatheError("'against' is for a skill check; add 'skill', or use 'save' and 'dc'")
        if not checks and (degree := next((key for key in DEGREES if getattr(self, key)), None)):
            raise ScatheError(f"{degree!r} needs a check; add 'save' and 'dc', or list the phrases under 'effects'")
        return self

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.deals_damage and self.heal is not None and self.type not in ("vitality", "void"):
            raise ScatheError("a power either harms or heals; give it one of 'damage' and 'heal'")
        does_more = self.strikes or self.reduces or self.lasts or self.text or any(self.phrases())
        if not (self.deals_damage or self.heal is not None or does_more):
            raise ScatheError("this power does nothing; give it 'damage', 'heal', 'strikes' or some 'effects'")
        if self.slot and self.uses is not None:
            raise ScatheError("a power has its own uses or spends a slot; give one of 'uses' and 'slot'")
        if self.recharge_group and self.recharge is None:
            raise ScatheError("'recharge_group' is for a power that recharges; add a 'recharge' such as \"1d4\"")
        if self.trigger not in (None, "other") and self.actions:
            raise ScatheError("a power with a 'trigger' is a reaction or free; remove 'actions', or make it 0")
        if self.reduces and self.trigger not in ("damaged", "ally damaged"):
            raise ScatheError("'reduces' is for a reaction to damage; add trigger = \"damaged\"")
        if self.damaged_by and self.trigger != "damaged":
            raise ScatheError("'damaged_by' is for a reaction to damage; add trigger = \"damaged\"")
        unlimited = not self.is_reaction and self.recharge is None and self.uses is None and not self.slot
        if self.trigger in _FOLLOW_AN_ATTACK and unlimited and (self.strikes or self.bonus is not None):
            raise ScatheError(
                "a free attack that answers an attack could set itself off without end; "
                "remove 'actions' to make it a reaction, or add recharge = 0"
            )
        return self


class Affliction(NestedValue):
    """A poison, disease or curse. A stage lasts one round, unless it has a phrase such as `for 1 day`."""

    name: Name
    save: Annotated[Save, one_of("save", Save)] = "fortitude"
    dc: Amount
    rounds: Annotated[int, Field(ge=1, le=LONGEST_ROUNDS), WHOLE] | None = None
    """The most rounds that it can last."""
    onset: Annotated[Name, AfterValidator(_span)] | None = None
    traits: Annotated[tuple[Trait, ...], Field(max_length=40), LISTED] = ()
    only_for: Annotated[tuple[Word, ...], Field(max_length=10), LISTED] = ()
    spares: Annotated[tuple[Word, ...], Field(max_length=10), LISTED] = ()
    """The traits that a victim must have, and those that make it immune."""
    stages: Annotated[tuple[Phrases, ...], Field(min_length=1, max_length=20)]
    text: Text = ""

    @property
    def is_virulent(self) -> bool:
        return "virulent" in map(words.word, self.traits)
