"""The web table: from a key to the redrawn page, a forecast, and starting up."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx2
from playwright.sync_api import Browser

from benchmarks.measuring import Row, best_of
from scathe.library import built_in
from scathe.roster.combatant import Combatant
from scathe.rulesets.skills import SKILLS
from scathe.table import Campaign, PreparedFight
from scathe.table.views.lab_input import snapshot
from scathe.web.background import jobs
from scathe.web.background.forecast_history import ForecastHistory
from scathe.web.background.forecasts import Forecasts
from scathe.web.background.worker import Worker
from tests.web.browsing import FIRST_COMPILE_MS, Table, chromium, opened

_PLAYERS, _COMMANDS = 10, 40
_POWERS = 40
_ABILITY_TEXT = "The target takes 2d6 fire damage, with a DC 20 basic Reflex save. " * 6
_THINKING_MS = 400
_STAT_BLOCKS = 40
_STOPWATCH = """() => {
  const revision = () => document.getElementById("page").dataset.revision;
  const before = revision();
  window.lap = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
    const stop = new AbortController();
    document.addEventListener("drawn", () => {
      if (revision() === before) return;
      stop.abort();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    }, stop);
  }, { once: true }));
}"""


def measure() -> Iterator[Row]:
    yield from _forecasts()
    yield from _first_figures()
    with TemporaryDirectory() as folder, chromium() as browser:
        starts = [_first_page(browser, Path(folder, f"start {each}")) for each in range(3)]
        yield Row("`scathe play ambush` to its first page in Chromium", f"{median(starts):.2f} s", "2 s")
        waits = _commands_while_compiling(Path(folder))
        what = "a command over HTTP while the simulator first compiles: median (slowest)"
        yield Row(what, f"{median(waits) * 1000:.0f} ms ({max(waits) * 1000:.0f} ms)")
        for combatants, goal in ((_STAT_BLOCKS, "100 ms"), (400, "")):
            laps = _key_presses(browser, Path(folder, str(combatants)), combatants)
            what = f"key press to painted page, {combatants} casters, {_PLAYERS} players: median (9 in 10 under)"
            yield Row(what, f"{median(laps):.0f} ms ({quantiles(laps, n=10)[-1]:.0f} ms)", goal)


def _first_page(browser: Browser, campaign: Path) -> float:
    page, began = browser.new_page(), time.perf_counter()
    with Table(campaign, "ambush") as table:
        page.goto(table.gm_link)
        seconds = time.perf_counter() - began
    page.close()
    return seconds


def _commands_while_compiling(folder: Path) -> list[float]:
    with Table(folder / "compiling", "ambush", SCATHE_CACHE=str(folder / "empty cache")) as table:
        table.do("start")
        waits = []
        while "Working it out" in table.http.get("/").text:
            waits.append(best_of(1, lambda: table.do("next")))
            time.sleep(_THINKING_MS / 1000)
    return waits


def _listen_as_a_player(link: str, hero: str) -> None:
    """A player only claims a hero and listens for events, because real phones draw their pages elsewhere."""
    with suppress(httpx2.HTTPError), httpx2.Client(trust_env=False, timeout=None) as client:
        client.get(link)
        client.post(f"{link}/claim", json={"name": hero})
        with client.stream("GET", f"{link}/events") as stream:
            for _ in stream.iter_raw():
                pass


def _whole_stat_block(name: str, side: str) -> Combatant:
    """A caster as large as the largest that are imported: 40 powers, every skill, and 40 abilities with their text."""
    wizard = built_in("wizard 5")
    spells = zip(range(_POWERS), cycle(spell for spell in wizard.power if not spell.trigger))
    return wizard.changed(
        name=name,
        side=side,
        skills=dict.fromkeys(SKILLS, 10),
        power=[spell.changed(name=f"Spell {number}") for number, spell in spells],
        abilities=[{"name": f"Ability {number}", "text": _ABILITY_TEXT} for number in range(_POWERS)],
    )


def _key_presses(browser: Browser, campaign: Path, combatants: int) -> list[float]:
    with Table(campaign, "--seed", 1) as table:
        cast = [
            *(_whole_stat_block(f"Hero {number + 1}", "party") for number in range(_PLAYERS)),
            *(_whole_stat_block(f"Foe {number + 1}", "foes") for number in range(_STAT_BLOCKS - _PLAYERS)),
        ]
        table.do("open", encounter={"ruleset": "toughness-balanced", "combatants": [each.as_table() for each in cast]})
        if followers := combatants - _STAT_BLOCKS:
            table.do("join", combatant=_whole_stat_block("Follower", "foes").changed(count=followers).as_table())
        table.do("start")
        for number in range(1, _PLAYERS + 1):
            arguments = (table.players_link, f"Hero {number}")
            threading.Thread(target=_listen_as_a_player, args=arguments, daemon=True).start()
        page, laps = opened(browser, table.gm_link), []
        page.wait_for_selector(".figures", timeout=FIRST_COMPILE_MS)
        for number in range(_COMMANDS):
            page.keyboard.type(
                "next" if number % 2 else f"foe {number // 2 + 1} > hero {number // 2 % _PLAYERS + 1} : n17"
            )
            page.wait_for_timeout(_THINKING_MS)
            page.evaluate(_STOPWATCH)
            page.keyboard.press("Enter")
            laps.append(page.evaluate("window.lap"))
        page.context.close()
    return laps


def _forecasts() -> Iterator[Row]:
    parties = {
        "martial": ("fighter", "rogue", "ranger", "barbarian"),
        "mixed": ("fighter", "rogue", "cleric", "wizard"),
    }
    worker = Worker()
    try:
        for kind, classes in parties.items():
            cast = [*(built_in(f"{each} 5") for each in classes), built_in("brute 4").changed(count=4)]
            with Campaign(seed=1) as campaign:
                campaign.open(PreparedFight.read({"ruleset": "toughness-balanced", "combatants": cast}))
                campaign.apply("start")
                seconds = min(asyncio.run(_forecast(worker, campaign)) for _ in range(10))
            what = f"forecast of {jobs.FIGHTS:,} fights, four {kind} heroes against four, through the worker process"
            yield Row(what, f"{seconds * 1000:.0f} ms", "100 ms")
    finally:
        worker.close()


def _first_figures() -> Iterator[Row]:
    for level in (1, 10, 20):
        heroes = (built_in(f"{name} {level}") for name in ("fighter", "rogue", "cleric", "wizard"))
        cast = [*heroes, built_in(f"brute {level}").changed(count=2), built_in(f"caster {level}")]
        with Campaign(seed=1) as campaign:
            campaign.open(PreparedFight.read({"ruleset": "toughness-balanced", "combatants": cast}))
            waits = asyncio.run(_waits_for_a_figure(campaign))
        what = f"a command to the forecast's first figure, four level {level} heroes against three: median (slowest)"
        yield Row(what, f"{median(waits) * 1000:.0f} ms ({max(waits) * 1000:.0f} ms)", "150 ms")


async def _waits_for_a_figure(campaign: Campaign) -> list[float]:
    """The first two commands are not counted, since the processes are starting."""
    news, waits = asyncio.Event(), []
    forecasts = Forecasts(news.set)
    history = ForecastHistory(campaign, forecasts)
    try:
        for line in ("start", *["next"] * 11):
            campaign.apply(line)
            began = time.perf_counter()
            while not history.follow().is_fresh:
                await news.wait()
                news.clear()
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(_THINKING_MS / 1000)
    finally:
        forecasts.close()
    return waits[2:]


async def _forecast(worker: Worker, campaign: Campaign) -> float:
    began = time.perf_counter()
    await worker.run(jobs.forecast, snapshot(campaign.board))
    return time.perf_counter() - began
