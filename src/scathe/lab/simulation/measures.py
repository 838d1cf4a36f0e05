"""What is measured of each simulated fight. Each is a whole number, so that sums do not depend on their order."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Columns = Mapping[str, NDArray[Any]]
"""Each field of `FightResult`, for a run of fights."""


class Measure(NamedTuple):
    title: str
    of: Callable[[Columns, int], NDArray[Any]]
    """From the outcomes and the number of heroes."""
    is_rate: bool = True
    unit: int = 1
    of_the_party: bool = True


MEASURES = {
    "draw": Measure("Draw", lambda fights, _: fights["winner"] < 0, of_the_party=False),
    "rounds": Measure("Rounds", lambda fights, _: fights["rounds"], is_rate=False, of_the_party=False),
    "any_hero_drops": Measure("A hero drops", lambda fights, _: fights["dropped"] > 0),
    "death_or_wipe": Measure(
        "A hero dies or the party is wiped out",
        lambda fights, heroes: (fights["dead"] > 0) | (fights["down"] == heroes),
    ),
    "any_hero_dies": Measure("A hero dies", lambda fights, _: fights["dead"] > 0),
    "all_heroes_die": Measure("Every hero dies", lambda fights, heroes: fights["dead"] == heroes),
    "wipe": Measure("A wipe: every hero is down", lambda fights, heroes: fights["down"] == heroes),
    "dropped_before_acting": Measure(
        "A hero drops before acting", lambda fights, _: fights["dropped_before_acting"] > 0
    ),
    "dropped_by_one_blow": Measure(
        "One blow drops an unhurt hero", lambda fights, _: fights["dropped_by_one_blow"] > 0
    ),
    "rounds_out": Measure("Rounds that heroes spend down", lambda fights, _: fights["rounds_out"], is_rate=False),
    "maimings": Measure("Maimings of heroes", lambda fights, _: fights["maimings"], is_rate=False),
    "dice_per_blow": Measure(
        "Dice rolled for each blow",
        lambda fights, _: np.rint(fights["blow_dice"] * 1000.0 / np.maximum(fights["attacks"] + fights["blasts"], 1)),
        is_rate=False,
        unit=1000,
        of_the_party=False,
    ),
}


def winning(side: str, number: int) -> Measure:
    return Measure(f"Win: {side}", lambda fights, _: fights["winner"] == number, of_the_party=False)
