"""Choosing rules and options with the forecast in view, and keeping them as house rules."""

from collections.abc import Mapping
from typing import Any, Literal

import tomli_w
from fastapi import APIRouter, Request, Response
from pydantic import Field

from scathe.errors import ScatheError
from scathe.roster.values import Name, Value
from scathe.rulesets import Ruleset
from scathe.table import Campaign
from scathe.web.routes.access import Here, change, download, page
from scathe.web.shelves import check_rules_name, rules_named, rules_on_offer
from scathe.web.venue import Answer, Venue
from scathe.web.views.rules import OPTION_PREFIX, dial_of, option_inputs, subjects_of

router = APIRouter(prefix="/rules")


class _Choice(Value):
    rules: Name | None = None
    """Those in force if left out."""
    options: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def in_view(cls, view: Mapping[str, str]) -> "_Choice":
        options = {key.removeprefix(OPTION_PREFIX): view[key] for key in view if key.startswith(OPTION_PREFIX)}
        return cls.read({"rules": view.get("rules"), "options": options})

    def ruleset(self, campaign: Campaign) -> Ruleset:
        return (rules_named(campaign, self.rules) if self.rules else campaign.board.ruleset).with_options(self.options)


@router.get("")
async def rules_page(request: Request, venue: Here) -> Response:
    campaign, view = venue.campaign, request.query_params
    try:
        choice = _Choice.in_view(view)
        ruleset = choice.ruleset(campaign)
    except ScatheError:  # Half typed, or removed in another tab.
        choice, ruleset = _Choice(), campaign.board.ruleset
    subjects = subjects_of(campaign, ruleset)
    subject = view["against"] if view.get("against") in subjects else next(iter(subjects))
    return page(
        request,
        venue,
        "rules.html",
        ruleset=ruleset,
        choice=choice.as_table(),
        on_offer={name: rules_named(campaign, name) for name in rules_on_offer(campaign)},
        inputs=option_inputs(ruleset),
        subjects={key: each.label for key, each in subjects.items()},
        subject=subject,
        dial=dial_of(venue, ruleset, subject, subjects[subject]),
    )


@router.get(".toml")
async def as_a_file(request: Request, venue: Here) -> Response:
    ruleset = _Choice.in_view(request.query_params).ruleset(venue.campaign)
    return download(f"{ruleset.name}.toml", tomli_w.dumps(ruleset.as_table()))


class _Use(_Choice):
    then: Literal["use", "save", "forget"]
    name: Name | None = None


@change(router, "", _Use)
def use(venue: Venue, asked: _Use) -> Answer:
    campaign = venue.campaign
    ruleset = asked.ruleset(campaign)
    if asked.then == "use":
        campaign.apply({"do": "rules", "ruleset": ruleset})
        return {"notice": f"{campaign.board.scene.name} now plays by {ruleset.title}."}
    if asked.then == "forget":
        campaign.house_rules.remove(ruleset.name)
        return {"go": "/rules"}
    if asked.name is None:
        raise ScatheError("name: is missing; give your house rules one")
    check_rules_name(asked.name)
    campaign.house_rules.keep(ruleset.changed(name=asked.name, description=f"Your own, from {ruleset.title}."))
    return {"notice": f"Saved as {asked.name}.", "show": {"rules": asked.name}}
