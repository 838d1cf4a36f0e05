"""Fights to choose from, preparing one, and watching a simulated one."""

import secrets
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from scathe import lab
from scathe.errors import ScatheError
from scathe.roster.combatant import Count
from scathe.roster.values import Amount, Flag, Name, Side, Text, Value
from scathe.table import Plan
from scathe.table.exports import as_json_lines, as_markdown
from scathe.table.numbers import snapshot
from scathe.table.replay import open_replay
from scathe.web import jobs
from scathe.web.adjusting import toggled
from scathe.web.guard import json_of
from scathe.web.routes.access import Here, change, download, page, stamp_of
from scathe.web.shelves import example, examples_for, link_to, rules_named, rules_on_offer, unused_name
from scathe.web.venue import Answer, Venue
from scathe.web.views.dialogs import search_of
from scathe.web.views.editing import Edit, edited

router = APIRouter()


@router.get("/fights")
async def fights_page(request: Request, venue: Here) -> Response:
    campaign = venue.campaign
    fights = campaign.fights()[::-1]
    return page(
        request, venue, "fights.html", fights=fights, plans=campaign.prepared.all(), examples=examples_for(campaign)
    )


@router.get("/prepare")
async def plan_page(request: Request, venue: Here, plan: str = "") -> Response:
    campaign = venue.campaign
    if plan not in campaign.prepared:
        return RedirectResponse("/fights")
    prepared = campaign.prepared.get(plan)
    return page(
        request,
        venue,
        "prepare.html",
        plan=prepared,
        ruleset=prepared.ruleset,
        place={"to": "plan", "plan": prepared.name},
        search=search_of(venue, request.query_params),
        rules_on_offer=rules_on_offer(campaign),
        outlook=venue.forecasts.outlook(prepared.name, venue.revision, lambda: campaign.preview(prepared)),
    )


class _Source(Value):
    """A prepared fight or an example; with neither, a new fight or the present one."""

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


@change(router, "/plans/new", _Source)
def new_plan(venue: Venue, asked: _Source) -> Answer:
    campaign = venue.campaign
    plan = example(campaign, asked.example) if asked.example else Plan(name="New fight", ruleset=campaign.party.ruleset)
    plan = plan.changed(name=unused_name(plan.name, campaign.prepared))
    campaign.prepared.keep(plan)
    return {"go": link_to(plan)}


class _PlanChange(Value):
    plan: Name
    name: Name | None = None
    description: Text = ""
    rules: Name | None = None
    remove: Flag = False


@change(router, "/plans/change", _PlanChange)
def change_plan(venue: Venue, asked: _PlanChange) -> Answer:
    campaign, shelf = venue.campaign, venue.campaign.prepared
    plan = shelf.get(asked.plan)
    if asked.remove:
        shelf.remove(plan.name)
        return {"go": "/fights"}
    if asked.rules:
        shelf.keep(plan.changed(ruleset=rules_named(campaign, asked.rules)))
        return {}
    renamed = plan.changed(name=asked.name or plan.name, description=asked.description)
    if shelf.key_of(renamed) != shelf.key_of(plan) and renamed.name in shelf:
        raise ScatheError(f"name: there is already a prepared fight called {renamed.name}; choose another name")
    shelf.keep(renamed, replacing=plan.name)
    venue.renamed_plans[plan.name] = renamed.name
    return {"show": {"plan": renamed.name}}


class _EntryChange(Edit):
    plan: Name
    entry: Amount
    count: Count | Literal[0] | None = None
    adjust: Literal["elite", "weak"] | None = None
    side: Side | None = None
    hidden: Flag | None = None


@change(router, "/plans/entry", _EntryChange)
def change_entry(venue: Venue, asked: _EntryChange) -> None:
    shelf = venue.campaign.prepared
    plan = shelf.get(asked.plan)
    entries = list(plan.combatants)
    if asked.entry >= len(entries):
        raise ScatheError(f"entry: {plan.name} has no such combatant; look again")
    who = entries[asked.entry]
    if asked.count == 0:
        del entries[asked.entry]
    elif asked.adjust:
        entries[asked.entry] = toggled(venue.campaign, who, asked.adjust)
    elif simple := asked.model_dump(include={"count", "side", "hidden"}, exclude_none=True):
        entries[asked.entry] = who.changed(**simple)
    else:
        entries[asked.entry] = edited(plan.ruleset, who, asked)
    shelf.keep(plan.changed(combatants=entries))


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
    name = f"{board.scene.name[:90]}: {'a typical fight' if asked.kind == 'typical' else f'a {asked.kind}'}"

    def replay() -> Answer:
        open_replay(campaign, encounter, lab.play_fight(encounter, seed, number).entries, name, rewind=True)
        campaign.set_setting("replay", campaign.board.number)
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
