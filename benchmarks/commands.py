"""Whole commands, from start to exit, and the exact odds against icepool."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from benchmarks.measuring import Row, best_of, scathe
from scathe import duel
from tests.lab.exact.test_exact import DUELIST, KNIGHT
from tests.lab.exact.with_icepool import harsh_duel
from tests.making import encounter, foe, hero

_QUICK = {
    "--help": "about 0.5 s",
    "odds ambush --attacker Sela --target Lookout": "about 0.5 s",
    "run ambush --seed 1": "about 0.5 s",
    "duel bridge": "",
    "examples": "",
    "rules toughness": "",
    "simulate bridge --fights 1000": "2 s",
    "simulate ambush --fights 100000": "",
    "simulate crypt --fights 100000": "",
    "run crypt --seed 1": "",
    "compare ambush --rules toughness,toughness-balanced,pf2e-hp --fights 100000": "",
}


def _peak_megabytes(example: str, fights: int, cache: str) -> float:
    """A child process inherits its parent's peak memory, so the command is started from a small process."""
    between = (
        "import resource as r, subprocess as s, sys; s.run(sys.argv[1:]); print(r.getrusage(r.RUSAGE_CHILDREN)[2])"
    )
    command = [sys.executable, "-m", "scathe", "simulate", example, "--fights", str(fights)]
    printed = subprocess.check_output(
        [sys.executable, "-c", between, *command], env=os.environ | {"SCATHE_CACHE": cache}
    )
    return int(printed.split()[-1]) / (2**20 if sys.platform == "darwin" else 2**10)


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        for what, example in (("The first `simulate`, with abilities", "crypt"), ("Then the first of Soak", "bridge")):
            seconds = best_of(1, partial(scathe, "simulate", example, "--fights", 1000, SCATHE_CACHE=folder))
            yield Row(f"{what}, which compiles", f"{seconds:.1f} s", "30 s")
        for words, goal in _QUICK.items():
            yield Row(f"`{words}`", f"{best_of(3, partial(scathe, *words.split())):.2f} s", goal)
        blow = [{"bonus": 38, "damage": "4d12+22", "traits": ["deadly-3d12"], "plus": {"fire": "2d6"}}]
        giants = [each(level=20, ac=45, hp=400, attack=blow) for each in (hero, foe)]
        Path(folder, "giants.toml").write_text(tomli_w.dumps({"rules": "pf2e-hp", "combatant": giants}))
        for words in (["odds", "--attacker", "Hero", "--target", "Foe"], ["duel"]):
            seconds = best_of(1, partial(scathe, *words, Path(folder, "giants.toml")))
            yield Row(f"`{words[0]}` of two level 20 creatures with 400 hit points", f"{seconds:.2f} s")
        horde = [hero(count=6, armor=20), foe(count=1000, template="horde")]
        Path(folder, "horde.toml").write_text(tomli_w.dumps({"rules": "soak", "combatant": horde}))
        for words in ("run --seed 1", "simulate"):
            seconds = best_of(1, partial(scathe, *words.split(), Path(folder, "horde.toml")))
            yield Row(f"`{words}` with 6 heroes against a Horde of 1,000", f"{seconds:.2f} s")
    if os.name == "posix":
        with TemporaryDirectory() as cache:
            compiling = max(_peak_megabytes(example, 1000, cache) for example in ("crypt", "bridge"))
            few, many = (_peak_megabytes("bridge", fights, cache) for fights in (10**5, 10**8))
        yield Row("Peak memory while compiling", f"{compiling:.0f} MB", "600 MB")
        yield Row("Peak memory for 100 thousand and 100 million fights", f"{few:.0f} MB and {many:.0f} MB", "400 MB")
    ours = best_of(3, lambda: duel(encounter("soak-harsh", KNIGHT, DUELIST)))
    theirs = best_of(1, lambda: harsh_duel(60))
    yield Row(
        f"An exact duel ({ours:.2f} s) against 60 turns in icepool ({theirs:.0f} s)", f"{theirs / ours:.0f}×", "10×"
    )
