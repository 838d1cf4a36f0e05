"""Finding a fight worth watching among those of a seed."""

import numpy as np

from scathe.errors import ScatheError, unknown
from scathe.lab.arguments import Encounters, as_day, settled_seed
from scathe.lab.compiled.kernel import Player, image_of_day, load_kernel
from scathe.lab.deployment import deploy, headcount_of
from scathe.lab.measures import MEASURES
from scathe.lab.simulation import usual_fights

KINDS = {"typical": None, "wipe": "wipe", "death": "any_hero_dies"}
_RUNS = 100


def find_fight(encounters: Encounters, seed: int, kind: str = "typical") -> int:
    """The number of the first fight that ends in a `wipe`, or has a hero's `death`, or is `typical`.

    A typical fight has the commonest winner, and among those wins the median length and number of heroes dead.
    """
    if kind not in KINDS:
        raise unknown("kind of fight", kind, KINDS)
    load_kernel()
    encounters, seed = as_day(encounters), settled_seed(seed)
    day = deploy(encounters)
    player = Player(image_of_day(day), headcount_of(day))
    heroes, run = len(day.battles[0].heroes), max(usual_fights(encounters) // _RUNS, 1)
    if (measure := KINDS[kind]) is None:
        each = player.play(seed, 1, run)
        usual = each["winner"] == np.bincount(each["winner"] + 1).argmax() - 1
        oddness = sum(abs(each[name] - np.median(each[name][usual])) for name in ("rounds", "dead"))
        return 1 + int(np.where(usual, oddness, np.inf).argmin())
    if not heroes:
        raise ScatheError(f'a {kind} befalls the party, and nobody has side = "party"; ask for a typical fight')
    for first in range(1, run * _RUNS, run):
        if (found := MEASURES[measure].of(player.play(seed, first, run), heroes)).any():
            return first + int(found.argmax())
    raise ScatheError(f"there is no {kind} in the first {run * _RUNS:,} fights; ask for a typical one")
