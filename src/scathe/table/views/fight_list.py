"""Lists of a campaign's fights. A page shows a limited number, so that it costs the same in a long campaign."""

from collections.abc import Mapping
from typing import NamedTuple

from scathe.table.model.scene import PARTY_SCENE, Scene
from scathe.table.storage.journal import Journal

FIGHTS_ON_A_PAGE = 50


class FightListing(NamedTuple):
    number: int
    name: str
    status: str
    """`current`, `paused` or `ended`."""
    round: int
    rules: str


class FightsPage(NamedTuple):
    """The latest fights of each kind, newest first."""

    unfinished: list[FightListing]
    ended: list[FightListing]
    next_before: int | None
    """The `before` that gives the next page, if there is one."""


def listings_of(journal: Journal, scenes: Mapping[int, Scene]) -> list[FightListing]:
    titles = {key: journal.snapshots.ruleset(key).title for key in {scene.ruleset for scene in scenes.values()}}
    return [
        FightListing(
            number,
            scene.name,
            "current" if number == journal.current else "paused" if scene.status == "open" else "ended",
            scene.round,
            titles[scene.ruleset],
        )
        for number, scene in scenes.items()
        if number != PARTY_SCENE
    ]


def fights_page_of(journal: Journal, before: int | None = None) -> FightsPage:
    """The latest fights whose numbers are below `before`."""
    unfinished, ended = (
        listings_of(journal, read(FIGHTS_ON_A_PAGE + 1, before)) for read in (journal.open_scenes, journal.ended_scenes)
    )
    left_out = [fight.number for fight in unfinished[FIGHTS_ON_A_PAGE:] + ended[FIGHTS_ON_A_PAGE:]]
    return FightsPage(unfinished[:FIGHTS_ON_A_PAGE], ended[:FIGHTS_ON_A_PAGE], max(left_out) + 1 if left_out else None)


def fights_keeping_heroes_away(journal: Journal) -> list[str]:
    """The names of the latest unfinished fights whose wounds have not yet reached the party, oldest first."""
    return [scene.name for scene in reversed(journal.open_scenes(FIGHTS_ON_A_PAGE).values()) if not scene.trial]
