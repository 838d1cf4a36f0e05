"""Each page as the server draws it, for a usual campaign and for a very large one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row, best_of
from scathe import Campaign, built_in, read_encounter
from tests.web.browsing import Table

_PLAYERS = "the players' page"
_PAGES = ("/", "/party", "/fights", "/prepare", "/library", "/rules", "/screen", "/cards", "/api/state", _PLAYERS)


def _timings(path: Path, foes: int, kept: int) -> list[float]:
    with Campaign(path, seed=1) as campaign:
        brute = built_in("brute 3")
        campaign.library.keep(*(brute.model_copy(update={"name": f"Kept {number}"}) for number in range(kept)))
        campaign.open(
            read_encounter({"combatant": [built_in("fighter 5").changed(count=6), brute.changed(count=foes)]})
        )
        campaign.apply("start")
    with Table(path) as table:

        def draw(page: str) -> None:
            address = table.players_link if page == _PLAYERS else page
            table.http.get(address, follow_redirects=True).raise_for_status()

        return [best_of(5, partial(draw, page)) for page in _PAGES]


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        usual, large = _timings(Path(folder, "usual"), 6, 100), _timings(Path(folder, "large"), 1000, 10_000)
    for page, *seconds in zip(_PAGES, usual, large, strict=True):
        yield Row(f"`{page}`", " and ".join(f"{each * 1000:.0f} ms" for each in seconds))
