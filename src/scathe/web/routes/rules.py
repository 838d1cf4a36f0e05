"""Choosing rules and options with the forecast in view, and keeping them as house rules."""

from collections.abc import Mapping
from typing import Any, Literal
from urllib.parse import urlencode

import tomli_w
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from scathe.errors import ScatheError, unknown
from scathe.roster.values import Flag, Name, Text, Value
from scathe.rulesets import Ruleset
from scathe.table.numbers import snapshot
from scathe.table.wording import first_few
from scathe.web import jobs
from scathe.web.guard import json_of
from scathe.web.routes.access import Here, change, download, page
from scathe.web.shelves import keep_house_rules, rules_named, rules_on_offer, use_rules
from scathe.web.venue import Answer, Venue
from scathe.web.views.rules import OPTION_PREFIX, dial_of, option_inputs, subjects_of

router = APIRouter()


class _Choice(Value):
    rules: Name | None = None
    """Those in force if left out."""
    tuned: Flag = False
    """The latest tuning's instead."""
    options: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def in_view(cls, view: Mapping[str, str]) -> "_Choice":
        options = {key.removeprefix(OPTION_PREFIX): view[key] for key in view if key.startswith(OPTION_PREFIX)}
        return cls.read({"rules": view.get("rules"), "tuned": "tuned" in view, "options": options})

    def ruleset(self, venue: Venue) -> Ruleset:
        campaign = venue.campaign
        if not self.tuned:
            start = rules_named(campaign, self.rules) if self.rules else campaign.board.ruleset
        elif venue.studies.tuned:
            start = venue.studies.tuned.ruleset
        else:
            raise ScatheError("that tuning is no longer at hand; tune again")
        return start.with_options(self.options)


@router.get("/rules")
async def rules_page(request: Request, venue: Here) -> Response:
    campaign, view = venue.campaign, request.query_params
    try:
        choice = _Choice.in_view(view)
        ruleset = choice.ruleset(venue)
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


@router.get("/rules.toml")
async def as_a_file(request: Request, venue: Here) -> Response:
    ruleset = _Choice.in_view(request.query_params).ruleset(venue)
    return download(f"{ruleset.name}.toml", tomli_w.dumps(ruleset.as_table()))


class _Use(_Choice):
    then: Literal["use", "save", "forget"]
    name: Name | None = None


@change(router, "/rules", _Use)
def use(venue: Venue, asked: _Use) -> Answer:
    campaign = venue.campaign
    ruleset = asked.ruleset(venue)
    if asked.then == "use":
        followed = use_rules(campaign, ruleset)
        also = f" So will {first_few(followed)}." if followed else ""
        return {"notice": f"{campaign.board.scene.name} now plays by {ruleset.title}.{also}"}
    if asked.then == "forget":
        campaign.house_rules.remove(ruleset.name)
        return {"go": "/rules"}
    if asked.name is None:
        raise ScatheError("name: is missing; give your house rules one")
    keep_house_rules(campaign, ruleset.changed(name=asked.name, description=f"Your own, from {ruleset.title}."))
    return {"notice": f"Saved as {asked.name}.", "show": {"rules": asked.name, "tuned": None}}


class _Tuning(_Choice):
    against: Text
    stop: Name | None = None
    goal: Text | None = None


@router.post("/rules/tune", response_model=None)
async def tune(request: Request, venue: Here) -> Answer:
    """It changes nothing in the campaign: the page goes on to show what was found."""
    asked = _Tuning.read(await json_of(request))
    ruleset = asked.ruleset(venue)
    subjects = subjects_of(venue.campaign, ruleset)
    if asked.against not in subjects:
        raise unknown("fight", asked.against, subjects)
    fight = snapshot(subjects[asked.against].under(venue.campaign, ruleset))
    venue.studies.tuned = await venue.studies.worker.run(jobs.tune, fight, asked.stop, asked.goal)
    return {"go": f"/rules?{urlencode({'tuned': 'true', 'against': asked.against})}"}


def _report(request: Request, venue: Venue) -> str | None:
    return venue.studies.report_on(_Choice.in_view(request.query_params).ruleset(venue))


@router.get("/report")
async def report_page(request: Request, venue: Here) -> Response:
    return page(request, venue, "report.html", is_ready=_report(request, venue) is not None)


@router.get("/report.html")
async def report_itself(request: Request, venue: Here) -> Response:
    report = _report(request, venue)
    if report is None:
        raise ScatheError("the report has not been written yet; open /report, and wait for it")
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; sandbox"
    return HTMLResponse(report, headers={"content-security-policy": policy})
