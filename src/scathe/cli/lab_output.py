"""What the lab's commands share: their options, the wait, and what stands beside every result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.common import console, say, settings

if TYPE_CHECKING:
    from scathe.encounters import Encounter

DayFiles = Annotated[
    list[str], typer.Argument(metavar="FILE", help="An encounter file or example. Several are fought in a row.")
]
FightsOption = Annotated[int | None, typer.Option(help="How many fights to play.")]
ThreadsOption = Annotated[int | None, typer.Option(help="All cores if left out. It never changes the answer.")]
TacticOption = Annotated[
    list[str] | None,
    typer.Option("--tactic", metavar="SIDE.KEY=VALUE", help="Set a side's tactic, such as foes.targeting=weakest."),
]


def open_day(
    files: list[str], rules: str | None, options: list[str] | None, tactics: list[str] | None
) -> tuple["Encounter", ...]:
    from scathe.encounters import load_day
    from scathe.errors import ScatheError
    from scathe.lab.variants import with_setting

    day = load_day(*files, rules=rules, options=settings(options))
    for key, value in settings(tactics, "--tactic").items():
        if "." not in key:
            raise ScatheError(f"--tactic {key}: name the side as well, like foes.{key}={value}")
        day = with_setting(day, key, value)
    return day


@contextmanager
def waiting(total: int, what: str = "Fighting") -> Iterator[Callable[[int], object]]:
    """Have the simulator ready, then show a progress bar on a terminal. Yields the function that moves it."""
    from rich.progress import Progress

    from scathe.lab import load_kernel

    try:
        load_kernel(lambda: say("Compiling the simulator. This happens only once.", "dim", stderr=True))
        terminal = console(stderr=True)
        with Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as bar:
            task = bar.add_task(what, total=total)
            yield lambda done: bar.update(task, completed=done)
    except KeyboardInterrupt:
        say("Stopped.", stderr=True)
        raise


def percent(chance: float) -> str:
    """An exact chance. One that only rounds to 0 or 100 does not pass for it."""
    return f"{chance:.2%}" if chance in (0, 1) or 1e-4 < chance < 1 - 1e-4 else f"{chance * 100:.6g}%"


def print_caveats(caveats: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
    for key, heading in (("conversions", "Worked out"), ("not_modelled", "Not played, and could change this")):
        if caveats[key]:
            say(f"\n{heading}:", "bold")
        for name, found in caveats[key].items():
            say(f"  {name}: {'; '.join(found)}")


def print_tactics(encounter: "Encounter") -> None:
    from scathe.lab.summaries import tactics_in

    for side, tactics in tactics_in(encounter).items():
        if isinstance(own := tactics["targeting"], dict):
            tactics["targeting"] = " / ".join(f"{how} ({name})" for name, how in own.items())
        tactics["finish_fallen"] = str(tactics["finish_fallen"]).lower()
        surprise = ", with surprise" if encounter.surprise == side else ""
        say(f"Tactics of {side}: {', '.join(f'{key}={value}' for key, value in tactics.items())}{surprise}", "dim")
