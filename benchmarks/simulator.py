"""The simulator's checks a second, as a share of a hard-wired fight in C that is timed in the same run."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, groupby, product
from operator import attrgetter
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from benchmarks.measuring import SHARED, Row, unzipped
from scathe import Encounter, load_encounter, read_encounter, simulate
from scathe.lab.tuning.bestiary import bestiary
from scathe.lab.tuning.suites import MARTIAL, SUITES, WHOLE, Case, suite

PATHFINDER = ("toughness", "toughness-balanced", "pf2e-hp")
_GOALS = {MARTIAL: "40%", WHOLE: "25%"}
_PAIRS = 5
_SECONDS = 0.4
_LEVELS_TO_A_BAND = 5


def speed(encounter: Encounter, threads: int = 1, seconds: float = _SECONDS) -> float:
    """Attack rolls, saves and skill checks a second."""
    trial = simulate(encounter, 200, seed=0, threads=1)
    trial = simulate(encounter, int(200 * seconds / 8 / trial.seconds) + 200, seed=0, threads=1)
    found = simulate(encounter, int(trial.fights * seconds / trial.seconds) * threads, seed=1, threads=threads)
    return found.checks / found.seconds


def ratio(one: Callable[[], float], other: Callable[[], float]) -> float:
    """The median of several pairs of runs, so that a busy moment on the machine does not skew the ratio."""
    return median(one() / other() for _ in range(_PAIRS))


def _c_speed(program: Path) -> float:
    found = json.loads(subprocess.check_output([program, "500000"]))
    return found["attacks"] / found["seconds"]


def _crowd(horde: int, targeting: str) -> Encounter:
    blade = [{"bonus": 8, "damage": "1d8"}]
    heroes = {"name": "Hero", "side": "party", "count": 6, "defense": 25, "armor": 28, "targeting": targeting}
    foes = {"name": "Ninja", "side": "foes", "count": horde, "template": "horde", "defense": 12}
    return read_encounter({"rules": "soak", "combatant": [heroes | {"attack": blade}, foes | {"attack": blade}]})


def measure() -> Iterator[Row]:
    if SHARED:
        with TemporaryDirectory() as folder:
            subprocess.run(["cc", "-O2", SHARED / "baseline/fight.c", "-o", Path(folder, "fight")], check=True)
            yield from _against_c(partial(_c_speed, Path(folder, "fight")), SHARED)
    ambush = load_encounter("ambush")
    two_threads = ratio(partial(speed, ambush, 2), partial(speed, ambush))
    yield Row("Two threads against one", f"{two_threads:.2f}×", "1.8×")
    crypt = load_encounter("crypt")
    tenfold = Encounter.read(
        {"ruleset": crypt.ruleset, "combatants": [who.changed(count=10 * who.count) for who in crypt.combatants]}
    )
    share = ratio(partial(speed, tenfold), partial(speed, crypt))
    yield Row("`crypt` with ten times as many combatants, as a share of `crypt`", f"{share:.0%}")
    for targeting in ("focus", "random", "weakest"):
        for horde in (1000, 10_000):
            share = ratio(partial(speed, _crowd(horde, targeting)), partial(speed, _crowd(100, targeting)))
            yield Row(f"6 heroes ({targeting}) against a Horde of {horde:,}, as a share of one of 100", f"{share:.0%}")


def _against_c(c_speed: Callable[[], float], shared: Path) -> Iterator[Row]:
    def row(what: str, encounter: Encounter, goal: str = "") -> Row:
        return Row(what, f"{ratio(partial(speed, encounter), c_speed):.0%} of C", goal)

    yield Row("The C baseline", f"{c_speed() / 1e6:.0f} million attacks a second")
    yield row("Four knights against four duelists, `soak-harsh`", load_encounter(shared / "cases/melee.toml"), "55%")
    yield row("One against one, `soak-harsh`", load_encounter("bridge"))
    with unzipped(shared / "data/monster-core.zip") as folder:
        creatures = bestiary([folder]).held_out
    for (kind, goal), rules in product(_GOALS.items(), PATHFINDER):
        figures = _shares_of_c(suite(creatures, SUITES[kind], 1, seed=1), rules, c_speed)
        yield Row(f"{kind}, `{rules}` (levels 1–5, 6–10, 11–15, 16–20)", figures, goal)


def _shares_of_c(drawn: list[Case], rules: str, c_speed: Callable[[], float]) -> str:
    """The median, and that of each band of levels. Each level's encounters are timed briefly, between two runs of C."""
    shares = defaultdict(list)
    after = c_speed()
    for level, cases in groupby(drawn, attrgetter("level")):
        speeds = [speed(case.encounter.under(rules), seconds=_SECONDS / 4) for case in cases]
        before, after = after, c_speed()
        shares[(level - 1) // _LEVELS_TO_A_BAND] += [each / fmean((before, after)) for each in speeds]
    bands = ", ".join(f"{median(band):.0%}" for band in shares.values())
    return f"{median(chain(*shares.values())):.0%} ({bands})"
