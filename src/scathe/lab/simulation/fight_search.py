"""Searches the fights of one seed for a typical one, a wipe or a death, to show blow by blow."""

import numpy as np

from scathe.errors import ScatheError
from scathe.lab.arguments import Encounters, as_day, measure_for_kind, seed_or_random
from scathe.lab.compiler.player import Player, image_of_day
from scathe.lab.simulation.kernels import kernel_for
from scathe.lab.simulation.measures import MEASURES
from scathe.lab.simulation.running import usual_fights
from scathe.lab.simulation.setup import deploy
from scathe.roster.words import folded

_RUNS = 100


class NoSuchFightError(ScatheError):
    """None of the fights that were searched is of the kind."""


def find_fight(encounters: Encounters, seed: int, kind: str = "typical") -> int:
    """The number of the first fight that ends in a `wipe`, or has a hero's `death`, or is `typical`.

    A typical fight has the commonest winner, and among those wins the median length and number of heroes dead.
    """
    encounters, seed = as_day(encounters), seed_or_random(seed)
    measure = measure_for_kind(kind, encounters)
    day = deploy(encounters)
    player = Player(kernel_for(day), image_of_day(day))
    heroes, run = len(day.battles[0].heroes), max(usual_fights(encounters) // _RUNS, 1)
    if measure is None:
        outcomes = player.play(seed, 1, run)
        commonest_winner = np.bincount(outcomes["winner"] + 1).argmax() - 1  # A draw is -1, which bincount refuses.
        usual = outcomes["winner"] == commonest_winner
        distance = sum(abs(outcomes[name] - np.median(outcomes[name][usual])) for name in ("rounds", "dead"))
        return 1 + int(np.where(usual, distance, np.inf).argmin())
    for first in range(1, run * _RUNS, run):
        if (found := MEASURES[measure].of(player.play(seed, first, run), heroes)).any():
            return first + int(found.argmax())
    raise NoSuchFightError(f"there is no {folded(kind)} in the first {run * _RUNS:,} fights; ask for a typical one")
