"""The library, and putting a stat block where it is wanted: the fight, the party, a prepared fight or the library."""

from collections.abc import Sequence
from typing import Literal

from fastapi import APIRouter, Request, Response

from scathe.errors import ScatheError
from scathe.importers.exporting import exported
from scathe.roster.combatant import PARTY, Combatant, Count
from scathe.roster.values import Flag, Name, Side, Value
from scathe.rulesets import Ruleset
from scathe.table import Campaign
from scathe.web.adjusting import toggled
from scathe.web.routes.access import Here, change, download, page
from scathe.web.shelves import creature_named
from scathe.web.venue import Answer, Venue
from scathe.web.views.dialogs import search_of
from scathe.web.views.editing import Edit, edited

router = APIRouter()


class Placed(Value):
    to: Literal["fight", "party", "plan", "library"]
    plan: Name = "?"

    def ruleset(self, campaign: Campaign) -> Ruleset:
        if self.to == "plan":
            return campaign.prepared.get(self.plan).ruleset
        return (campaign.party if self.to == "party" else campaign.board).ruleset

    def put(self, campaign: Campaign, combatants: Sequence[Combatant]) -> None:
        if self.to == "library":
            campaign.keep(combatants)
        elif self.to == "plan":
            plan = campaign.prepared.get(self.plan)
            campaign.prepared.keep(plan.changed(combatants=_merged([*plan.combatants, *combatants])))
        else:
            with campaign.all_or_nothing():
                for each in combatants:
                    campaign.apply({"do": "join", "combatant": each}, party=self.to == "party")


def _merged(combatants: list[Combatant]) -> list[Combatant]:
    """Adding one that is there already adds to its count."""
    by_name: dict[str, Combatant] = {}
    for each in combatants:
        if (earlier := by_name.get(each.name.casefold())) is None:
            by_name[each.name.casefold()] = each
        elif earlier.changed(count=each.count) == each.changed(count=each.count):
            by_name[each.name.casefold()] = earlier.changed(count=earlier.count + each.count)
        else:
            raise ScatheError(f"this fight has a different {each.name} already; rename that one first")
    return list(by_name.values())


@router.get("/library")
async def library_page(request: Request, venue: Here) -> Response:
    return page(request, venue, "library.html", search=search_of(venue, request.query_params))


@router.get("/library.{suffix}")
async def export(suffix: Literal["csv", "xlsx", "ods", "toml"], venue: Here) -> Response:
    return download(f"library.{suffix}", exported(venue.campaign.library.all(), suffix))


class _Addition(Placed):
    creature: Name
    name: Name | None = None
    count: Count = 1
    adjust: Literal["elite", "weak"] | None = None
    side: Side | None = None
    hidden: Flag = False


@change(router, "/creatures/add", _Addition)
def add(venue: Venue, asked: _Addition) -> Answer:
    who = creature_named(venue.campaign, asked.creature)
    who = who.changed(name=asked.name or _plain_name(venue.campaign, asked, who))
    who = toggled(venue.campaign, who, asked.adjust) if asked.adjust else who
    who = who.changed(count=asked.count, side=asked.side or who.side, hidden=asked.hidden)
    asked.put(venue.campaign, [who])
    return {"notice": f"Added {who.name}" + (f" × {who.count}" if who.count > 1 else "")}


def _plain_name(campaign: Campaign, asked: _Addition, who: Combatant) -> str:
    """A built-in goes without the level in its name, which players would see, unless that tells two apart."""
    plain = who.name if asked.creature in campaign.library else who.name.removesuffix(f" (level {who.level})")
    others = campaign.prepared.get(asked.plan).combatants if asked.to == "plan" else ()
    return who.name if any(each.name == plain and each.source != who.source for each in others) else plain


class _Saving(Placed, Edit):
    """A new stat block or, with a `name`, a change to that one's."""

    name: Name | None = None


@change(router, "/creatures/save", _Saving)
def save(venue: Venue, asked: _Saving) -> None:
    campaign, party = venue.campaign, asked.to == "party"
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
        board = campaign.party if party else campaign.board
        before = board.combatant(board.find(asked.name, benched=True))
        who = edited(ruleset, before, asked)
        renamed = {"name": who.name} if who.name != before.name else {}
        campaign.apply({"do": "edit", "target": asked.name, "combatant": who} | renamed, party=party)


class _Named(Value):
    name: Name


@change(router, "/creatures/forget", _Named)
def forget(venue: Venue, asked: _Named) -> None:
    venue.campaign.library.remove(asked.name)
