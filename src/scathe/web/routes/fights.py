"""Routes for listing, opening and exporting fights, and for watching a simulated one."""

import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from scathe import lab
from scathe.roster.values import Name, Value
from scathe.table import PreparedFight
from scathe.table.commands.fights import WhoseRules
from scathe.table.scenes.opening_fights import needs_a_choice_of_rules
from scathe.table.simulation_replay import open_replay
from scathe.table.views.fight_list import fights_page_of
from scathe.table.views.lab_input import snapshot
from scathe.table.views.log_export import as_json_lines, as_markdown
from scathe.web.background import jobs
from scathe.web.routes.common import CurrentState, change, download, page, stamp_of
from scathe.web.security.request_checks import json_of
from scathe.web.services.examples import example, examples_for
from scathe.web.state import AppState, Reply

router = APIRouter()


@router.get("/fights")
async def fights_page(
    request: Request, app_state: CurrentState, before: Annotated[int | None, Query(ge=1)] = None
) -> Response:
    campaign = app_state.campaign
    fights = fights_page_of(campaign.journal, before)
    return page(
        request, app_state, "fights.html", listed=fights, plans=campaign.prepared.all(), examples=examples_for(campaign)
    )


class _Source(Value):
    """A prepared fight or an example; with neither, an empty fight."""

    plan: Name | None = None
    example: Name | None = None
    rules: WhoseRules | None = None


@change(router, "/fights/open", _Source)
def open_fight(app_state: AppState, asked: _Source) -> Reply:
    """An example is a trial, so that its heroes do not join the GM's own party."""
    campaign = app_state.campaign
    if asked.plan:
        if asked.rules is None and needs_a_choice_of_rules(campaign.prepared.get(asked.plan), campaign.party):
            return {"show": {"dialog": "other_rules", "about": asked.plan}}
        campaign.apply({"do": "open", "prepared": asked.plan, "rules": asked.rules})
    elif asked.example:
        campaign.open(example(campaign, asked.example), trial=True)
    else:
        campaign.open(PreparedFight(name=f"Fight {campaign.journal.last_scene + 1}", ruleset=campaign.party.ruleset))
        return {"go": "/?dialog=add"}
    return {"go": "/"}


class _Replay(Value):
    kind: Literal["typical", "wipe", "death"]
    plan: Name | None = None


@router.post("/fights/replay", response_model=None)
async def show_me_one(request: Request, app_state: CurrentState) -> Reply:
    """Open one simulated fight as a trial, wound back to its start."""
    asked, stamp, campaign = _Replay.read(await json_of(request)), stamp_of(request), app_state.campaign
    board = campaign.preview(campaign.prepared.get(asked.plan)) if asked.plan else campaign.board
    seed = secrets.randbits(32)
    encounter, number = await app_state.forecasts.run(jobs.find_one, snapshot(board), asked.kind, seed)
    kind = "typical fight" if asked.kind == "typical" else asked.kind
    name = f"{board.scene.name[:90]}: a {kind}"

    def replay() -> Reply:
        open_replay(campaign, encounter, lab.play_fight(encounter, seed, number).entries, name, rewind=True)
        return {"go": "/"}

    return app_state.edit(stamp, replay)


@router.get("/fights/{number}.{suffix}")
async def export(number: int, suffix: Literal["md", "jsonl"], app_state: CurrentState) -> Response:
    campaign = app_state.campaign
    written = as_markdown(campaign, number) if suffix == "md" else as_json_lines(campaign, number)
    return download(f"{campaign.fight(number).scene.name}.{suffix}", written)


@router.get("/backup")
async def backup(app_state: CurrentState) -> Response:
    return download("campaign.scathe", app_state.campaign.as_bytes())
