"""The table: a command saved to disk, opening a campaign, and a script from the command line."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row, best_of, scathe
from scathe.encounters import read_encounter
from scathe.roster.combatant import Combatant
from scathe.table import Campaign
from scathe.table.views.cards import cards_of

_GUARD = {"level": 3, "ac": 20, "attack": [{"name": "Spear", "bonus": 11, "damage": "1d8+4", "type": "piercing"}]}
_COMMANDS = (
    {"do": "attack", "attacker": "Guard 1", "target": "Raider 2"},
    {"do": "next"},
    {"do": "damage", "target": "Guard 2", "amount": 17, "type": "fire"},
    {"do": "undo"},
    {"do": "redo"},
    {"do": "heal", "targets": ["Guard 2", "Raider 2"], "amount": 99},
    {"do": "condition", "targets": ["Guard 2", "Raider 2"], "name": "wounded", "value": 0},
)


_FROM_A_SHELL = (
    "campaign show",
    "campaign do next",
    "campaign prepare ambush",
    "campaign export",
    "campaign export --jsonl",
    "campaign backup COPY",
    "library brute",
)


def _from_a_shell(words: str, campaign: Path) -> None:
    copy = campaign.with_suffix(".copy")
    copy.unlink(missing_ok=True)
    scathe(*(copy if word == "COPY" else word for word in words.split()), "--campaign", campaign)


def _fight(path: Path, combatants: int) -> Campaign:
    sides = {"Guard": "party", "Raider": "foes"}
    cast = [_GUARD | {"name": name, "side": side, "count": combatants // 2} for name, side in sides.items()]
    campaign = Campaign(path, seed=1)
    campaign.open(read_encounter({"rules": "toughness", "combatant": cast}))
    campaign.apply({"do": "start"})
    return campaign


def _play(campaign: Campaign, count: int) -> list[float]:
    """The time that each command took, in whole rounds of `_COMMANDS`."""
    times = []
    for command in islice(cycle(_COMMANDS), -(-count // len(_COMMANDS)) * len(_COMMANDS)):
        began = time.perf_counter()
        campaign.apply(command)
        times.append(time.perf_counter() - began)
    return times


def _saved(campaign: Campaign) -> str:
    times = _play(campaign, 350)
    return f"{median(times) * 1000:.1f} ms (95th percentile {quantiles(times, n=20)[-1] * 1000:.1f})"


def _open(path: Path) -> None:
    with Campaign(path) as campaign:
        cards_of(campaign.board)
        campaign.log(50)


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for combatants in (8, 2000):
            with _fight(folder / f"{combatants}.scathe", combatants) as campaign:
                yield Row(f"A command, saved, with {combatants:,} combatants", _saved(campaign))
        with _fight(long := folder / "long.scathe", 200) as campaign:
            _play(campaign, 100)
            yield Row("A command, saved, with 200 combatants after 100 events", _saved(campaign), "10 ms")
            with campaign.all_or_nothing():
                _play(campaign, 100_000)
            yield Row("The same after 100,000 events", _saved(campaign), "no longer")
        yield Row(
            "Opening that campaign, with its cards and log", f"{best_of(3, lambda: _open(long)) * 1000:.0f} ms", "1 s"
        )
        yield Row("Its size", f"{long.stat().st_size / 2**20:.0f} MB")
        with _fight(short := folder / "short.scathe", 8) as campaign:
            _play(campaign, 100)
        for words in _FROM_A_SHELL:
            times = (best_of(2, partial(_from_a_shell, words, path)) for path in (short, long))
            yield Row(f"`{words}`, after 100 and 100,000 events", " and ".join(f"{each:.2f} s" for each in times))
        for lines in (20, 2000):
            (script := folder / "script").write_text("start\n" + "next\n" * (lines - 1))
            seconds = best_of(3, lambda script=script: scathe("run", "ambush", "--script", script, "--json"))
            yield Row(f"`scathe run` with a script of {lines:,} lines", f"{seconds:.2f} s")
        yield _first_search(folder / "library.scathe")


def _first_search(path: Path) -> Row:
    with Campaign(path) as campaign:
        campaign.keep(Combatant.read(_GUARD | {"name": f"Guard {number}"}) for number in range(10_000))

    def search() -> None:
        with Campaign(path) as campaign:
            campaign.library.search("guard 99")

    return Row("Opening a campaign and searching its library of 10,000", f"{best_of(3, search) * 1000:.0f} ms", "50 ms")
