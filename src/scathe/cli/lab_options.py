"""The options that the lab's subcommands share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.options import settings
from scathe.errors import ScatheError, quoted

if TYPE_CHECKING:
    pass

if TYPE_CHECKING:
    from scathe.encounters import Encounter

_GROUPED = re.compile(r"[0-9]{1,3}(?:(?:[,_\s][0-9]{3})+|(?:\.[0-9]{3}){2,})")
"""Matches `1,000,000`, but not `1.000`, which means one in some countries and a thousand in others."""
_SHORTENED = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,2})?) ?(?:e\+?([0-9]{1,2})|(k|m|million))|(-?[0-9]{1,20})")
"""Matches `1e6`, `2.5m`, or a plain whole number."""
_RANGE = re.compile(r"([+-]?[0-9]{1,2}) ?\.\. ?([+-]?[0-9]{1,2})")


def fight_count(typed: str) -> int:
    from fractions import Fraction

    text = typed.strip().lower()
    if found := _SHORTENED.fullmatch(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text):
        zeros = int(found[2] or 0) + {"k": 3, "m": 6, "million": 6}.get(found[3], 0)
        if (count := Fraction(found[1] or found[4]) * 10**zeros).denominator == 1:
            return int(count)
    raise typer.BadParameter(f"{quoted(typed)} is not a whole number; write one like 50000, 50k or 1e6")


def _in_range(option: typer.CallbackParam, count: int | None) -> int | None:
    if count is not None:
        from scathe.lab.arguments import as_count

        as_count(str(option.name), count)
    return count


DayFiles = Annotated[
    list[str], typer.Argument(metavar="FILE", help="An encounter file or example. Several are fought in a row.")
]
FightsOption = Annotated[
    int | None,
    typer.Option(
        parser=fight_count, callback=_in_range, metavar="N", help="How many to play, such as 50000, 50k or 1e6."
    ),
]
ThreadsOption = Annotated[
    int | None, typer.Option(callback=_in_range, help="The default is one for each core. The answer is the same.")
]
TacticOption = Annotated[
    list[str] | None,
    typer.Option("--tactic", metavar="SIDE.KEY=VALUE", help="Set a side's tactic, such as foes.targeting=weakest."),
]


def listed_values(typed: str) -> list[str]:
    """The values between commas, where `-2..2` stands for each whole number from one end to the other."""
    values: list[str] = []
    for setting in filter(None, map(str.strip, typed.split(","))):
        if ends := _RANGE.fullmatch(setting):
            low, high = sorted(map(int, ends.groups()))
            values += map(str, range(low, high + 1))
        else:
            values.append(setting)
    return values


def open_day(
    files: list[str], rules: str | None, options: list[str] | None, tactics: list[str] | None
) -> tuple["Encounter", ...]:
    from scathe.encounters import load_day

    return with_tactics(load_day(*files, rules=rules, options=settings(options)), tactics)


def with_tactics(day: tuple["Encounter", ...], tactics: list[str] | None) -> tuple["Encounter", ...]:
    from scathe.lab.simulation.variants import with_setting

    for key, value in settings(tactics, "--tactic").items():
        if "." not in key:
            raise ScatheError(f"--tactic {key}: name the side as well, like foes.{key}={value}")
        day = with_setting(day, key, value)
    return day


CreaturesOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FOLDER", help="Creatures to draw encounters from, in place of the built-in ones. Repeatable."
    ),
]
FixedSeedOption = Annotated[int, typer.Option(help="Another seed gives other dice.")]
DEFAULT_SEED = 1
