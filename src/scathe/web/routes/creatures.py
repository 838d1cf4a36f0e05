"""The library's page, and adding, editing and forgetting a stat block."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from scathe.errors import ScatheError
from scathe.importers.exporting import exported
from scathe.library import short_name
from scathe.roster.combatant import PARTY, Combatant, Count
from scathe.roster.values import Flag, Name, Side, Value
from scathe.table import Campaign
from scathe.table.scenes.party import hero_key, heroes_of
from scathe.web.routes.common import CurrentState, change, download, page
from scathe.web.services.adding_creatures import Placed
from scathe.web.services.elite_and_weak import Adjustment, toggled
from scathe.web.services.saved_items import creature_named
from scathe.web.state import Answer, AppState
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


class _Addition(Placed):
    creature: Name
    name: Name | None = None
    count: Count = 1
    adjust: Adjustment | None = None
    side: Side | None = None
    hidden: Flag = False


@change(router, "/creatures/add", _Addition)
def add(app_state: AppState, asked: _Addition) -> Answer:
    who = creature_named(app_state.campaign, asked.creature)
    who = who.changed(name=asked.name or _plain_name(app_state.campaign, asked, who))
    who = toggled(app_state.campaign, who, asked.adjust) if asked.adjust else who
    who = who.changed(count=asked.count, side=asked.side or who.side, hidden=asked.hidden)
    asked.put(app_state.campaign, [*_companions(app_state.campaign, asked, who), who])
    return {"notice": f"Added {who.name}" + (f" × {who.count}" if who.count > 1 else "")}


def _companions(campaign: Campaign, asked: _Addition, who: Combatant) -> list[Combatant]:
    """A prepared fight with any hero of its own no longer gets the party, so its first ally brings the party along."""
    if asked.to != "plan" or not who.is_hero or any(each.is_hero for each in asked.prepared(campaign).combatants):
        return []
    party = campaign.party
    heroes = heroes_of(party)
    if hero_key(who.name) in heroes:
        return []
    able = (each for each in heroes.values() if each.is_here and not each.state.dead)
    return [party.combatant(each).changed(name=each.name, side=PARTY, count=1) for each in able]


def _plain_name(campaign: Campaign, asked: _Addition, who: Combatant) -> str:
    """A built-in goes without the level in its name, which players would see, unless that tells two apart."""
    plain = who.name if asked.creature in campaign.library else short_name(who.name)
    others = asked.prepared(campaign).combatants if asked.to == "plan" else ()
    return who.name if any(each.name == plain and each.source != who.source for each in others) else plain


class _Saving(Placed, Edit):
    """A new stat block or, with a `name`, a change to that one's."""

    name: Name | None = None


@change(router, "/creatures/save", _Saving)
def save(app_state: AppState, asked: _Saving) -> None:
    campaign, party = app_state.campaign, asked.to == "party"
    ruleset = asked.ruleset(campaign)
    if asked.name is None:
        who = edited(ruleset, None, asked)
        if asked.to == "library" and who.name in campaign.library:
            raise ScatheError(f"name: the library has a {who.name} already; choose another name, or edit that one")
        asked.put(campaign, [who.changed(side=PARTY) if party else who])
    elif asked.to == "library":
        before = creature_named(campaign, asked.name)
        who = edited(ruleset, before, asked)
        if who.name != before.name and who.name in campaign.library:
            raise ScatheError(f"name: the library has a {who.name} already; choose another name")
        campaign.library.keep(who, replacing=asked.name if asked.name in campaign.library else None)
    else:
        board = asked.board(campaign)
        before = board.combatant(board.find(asked.name, benched=True))
        who = edited(ruleset, before, asked)
        renamed = {"name": who.name} if who.name != before.name else {}
        campaign.apply({"do": "edit", "target": asked.name, "combatant": who} | renamed, party=party)


class _Named(Value):
    name: Name


@change(router, "/creatures/forget", _Named)
def forget(app_state: AppState, asked: _Named) -> None:
    app_state.campaign.library.remove(asked.name)
