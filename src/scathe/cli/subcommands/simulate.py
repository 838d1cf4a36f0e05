"""`scathe simulate`: play a fight many times, and print how it tends to go."""

from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.lab_options import DayFiles, FightsOption, TacticOption, ThreadsOption, open_day
from scathe.cli.options import JsonFlag, RulesOption, SeedOption, SetOption
from scathe.cli.output.lab_results import print_caveats, print_tactics
from scathe.cli.output.progress import waiting
from scathe.cli.output.terminal import print_json, print_table, say

if TYPE_CHECKING:
    from scathe.lab import Simulation

_MAX_ROWS = 40
_ROWS_AT_EACH_END = 15


def command(
    files: DayFiles,
    fights: FightsOption = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    show: Annotated[
        str | None, typer.Option(metavar="typical|wipe|death", help="Also play one such fight, blow by blow.")
    ] = None,
    rules: RulesOption = None,
    options: SetOption = None,
    tactics: TacticOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a fight, or a day of them, a million times."""
    from scathe.lab.arguments import measure_for_kind

    day = open_day(files, rules, options, tactics)
    if show:
        measure_for_kind(show, day)

    from scathe.cli.output import simulated_fight
    from scathe.lab import play_fight, simulate
    from scathe.lab.simulation.running import usual_fights
    from scathe.lab.simulation.summaries import caveats, simulation_summary

    with waiting(fights or usual_fights(day)) as progress:
        found = simulate(day, fights, seed, threads, progress)
    number = _fight_to_show(found, show) if show else None
    if as_json:
        print_json(simulation_summary(found) | ({"shown_fight": number} if show else {}))
        return
    _print(found)
    if number:
        say()
        simulated_fight.show(play_fight(day, found.seed, number))
    else:
        print_caveats(caveats(day))


def _fight_to_show(found: "Simulation", kind: str) -> int | None:
    """The number of such a fight. If there is none, this says so, and the figures are still printed."""
    from scathe.lab.simulation.fight_search import NoSuchFightError, find_fight

    try:
        return find_fight(found.encounters, found.seed, kind)
    except NoSuchFightError as error:
        say(f"scathe: {error}", stderr=True)
        return None


def _print(found: "Simulation") -> None:
    first = found.encounters[0]
    say(", then ".join(encounter.name for encounter in found.encounters), "bold")
    say(f"{found.heading}, in {found.seconds:.2f} s", "dim")
    print_tactics(first)
    say()
    print_table(("", "With its 95% interval"), ((found.titles[key], figure) for key, figure in found.figures.items()))
    say()
    rows = [(name, str(found.down[name]), str(found.dead[name])) for name in found.down]
    if len(rows) > _MAX_ROWS:
        rows[_ROWS_AT_EACH_END:-_ROWS_AT_EACH_END] = [(f"… {len(rows) - 2 * _ROWS_AT_EACH_END} more in --json", "", "")]
    print_table(("Combatant", "Goes down", "Dies"), rows)
