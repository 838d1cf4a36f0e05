"""The options that a house-rules file, an encounter or `--set` can change."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from scathe.errors import ScatheError
from scathe.roster.tactics import Tactics
from scathe.roster.values import WHOLE, Flag, Value, one_of
from scathe.roster.words import word
from scathe.rules.ladder import WIDEST_MARGIN

Margin = Annotated[int, Field(ge=-WIDEST_MARGIN + 1, le=WIDEST_MARGIN), WHOLE]
_Grace = Annotated[int, Field(ge=-8, le=20), WHOLE]
_Check = Literal["static", "rolled"]
_ResistWith = Literal["toughness", "fortitude", "armor"]
_Impairment = Literal["slowed", "staggered", "none"]
_ImpairmentLasts = Literal["treated", "round"]

_LADDERS = ("soak", "toughness", "mm3", "true20")


def option(default: object, families: tuple[str, ...], description: str) -> Any:
    return Field(default=default, description=description, json_schema_extra={"families": list(families)})


class Options(Value):
    """Every family's options. A ruleset keeps and ignores those of other families, so one file serves them all."""

    lethality: Margin = option(
        0, _LADDERS, "Added to every blow. With thresholds, a point is 5% of Hit Points. Higher is deadlier."
    )
    hero_bonus: Margin = option(
        0, _LADDERS, "Added to the party's checks against harm, or 5% a point to its thresholds. Higher is safer."
    )
    dying_grace: _Grace = option(
        0, ("soak", "toughness"), "Added to the Dying value at which a hero dies, which is at least 2."
    )
    minion_dies_at: Margin = option(1, _LADDERS, "The least margin that finishes a Minion.")
    explode: Flag = option(False, ("soak",), "A natural 20 adds another d20 to the attack, once.")
    check: Annotated[_Check, one_of("check", _Check)] = option(
        "static", ("toughness",), "Damage meets a fixed number (static), or the defender rolls a d20 (rolled)."
    )
    resist_with: Annotated[_ResistWith, one_of("modifier", _ResistWith)] = option(
        "toughness", ("toughness",), "The modifier that meets damage: toughness, fortitude, or armor (which leaves AC)."
    )
    armor_stops_criticals: Flag = option(
        True, ("toughness",), "With resist_with = armor, a critical hit must still beat the full AC by 10."
    )
    armor_keeps_level: Flag = option(False, ("toughness",), "With resist_with = armor, level stays in the lowered AC.")
    fifth_outcome: Flag = option(False, ("toughness",), "A fifth row, so that it takes a heavier blow to go down.")
    wounds: Flag = option(False, ("toughness",), "Each Bloodied rank comes with a wound that has an effect of its own.")
    critical_dying: Flag = option(
        False, ("toughness",), "A critical hit that takes someone down starts Dying at 2, as it does with hit points."
    )
    impairment: Annotated[_Impairment, one_of("impairment", _Impairment)] = option(
        "slowed", ("toughness",), "What an impairing wound does: slowed (two actions), staggered (one), or none."
    )
    impairment_lasts: Annotated[_ImpairmentLasts, one_of("duration", _ImpairmentLasts)] = option(
        "treated", ("toughness",), "Until the last Bloodied rank goes (treated), or for the victim's next turn (round)."
    )

    @field_validator("check", mode="before")
    @classmethod
    def _not_bell(cls, check: object) -> object:
        if isinstance(check, str) and word(check) == "bell":
            raise ScatheError('the 3d6 check is gone; delete this line, or write check = "rolled" to roll a d20')
        return check

    @classmethod
    def home_of(cls, key: str) -> str | None:
        if key in ("ladder", "fifth_outcome_ladder", "wound_table", "extends", "description", "rules", "surprise"):
            return "move it above [options]"
        if key.rpartition(".")[2] in Tactics.keys_known():
            return "it is a tactic, so set it under [tactics.SIDE] (on the command line, with --tactic SIDE.KEY=VALUE)"
        return None

    @classmethod
    def cure_for_stray(cls, key: str) -> str | None:
        """The hint to show when an option was written outside the `[options]` table."""
        return "move it under a line that says [options]" if key in cls.keys_known() else None

    @classmethod
    @cache
    def used_by(cls, family: str) -> Mapping[str, str]:
        """The options that a family reads, each with its description."""
        properties = cls.model_json_schema()["properties"]
        return {name: schema["description"] for name, schema in properties.items() if family in schema["families"]}
