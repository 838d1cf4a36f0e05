"""Prints a simulated fight."""

import typer

from scathe.cli.output.lab_results import print_caveats
from scathe.cli.output.terminal import escape_controls
from scathe.lab.simulation.blow_by_blow import Depth, StoryLine
from scathe.lab.simulation.replay import Played
from scathe.lab.simulation.summaries import caveats


def show(played: Played) -> None:
    # Rich takes far longer to print a long fight than the simulator takes to play it.
    typer.echo("\n".join(map(_styled, played.story())))
    print_caveats(caveats(played.encounters))


def _styled(line: StoryLine) -> str:
    text = escape_controls(line)
    match line.depth:
        case Depth.HEADING:
            return typer.style(text, bold=True, underline=True)
        case Depth.TURN:
            return typer.style(text, bold=True)
        case Depth.ARITHMETIC:
            return typer.style(text, dim=True)
    return text
