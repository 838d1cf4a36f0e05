"""Fights to choose from, opening one, watching a simulated one, and taking one away."""

import secrets
from typing import Literal

from fastapi import APIRouter, Request, Response

from scathe import lab
from scathe.roster.values import Name, Value
from scathe.table import Plan
from scathe.table.exports import as_json_lines, as_markdown
from scathe.table.numbers import snapshot
from scathe.table.replay import open_replay
from scathe.web import jobs
from scathe.web.examples import example, examples_for
from scathe.web.guard import json_of
from scathe.web.replays import mark_as_a_replay
from scathe.web.routes.access import Here, change, download, page, stamp_of
from scathe.web.venue import Answer, Venue

router = APIRouter()


@router.get("/fights")
async def fights_page(request: Request, venue: Here) -> Response:
    campaign = venue.campaign
    fights = campaign.fights()[::-1]
    return page(
        request, venue, "fights.html", fights=fights, plans=campaign.prepared.all(), examples=examples_for(campaign)
    )


class _Source(Value):
    """A prepared fight or an example; with neither, an empty fight."""

    plan: Name | None = None
    example: Name | None = None


@change(router, "/fights/open", _Source)
def open_fight(venue: Venue, asked: _Source) -> Answer:
    """An example is a trial, so that its heroes do not join the GM's own party."""
    campaign = venue.campaign
    if asked.plan:
        campaign.apply({"do": "open", "prepared": asked.plan})
    elif asked.example:
        campaign.open(example(campaign, asked.example), trial=True)
    else:
        campaign.open(Plan(name=f"Fight {len(campaign.fights()) + 1}", ruleset=campaign.party.ruleset))
        return {"go": "/?dialog=add"}
    return {"go": "/"}


class _Replay(Value):
    kind: Literal["typical", "wipe", "death"]
    plan: Name | None = None


@router.post("/fights/replay", response_model=None)
async def show_me_one(request: Request, venue: Here) -> Answer:
    """Open one simulated fight as a trial, wound back to its start."""
    asked, stamp, campaign = _Replay.read(await json_of(request)), stamp_of(request), venue.campaign
    board = campaign.preview(campaign.prepared.get(asked.plan)) if asked.plan else campaign.board
    seed = secrets.randbits(32)
    encounter, number = await venue.forecasts.worker.run(jobs.find_one, snapshot(board), asked.kind, seed)
    kind = "typical fight" if asked.kind == "typical" else asked.kind
    name = f"{board.scene.name[:90]}: a {kind}"

    def replay() -> Answer:
        with campaign.all_or_nothing():
            open_replay(campaign, encounter, lab.play_fight(encounter, seed, number).entries, name, rewind=True)
            mark_as_a_replay(campaign)
        return {"go": "/"}

    return venue.edit(stamp, replay)


@router.get("/fights/{number}.{suffix}")
async def export(number: int, suffix: Literal["md", "jsonl"], venue: Here) -> Response:
    campaign = venue.campaign
    written = as_markdown(campaign, number) if suffix == "md" else as_json_lines(campaign, number)
    return download(f"{campaign.fight(number).scene.name}.{suffix}", written)


@router.get("/backup")
async def backup(venue: Here) -> Response:
    return download("campaign.scathe", venue.campaign.as_bytes())
