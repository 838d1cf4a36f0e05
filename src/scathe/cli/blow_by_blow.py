"""Printing a simulated fight."""

from scathe.cli.common import console, inert
from scathe.cli.lab_output import print_caveats
from scathe.lab.simulation.blow_by_blow import story_of
from scathe.lab.simulation.replay import Played
from scathe.lab.simulation.summaries import caveats

_STYLES = ("bold underline", "bold", "", "dim")


def show(played: Played) -> None:
    terminal = console()
    with terminal:
        for depth, line in story_of(played):
            terminal.out(inert(line), style=_STYLES[depth], highlight=False)
    print_caveats(caveats(played.encounters))
