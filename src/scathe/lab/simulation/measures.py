"""What is measured of each simulated fight. Each is a whole number, so that sums do not depend on their order."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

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
    "draw": Measure("Draw", lambda each, _: each["winner"] < 0, of_the_party=False),
    "rounds": Measure("Rounds", lambda each, _: each["rounds"], is_rate=False, of_the_party=False),
    "any_hero_drops": Measure("A hero drops", lambda each, _: each["dropped"] > 0),
    "death_or_wipe": Measure(
        "A hero dies or the party is wiped out", lambda each, heroes: (each["dead"] > 0) | (each["down"] == heroes)
    ),
    "any_hero_dies": Measure("A hero dies", lambda each, _: each["dead"] > 0),
    "all_heroes_die": Measure("Every hero dies", lambda each, heroes: each["dead"] == heroes),
    "wipe": Measure("A wipe: every hero is down", lambda each, heroes: each["down"] == heroes),
    "dropped_before_acting": Measure("A hero drops before acting", lambda each, _: each["dropped_before_acting"] > 0),
    "dropped_by_one_blow": Measure("One blow drops an unhurt hero", lambda each, _: each["dropped_by_one_blow"] > 0),
    "rounds_out": Measure("Rounds that heroes spend down", lambda each, _: each["rounds_out"], is_rate=False),
    "maimings": Measure("Maimings of heroes", lambda each, _: each["maimings"], is_rate=False),
    "dice_per_blow": Measure(
        "Dice rolled for each blow",
        lambda each, _: (each["blow_dice"] * 1000.0 / (each["attacks"] + each["blasts"]).clip(1)).round(),
        is_rate=False,
        unit=1000,
        of_the_party=False,
    ),
}


def winning(side: str, number: int) -> Measure:
    return Measure(f"Win: {side}", lambda each, _: each["winner"] == number, of_the_party=False)
