"""A ruleset as a self-contained value, with nothing left to look up."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from scathe.errors import ScatheError
from scathe.roster import words
from scathe.roster.conditions import Condition
from scathe.roster.powers import Power
from scathe.roster.values import (
    LISTED,
    WHOLE,
    Flag,
    Modifier,
    Name,
    Positive,
    Text,
    Value,
    Word,
    key_name,
    one_of,
    with_plain_keys,
)
from scathe.rulesets.options import Margin, Options
from scathe.rulesets.threshold_settings import Thresholds
from scathe.rulesets.wound_rows import WoundRow

FamilyName = Literal["soak", "toughness", "pf2e-hp", "d20-hp", "mm3", "true20"]
_Drop = Literal["unconscious", "dying", "dead"]
_Marks = Annotated[int, Field(ge=0, le=20), WHOLE]

EFFECTS = {
    "soak": ("hits", "injuries", "maimed"),
    "toughness": ("bruised", "bloodied", "impaired"),
    "mm3": ("bruised", "dazed", "staggered"),
    "true20": ("bruised", "dazed", "staggered", "hurt", "wounded", "disabled"),
}
"""What a rung of each family's ladder can inflict, besides a `drop`."""
_USUAL_WITH_THRESHOLDS = {"impairment": "none", "wounds": True}


class Rung(Value):
    """One row of a ladder, with all of its effects: nothing carries down from the row above."""

    from_: Margin = Field(alias="from")
    """The lowest margin that gives this row."""
    name: Name | None = None
    hits: _Marks = 0
    injuries: _Marks = 0
    maimed: _Marks = 0
    bruised: _Marks = 0
    bloodied: _Marks = 0
    impaired: Flag = False
    dazed: Flag = False
    staggered: Flag = False
    hurt: _Marks = 0
    wounded: _Marks = 0
    disabled: Flag = False
    drop: Annotated[_Drop, one_of("drop", _Drop)] | None = None

    @property
    def marks(self) -> dict[str, int]:
        return {name: int(value) for name, value in self if value and name not in ("from_", "name", "drop")}


Rungs = Annotated[tuple[Rung, ...], Field(max_length=20), LISTED]


class Ruleset(Value):
    name: Name
    description: Text = ""
    family: Annotated[FamilyName, one_of("family", FamilyName)]
    options: Options = Field(default_factory=Options)
    ladder: Rungs = ()
    fifth_outcome_ladder: Rungs = ()
    """The ladder that replaces `ladder` under the option `fifth_outcome`."""
    class_tracks: dict[
        Annotated[Name, AfterValidator(words.class_name)], Annotated[tuple[Positive, ...], Field(max_length=3)]
    ] = Field(default_factory=dict)
    """For each class, the levels at which its Toughness becomes expert, master and legendary."""
    thresholds: Thresholds | None = None
    """If these are set, damage is compared with shares of Hit Points instead of with a Toughness check."""
    wound_table: Annotated[tuple[WoundRow, ...], Field(max_length=60), LISTED] = ()
    """Rows that replace those of the built-in table of wounds or, under Soak, of maimings."""
    adjustments: Annotated[dict[Annotated[Name, AfterValidator(key_name)], Modifier], Field(max_length=2000)] = Field(
        default_factory=dict
    )
    """A bonus to Soak or Toughness checks for each stat block that is named."""
    conditions: Annotated[dict[Word, Condition], Field(max_length=100)] = Field(default_factory=dict)
    """New conditions, and the keys to change in built-in ones."""
    action: Annotated[tuple[Power, ...], Field(max_length=100), LISTED] = ()
    """Actions that anyone can take."""
    ability: Annotated[tuple[Power, ...], Field(max_length=500), LISTED] = ()
    """Abilities that a stat block can name. An ability or action with a built-in one's name replaces it."""

    @classmethod
    def home_of(cls, key: str) -> str | None:
        if key == "scale":
            return (
                "toughness-balanced now takes three thresholds from Hit Points, so delete [scale] with the tables "
                'under it, and start the file with extends = "toughness-balanced"; [thresholds] changes the new rule'
            )
        return Options.cure_for_stray(key)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.family not in EFFECTS and self.ladder:
            raise ScatheError(f"ladder: {self.family} counts hit points; extend a ruleset that has a ladder")
        if self.family in EFFECTS and not self.rungs:
            if self.ladder:
                raise ScatheError("fifth_outcome: this ladder has no such form; add a [[fifth_outcome_ladder]]")
            raise ScatheError("ladder: it is empty; give it at least one row")
        if self.thresholds and self.family != "toughness":
            raise ScatheError(f'thresholds: {self.family} has none; remove them, or extend "toughness-balanced"')
        for key in ("ladder", "fifth_outcome_ladder"):
            self._check_ladder(key, getattr(self, key))
        if any(list(levels) != sorted(levels) for levels in self.class_tracks.values()):
            raise ScatheError("class_tracks: list each class's levels in rising order")
        return self

    def _check_ladder(self, key: str, rungs: tuple[Rung, ...]) -> None:
        for number, (above, rung) in enumerate(pairwise(rungs), 2):
            if rung.from_ <= above.from_:
                raise ScatheError(f"{key} {number}: 'from' must rise down the ladder; make it more than {above.from_}")
        known = EFFECTS.get(self.family, ())
        for number, rung in enumerate(rungs, 1):
            if foreign := [mark for mark in rung.marks if mark not in known]:
                raise ScatheError(f"{key} {number}: {self.family} has no {foreign[0]!r}; use {', '.join(known)}, drop")

    def __repr__(self) -> str:
        return f"<Ruleset {self.title}>"

    @property
    def rungs(self) -> tuple[Rung, ...]:
        """The ladder in force."""
        return self.fifth_outcome_ladder if self.family == "toughness" and self.options.fifth_outcome else self.ladder

    @property
    def is_pathfinder(self) -> bool:
        return self.family in ("toughness", "pf2e-hp")

    @property
    def rolls_damage(self) -> bool:
        return self.is_pathfinder or self.family == "d20-hp"

    @property
    def title(self) -> str:
        """The name, followed by each option of the family that differs from its default."""
        usual = dict(Options()) | (_USUAL_WITH_THRESHOLDS if self.thresholds else {})
        changed = {key: value for key, value in self.options if value != usual[key] and key != "minion_dies_at"}
        shown = [f"{key}={str(changed[key]).lower()}" for key in Options.used_by(self.family) if key in changed]
        return f"{self.name} ({', '.join(shown)})" if shown else self.name

    def with_options(self, options: Mapping[str, object] | None = None, **by_name: object) -> Self:
        changes = with_plain_keys({**(options or {}), **by_name})
        return self.changed(options=self.options.as_table() | changes) if changes else self
