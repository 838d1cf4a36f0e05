"""Preparing a fight: its page, its settings and its entries."""

from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from scathe.errors import ScatheError
from scathe.roster.combatant import Count
from scathe.roster.values import Amount, Flag, Name, Side, Text, Value
from scathe.table import PreparedFight
from scathe.table.model.board import Board
from scathe.table.preparation.editing_fights import keep_entries, named_apart
from scathe.table.preparation.elite_and_weak import Adjustment, toggled
from scathe.table.scenes.campaign_rules import rules_for
from scathe.table.scenes.opening_fights import linked_to_heroes
from scathe.table.views.lab_input import snapshot
from scathe.web.background.forecasts import ForecastKey, ForecastStatus
from scathe.web.routes.common import CurrentState, change, page
from scathe.web.services.examples import example
from scathe.web.services.lookups import rules_named, rules_on_offer
from scathe.web.state import AppState, Reply
from scathe.web.views.forecast import forecast_notes, threat_on
from scathe.web.views.prepared_fights import plan_view
from scathe.web.views.search import search_of
from scathe.web.views.stat_block_form import Edit, edited

router = APIRouter()

CAMPAIGN_RULES = "the campaign’s rules"


@router.get("/prepare")
async def plan_page(request: Request, app_state: CurrentState, plan: str = "") -> Response:
    campaign = app_state.campaign
    if plan not in campaign.prepared:
        return RedirectResponse("/fights")
    prepared = campaign.prepared.get(plan)
    as_played = plan_view(prepared, campaign.party)
    board, status = _preview(app_state, prepared)
    return page(
        request,
        app_state,
        "prepare.html",
        plan=prepared,
        as_played=as_played,
        ruleset=as_played.ruleset,
        destination={"to": "plan", "plan": prepared.name},
        search=search_of(campaign, request.query_params, "plan"),
        rules_on_offer=[CAMPAIGN_RULES, *rules_on_offer(campaign)],
        status=status,
        notes=forecast_notes(board) if board else None,
        threat=threat_on(board) if board else None,
    )


def _preview(app_state: AppState, plan: PreparedFight) -> tuple[Board | None, ForecastStatus]:
    """The fight as it would be opened now, if it can be, and its forecast."""
    try:
        board = app_state.preview(plan.name, lambda: app_state.campaign.preview(plan))
    except ScatheError as refusal:
        return None, ForecastStatus(is_fresh=True, refusal=str(refusal))
    return board, app_state.forecasts.status(ForecastKey(plan.name, app_state.revision), lambda: snapshot(board))


class _Copy(Value):
    example: Name | None = None


@change(router, "/plans/new", _Copy)
def new_plan(app_state: AppState, asked: _Copy) -> Reply:
    campaign = app_state.campaign
    plan = (
        example(campaign, asked.example)
        if asked.example
        else PreparedFight(name="New fight", ruleset=campaign.party.ruleset)
    )
    kept = campaign.prepared.add(linked_to_heroes(plan.changed(own_rules=False), campaign.party), reuse_equal=False)
    return {"go": f"/prepare?{urlencode({'plan': kept.name})}"}


class _PlanChange(Value):
    plan: Name
    name: Name | None = None
    description: Text = ""
    rules: Name | None = None
    remove: Flag = False


@change(router, "/plans/change", _PlanChange)
def change_plan(app_state: AppState, asked: _PlanChange) -> Reply:
    campaign, plans = app_state.campaign, app_state.campaign.prepared
    plan = plans.get(asked.plan)
    if asked.remove:
        plans.remove(plan.name)
        return {"go": "/fights"}
    if asked.rules:
        follows = asked.rules == CAMPAIGN_RULES
        ruleset = campaign.party.ruleset if follows else rules_named(campaign, asked.rules)
        plans.keep(plan.changed(ruleset=ruleset, own_rules=not follows))
        return {}
    renamed = plan.changed(name=asked.name or plan.name, description=asked.description)
    if plans.key_of(renamed) != plans.key_of(plan) and renamed.name in plans:
        raise ScatheError(f"name: there is already a prepared fight called {renamed.name}; choose another name")
    plans.keep(renamed, replacing=plan.name)
    app_state.renamed_plans[plan.name] = renamed.name
    return {"show": {"plan": renamed.name}}


class _EntryChange(Edit):
    plan: Name
    entry: Amount
    count: Count | Literal[0] | None = None
    adjust: Adjustment | None = None
    side: Side | None = None
    hidden: Flag | None = None


@change(router, "/plans/entry", _EntryChange)
def change_entry(app_state: AppState, asked: _EntryChange) -> None:
    campaign = app_state.campaign
    plan = campaign.prepared.get(asked.plan)
    entries = list(plan.combatants)
    if asked.entry >= len(entries):
        raise ScatheError(f"entry: {plan.name} has no such combatant; look again")
    who = entries[asked.entry]
    if asked.count == 0:
        del entries[asked.entry]
    elif asked.adjust:
        others = entries[: asked.entry] + entries[asked.entry + 1 :]
        entries[asked.entry] = named_apart(toggled(campaign, who, asked.adjust), others)
    elif simple := asked.model_dump(include={"count", "side", "hidden"}, exclude_none=True):
        entries[asked.entry] = who.changed(**simple)
    else:
        entries[asked.entry] = edited(rules_for(plan, campaign.party), who, asked)
    keep_entries(campaign, plan, entries)
