"""The library's page, and adding, editing and forgetting a stat block."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from scathe.errors import ScatheError
from scathe.importers.exporting import exported
from scathe.library import adjustment_of, short_name
from scathe.library.soak_builds import SoakBuild
from scathe.roster.combatant import PARTY, Combatant, Count
from scathe.roster.values import Flag, Name, Side, Value
from scathe.table import Campaign
from scathe.table.log_wording import first_few
from scathe.table.preparation.editing_fights import pass_on_edit
from scathe.table.preparation.elite_and_weak import Adjustment, toggled
from scathe.table.preparation.library_corrections import remember_correction
from scathe.web.routes.common import CurrentState, change, download, page
from scathe.web.services.adding_creatures import Destination
from scathe.web.services.lookups import creature_named
from scathe.web.state import AppState, Reply
from scathe.web.views.search import search_of
from scathe.web.views.stat_block_form import Edit, edited

router = APIRouter()


@router.get("/library")
async def library_page(request: Request, app_state: CurrentState) -> Response:
    return page(
        request, app_state, "library.html", search=search_of(app_state.campaign, request.query_params, "library")
    )


@router.get("/library.{suffix}")
async def export(suffix: Literal["csv", "xlsx", "ods", "toml"], app_state: CurrentState) -> Response:
    return download(f"library.{suffix}", exported(app_state.campaign.library.all(), suffix))


class _Addition(Destination):
    creature: Name
    name: Name | None = None
    count: Count = 1
    adjust: Adjustment | None = None
    side: Side | None = None
    hidden: Flag = False


@change(router, "/creatures/add", _Addition)
def add(app_state: AppState, asked: _Addition) -> Reply:
    who = creature_named(app_state.campaign, asked.creature)
    who = who.changed(name=asked.name or _plain_name(app_state.campaign, asked, who))
    if asked.adjust and asked.adjust != adjustment_of(who):
        who = toggled(app_state.campaign, who, asked.adjust)
    who = who.changed(count=asked.count, side=asked.side or who.side, hidden=asked.hidden)
    asked.put(app_state.campaign, [who])
    return {"notice": f"Added {who.name}" + (f" × {who.count}" if who.count > 1 else "")}


def _plain_name(campaign: Campaign, asked: _Addition, combatant: Combatant) -> str:
    """A built-in's name without its level, which players would see, unless the level is needed to tell two apart."""
    plain = combatant.name if asked.creature in campaign.library else short_name(combatant.name)
    others = asked.prepared(campaign).combatants if asked.to == "plan" else ()
    is_ambiguous = any(other.name == plain and other.source != combatant.source for other in others)
    return combatant.name if is_ambiguous else plain


class _Saving(Destination, Edit):
    """A new stat block or, with a `name`, a change to that one's."""

    name: Name | None = None


@change(router, "/creatures/save", _Saving)
def save(app_state: AppState, asked: _Saving) -> Reply:
    campaign = app_state.campaign
    with campaign.all_or_nothing():
        if asked.name is None:
            return {"notice": _create(campaign, asked, edited(asked.ruleset(campaign), None, asked))}
        if asked.to == "library":
            before = creature_named(campaign, asked.name)
            who = edited(asked.ruleset(campaign), before, asked)
            reply = _replace_in_the_library(campaign, asked.name, before, who)
            return reply | ({"show": {"about": who.name}} if asked.ability else {})
    board = asked.board(campaign)
    member = board.find(asked.name, benched=True)
    before = board.combatant(member)
    who = edited(board.ruleset, before, asked)
    command = {"do": "edit", "target": asked.name, "combatant": who}
    command |= {"name": who.name} if who.name != before.name else {}
    command |= {"stats": {"side": who.side}} if who.side != before.side and asked.to != "party" else {}
    with campaign.all_or_nothing():
        campaign.apply(command, party=asked.to == "party")
        is_remembered = asked.to == "party" and remember_correction(campaign, before, who)
    return {"notice": "The library has this correction too, so it will outlast a new import."} if is_remembered else {}


class _Building(Destination):
    build: SoakBuild = SoakBuild()


@change(router, "/creatures/build", _Building)
def build(app_state: AppState, asked: _Building) -> Reply:
    with app_state.campaign.all_or_nothing():
        notice = _create(app_state.campaign, asked, asked.build.combatant())
    return {"notice": notice, "show": {"build.name": None}}


def _create(campaign: Campaign, asked: Destination, combatant: Combatant) -> str:
    """A new stat block is kept in the library too, wherever it is made, so that it can be used again."""
    combatant = combatant.changed(side=PARTY) if asked.to == "party" else combatant
    if asked.to != "library":
        asked.put(campaign, [combatant])
    if combatant.name not in campaign.library:
        campaign.library.save_edit(combatant, replacing=None)
        return f"{combatant.name} is kept in the library."
    if asked.to == "library":
        raise ScatheError(f"name: the library has a {combatant.name} already; choose another name, or edit that one")
    return f"{combatant.name} is not kept in the library, which has one of that name already."


def _replace_in_the_library(campaign: Campaign, name: str, before: Combatant, combatant: Combatant) -> Reply:
    """`name` is what the page calls it. A built-in is not replaced, but gets a changed copy."""
    is_kept = name in campaign.library
    if combatant.name != before.name and combatant.name in campaign.library:
        raise ScatheError(f"name: the library has a {combatant.name} already; choose another name")
    campaign.library.save_edit(combatant, replacing=name if is_kept else None)
    sentences = [f"Saved {combatant.name} in the library."]
    if is_kept:
        reached, left = pass_on_edit(campaign, before, combatant)
        if reached:
            sentences.append(f"It has changed in {first_few(reached)} too.")
        if left:
            sentences.append(f"It was edited separately in {first_few(left)}, and stays as it is there.")
    return {"notice": " ".join(sentences)}


class _Named(Value):
    name: Name


@change(router, "/creatures/uncorrect", _Named)
def discard_corrections(app_state: AppState, asked: _Named) -> Reply:
    campaign = app_state.campaign
    if (imported := campaign.library.as_imported(asked.name)) is None:
        raise ScatheError(f"{asked.name} was not imported, so it has no corrections to discard")
    with campaign.all_or_nothing():
        reply = _replace_in_the_library(campaign, asked.name, campaign.library.get(asked.name), imported)
    return reply | {"show": {"about": imported.name}}


@change(router, "/creatures/forget", _Named)
def forget(app_state: AppState, asked: _Named) -> None:
    app_state.campaign.library.remove(asked.name)
