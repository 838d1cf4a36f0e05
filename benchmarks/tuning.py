"""How long `tune`, `claims` and `report` take, from the command line, with the simulator already compiled."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from benchmarks.measuring import Row, best_of, scathe
from scathe.library import roles

_PARTY = ("fighter", "rogue", "cleric", "wizard")
_LEVEL = 7
# The foes' level, and their number.
_LINE_UPS = ((7, 2), (7, 3), (5, 6), (9, 2), (10, 1))
_GOAL = "a severe fight kills a hero 5% of the time and lasts 4 rounds"


def _encounters(folder: Path, count: int) -> list[Path]:
    party = [{"from": f"library: {class_} {_LEVEL}"} for class_ in _PARTY]
    paths = [folder / f"fight-{number}.toml" for number in range(count)]
    for number, path in enumerate(paths):
        level, foes = _LINE_UPS[number % len(_LINE_UPS)]
        foe = {"from": f"library: {roles()[number % len(roles())]} {level}", "name": f"Foe {number}", "count": foes}
        path.write_text(tomli_w.dumps({"combatant": [*party, foe]}), "utf-8")
    return paths


def measure() -> Iterator[Row]:
    scathe("simulate", "ambush", "--fights", 1)
    with TemporaryDirectory() as folder:
        files = _encounters(Path(folder), 100)
        jobs = {
            "`tune --like pf2e-hp`, 10 encounters": (("tune", *files[:10], "--like", "pf2e-hp"), "under 20 s"),
            "`tune --goal`, 10 encounters": (("tune", *files[:10], "--goal", _GOAL), "under 20 s"),
            "`tune --like pf2e-hp`, 100 encounters": (("tune", *files, "--like", "pf2e-hp"), ""),
            "`claims`": (("claims",), ""),
            "`report`": (("report", "--out", Path(folder, "report.html")), "under 60 s"),
        }
        for what, (words, goal) in jobs.items():
            yield Row(what, f"{best_of(1, partial(scathe, *words, '--seed', 1)):.1f} s", goal)
