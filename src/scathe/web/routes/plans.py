"""Preparing a fight: its page, its settings and its entries."""

from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from scathe.errors import ScatheError
from scathe.roster.combatant import Count
from scathe.roster.values import Amount, Flag, Name, Side, Text, Value
from scathe.table import Plan
from scathe.web.adjusting import Adjustment, toggled
from scathe.web.examples import example
from scathe.web.routes.access import Here, change, page
from scathe.web.shelves import keep_new_plan, rules_named, rules_on_offer
from scathe.web.venue import Answer, Venue
from scathe.web.views.editing import Edit, edited
from scathe.web.views.search import search_of

router = APIRouter()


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
        search=search_of(campaign, request.query_params, "plan"),
        rules_on_offer=rules_on_offer(campaign),
        outlook=venue.forecasts.outlook(prepared.name, venue.revision, lambda: campaign.preview(prepared)),
    )


class _Copy(Value):
    example: Name | None = None


@change(router, "/plans/new", _Copy)
def new_plan(venue: Venue, asked: _Copy) -> Answer:
    campaign = venue.campaign
    plan = example(campaign, asked.example) if asked.example else Plan(name="New fight", ruleset=campaign.party.ruleset)
    return {"go": f"/prepare?{urlencode({'plan': keep_new_plan(campaign, plan)})}"}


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
    adjust: Adjustment | None = None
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
