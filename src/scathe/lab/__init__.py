"""Exact odds, duels and simulation. Each name is imported on first use, since only simulating may wait for numba."""

from typing import TYPE_CHECKING

from scathe.lazy import on_first_use

if TYPE_CHECKING:
    from scathe.lab.compiled.kernel import load_kernel as load_kernel
    from scathe.lab.deployment import Position as Position
    from scathe.lab.duels import Duel as Duel
    from scathe.lab.duels import duel as duel
    from scathe.lab.estimates import Estimate as Estimate
    from scathe.lab.exact import Odds as Odds
    from scathe.lab.exact import odds as odds
    from scathe.lab.exact import row_chances as row_chances
    from scathe.lab.finding import find_fight as find_fight
    from scathe.lab.replay import Played as Played
    from scathe.lab.replay import play_fight as play_fight
    from scathe.lab.simulation import Comparison as Comparison
    from scathe.lab.simulation import Simulation as Simulation
    from scathe.lab.simulation import compare as compare
    from scathe.lab.simulation import simulate as simulate

_NAMES = {
    "compiled.kernel": ("load_kernel",),
    "deployment": ("Position",),
    "duels": ("Duel", "duel"),
    "estimates": ("Estimate",),
    "exact": ("Odds", "odds", "row_chances"),
    "finding": ("find_fight",),
    "replay": ("Played", "play_fight"),
    "simulation": ("Comparison", "Simulation", "compare", "simulate"),
}

__getattr__, __dir__ = on_first_use(__name__, _NAMES)
