"""Printing a simulated fight."""

from scathe.cli.common import console, inert
from scathe.cli.lab_output import print_caveats
from scathe.lab.replay import Played
from scathe.lab.story import story_of
from scathe.lab.summaries import caveats

_STYLES = ("bold underline", "bold", "", "dim")


def show(played: Played) -> None:
    terminal = console()
    with terminal:
        for depth, line in story_of(played):
            indented = "  " * max(depth - 1, 0) + inert(line)
            terminal.out(indented if depth else f"\n{indented}", style=_STYLES[depth], highlight=False)
    print_caveats(caveats(played.encounters))
