"""`scathe compare`: simulate the same fight under several rulesets, options or tactics."""

import csv
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.lab_options import DayFiles, FightsOption, TacticOption, ThreadsOption, listed_values, open_day
from scathe.cli.options import JsonFlag, SeedOption, SetOption, settings
from scathe.cli.output.lab_results import print_caveats, print_tactics
from scathe.cli.output.progress import waiting
from scathe.cli.output.terminal import console, print_json, print_table, say
from scathe.errors import ScatheError
from scathe.wording import counted

if TYPE_CHECKING:
    from scathe.lab import Comparison

_USUAL_FIGHTS = 200_000
_TITLE_WIDTH, _COLUMN_WIDTH = 32, 20


def command(
    files: DayFiles,
    rules: Annotated[list[str] | None, typer.Option(help="Rulesets to compare. Repeat it, or use commas.")] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B,C", help="Values of an option (lethality=0,2 or -2..2) or tactic (foes.flee=never,half)."
        ),
    ] = None,
    usual_tactics: Annotated[bool, typer.Option("--tactics", help="Also try each side with other tactics.")] = False,
    fights: FightsOption = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    options: SetOption = None,
    tactics: TacticOption = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """One fight or day under several rulesets, options or tactics, from the same seeds."""
    from scathe.lab.simulation.variants import across_tactics, check_units, varied

    names: list[str | None] = [name.strip() for listed in rules or [] for name in listed.split(",") if name.strip()]
    days = {name or "as written": open_day(files, name, options, tactics) for name in names or [None]}
    days = varied(days, _to_vary(vary or []))
    if usual_tactics:
        days = {
            f"{name}, {tactic}" if len(days) > 1 else tactic: changed
            for name, day in days.items()
            for tactic, changed in across_tactics(day).items()
        }
    if len(days) < 2:
        raise ScatheError("there is nothing to compare; give --rules A,B or --vary OPTION=A,B or --tactics")
    check_units(days)

    from scathe.lab import compare
    from scathe.lab.simulation.running import usual_fights
    from scathe.lab.simulation.summaries import caveats, comparison_rows, comparison_summary

    fights = usual_fights(next(iter(days.values())), _USUAL_FIGHTS) if fights is None else fights
    with waiting(fights) as progress:
        found = compare(days, fights, seed, threads, progress)
    if as_json:
        print_json(comparison_summary(found))
    elif as_csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows(comparison_rows(found))
    else:
        _print(found)
        print_caveats(caveats([encounter for day in days.values() for encounter in day]))


def _to_vary(pairs: list[str]) -> dict[str, list[str]]:
    """The values of each key of `--vary`. A key that is given twice takes the values of both."""
    from scathe.roster.values import key_name

    wanted: dict[str, list[str]] = {}
    for pair in pairs:
        ((key, typed),) = settings([pair], "--vary").items()
        if not (values := listed_values(typed)):
            raise ScatheError(f"--vary {key}: it has no values; list them, like lethality=0,2")
        wanted.setdefault(key.strip() if "." in key else key_name(key), []).extend(values)
    return wanted


def _print(found: "Comparison") -> None:
    baseline, first = next(iter(found.simulations.items()))
    say(", then ".join(encounter.name for encounter in first.encounters), "bold")
    say(f"{counted(first.fights, 'fight')} each, seed {first.seed}, with 95% intervals", "dim")
    rules = first.encounters[0].ruleset.title
    say(f"Δ is the difference from {baseline}" + (f", under {rules}" if rules != baseline else ""), "dim")
    print_tactics(first.encounters[0])

    def cell(name: str, key: str) -> str:
        figure, gap = found.simulations[name].figures[key], found.differences.get(name, {}).get(key)
        return f"{figure}\nΔ {gap.written(figure.is_rate, '+')}" if gap else str(figure)

    names = list(found.simulations)
    across = max((console().width - _TITLE_WIDTH) // _COLUMN_WIDTH, 2)
    for start in range(0, len(names), across):
        shown = names[start : start + across]
        say()
        print_table(
            ("", *shown), ((title, *(cell(name, key) for name in shown)) for key, title in first.titles.items())
        )
