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
from scathe.table.views.current_numbers import snapshot
from scathe.table.wording import first_few
from scathe.web.background import jobs
from scathe.web.routes.common import CurrentState, change, download, page
from scathe.web.security.request_checks import json_of
from scathe.web.services.saved_items import keep_house_rules, rules_named, rules_on_offer, use_rules
from scathe.web.state import Answer, AppState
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

    def ruleset(self, app_state: AppState) -> Ruleset:
        campaign = app_state.campaign
        if not self.tuned:
            start = rules_named(campaign, self.rules) if self.rules else campaign.board.ruleset
        elif app_state.long_jobs.tuned:
            start = app_state.long_jobs.tuned.ruleset
        else:
            raise ScatheError("that tuning is no longer at hand; tune again")
        return start.with_options(self.options)


@router.get("/rules")
async def rules_page(request: Request, app_state: CurrentState) -> Response:
    campaign, view = app_state.campaign, request.query_params
    try:
        choice = _Choice.in_view(view)
        ruleset = choice.ruleset(app_state)
    except ScatheError:  # Half typed, or removed in another tab.
        choice, ruleset = _Choice(), campaign.board.ruleset
    subjects = subjects_of(campaign, ruleset)
    subject = view["against"] if view.get("against") in subjects else next(iter(subjects))
    return page(
        request,
        app_state,
        "rules.html",
        ruleset=ruleset,
        choice=choice.as_table(),
        on_offer={name: rules_named(campaign, name) for name in rules_on_offer(campaign)},
        inputs=option_inputs(ruleset),
        subjects={key: each.label for key, each in subjects.items()},
        subject=subject,
        dial=dial_of(app_state, ruleset, subject, subjects[subject]),
    )


@router.get("/rules.toml")
async def as_a_file(request: Request, app_state: CurrentState) -> Response:
    ruleset = _Choice.in_view(request.query_params).ruleset(app_state)
    return download(f"{ruleset.name}.toml", tomli_w.dumps(ruleset.as_table()))


class _Use(_Choice):
    then: Literal["use", "save", "forget"]
    name: Name | None = None


@change(router, "/rules", _Use)
def use(app_state: AppState, asked: _Use) -> Answer:
    campaign = app_state.campaign
    ruleset = asked.ruleset(app_state)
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
async def tune(request: Request, app_state: CurrentState) -> Answer:
    """It changes nothing in the campaign: the page goes on to show what was found."""
    asked = _Tuning.read(await json_of(request))
    ruleset = asked.ruleset(app_state)
    subjects = subjects_of(app_state.campaign, ruleset)
    if asked.against not in subjects:
        raise unknown("fight", asked.against, subjects)
    fight = snapshot(subjects[asked.against].under(app_state.campaign, ruleset))
    app_state.long_jobs.tuned = await app_state.long_jobs.worker.run(jobs.tune, fight, asked.stop, asked.goal)
    return {"go": f"/rules?{urlencode({'tuned': 'true', 'against': asked.against})}"}


@router.get("/report")
async def report_page(request: Request, app_state: CurrentState) -> Response:
    ruleset = _Choice.in_view(request.query_params).ruleset(app_state)
    try:
        is_ready, failure = app_state.long_jobs.report_on(ruleset) is not None, ""
    except ScatheError as error:  # Shown in the page itself, since that is open and waiting for the report.
        is_ready, failure = False, str(error)
    return page(request, app_state, "report.html", is_ready=is_ready, failure=failure)


@router.get("/report.html")
async def report_itself(request: Request, app_state: CurrentState) -> Response:
    report = app_state.long_jobs.report_on(_Choice.in_view(request.query_params).ruleset(app_state))
    if report is None:
        raise ScatheError("the report has not been written yet; open /report, and wait for it")
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; sandbox"
    return HTMLResponse(report, headers={"content-security-policy": policy})
