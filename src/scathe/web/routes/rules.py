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
from scathe.rulesets import Ruleset, preset_names
from scathe.table import Campaign
from scathe.table.views.lab_input import snapshot
from scathe.web.background import jobs
from scathe.web.routes.common import CurrentState, change, download, page
from scathe.web.security.request_checks import json_of
from scathe.web.services.choosing_rules import use_rules
from scathe.web.services.lookups import rules_named, rules_on_offer
from scathe.web.state import AppState, Reply
from scathe.web.views.rules import OPTION_PREFIX, dial_of, option_inputs, subjects_of, with_valid_options

router = APIRouter()


class _Choice(Value):
    rules: Name | None = None
    """The name of the rules. The default is the rules in force."""
    tuned: Flag = False
    """Use the result of the latest tuning instead of `rules`."""
    options: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def in_view(cls, view: Mapping[str, str]) -> "_Choice":
        options = {key.removeprefix(OPTION_PREFIX): view[key] for key in view if key.startswith(OPTION_PREFIX)}
        return cls.read({"rules": view.get("rules"), "tuned": "tuned" in view, "options": options})

    def base(self, app_state: AppState) -> Ruleset:
        """The rules before `options` are applied."""
        campaign = app_state.campaign
        if not self.tuned:
            return rules_named(campaign, self.rules) if self.rules else campaign.board.ruleset
        if app_state.long_jobs.tuned is None:
            raise ScatheError("that tuning is no longer at hand; tune again")
        return app_state.long_jobs.tuned.ruleset

    def ruleset(self, app_state: AppState) -> Ruleset:
        return self.base(app_state).with_options(self.options)


@router.get("/rules")
async def rules_page(request: Request, app_state: CurrentState) -> Response:
    campaign, view = app_state.campaign, request.query_params
    try:
        choice = _Choice.in_view(view)
        base = choice.base(app_state)
    except ScatheError:  # The rules were removed in another tab, or the tuning was lost in a restart.
        choice, base = _Choice(), campaign.board.ruleset
    ruleset, errors = with_valid_options(base, choice.options)
    subjects = subjects_of(campaign, ruleset)
    subject = view["against"] if view.get("against") in subjects else next(iter(subjects))
    return page(
        request,
        app_state,
        "rules.html",
        ruleset=ruleset,
        choice=choice.as_table(),
        errors=errors,
        on_offer={name: rules_named(campaign, name) for name in rules_on_offer(campaign)},
        inputs=option_inputs(ruleset),
        subjects={key: subject.label for key, subject in subjects.items()},
        subject=subject,
        tuned=_tuning_shown(app_state, ruleset, subject) if choice.tuned else None,
        dial=dial_of(app_state, ruleset, subject, subjects[subject]),
    )


def _tuning_shown(app_state: AppState, ruleset: Ruleset, subject: str) -> jobs.Tuned | None:
    """The tuner's verdict holds only for the rules that it found, on the fight as it was then."""
    tuned = app_state.long_jobs.tuned
    is_same_fight = app_state.long_jobs.tuned_for == (subject, app_state.revision)
    return tuned if tuned and is_same_fight and tuned.ruleset.model_dump() == ruleset.model_dump() else None


@router.get("/rules.toml")
async def as_a_file(request: Request, app_state: CurrentState) -> Response:
    ruleset = _Choice.in_view(request.query_params).ruleset(app_state)
    return download(f"{ruleset.name}.toml", tomli_w.dumps(ruleset.as_table()))


class _Use(_Choice):
    then: Literal["use", "use in this fight", "save", "forget"]
    name: Name | None = None
    set: dict[str, Any] = Field(default_factory=dict)
    """The form's fields as they are now, which may be ahead of the `options` that the page was drawn with."""

    def ruleset(self, app_state: AppState) -> Ruleset:
        base = self.base(app_state)
        as_text = {name: str(value).lower() for name, value in base.options}
        typed = self.options | self.set
        return base.with_options({name: value for name, value in typed.items() if value != as_text.get(name)})


@change(router, "/rules", _Use)
def use(app_state: AppState, asked: _Use) -> Reply:
    campaign = app_state.campaign
    ruleset = asked.ruleset(app_state)
    match asked.then:
        case "use":
            use_rules(campaign, ruleset)
            fight = campaign.board
            but = f" {fight.scene.name} goes on under {fight.ruleset.title}." if fight.ruleset != ruleset else ""
            return {"notice": f"The campaign now plays by {ruleset.title}.{but}"}
        case "use in this fight":
            campaign.apply({"do": "rules", "ruleset": ruleset, "this_fight_only": True})
            return {"notice": f"{campaign.board.scene.name} now plays by {ruleset.title}."}
        case "forget":
            campaign.house_rules.remove(ruleset.name)
            return {"go": "/rules"}
    name = _save(campaign, ruleset, asked.name)
    return {"notice": f"Saved as {name}.", "show": {"rules": name, "tuned": None}}


def _save(campaign: Campaign, ruleset: Ruleset, name: str | None) -> str:
    """Only the house rules that are open can be saved over. Returns the name that these were kept under."""
    if name is None:
        raise ScatheError("name: is missing; give your house rules one")
    if name.casefold() in preset_names():
        raise ScatheError(f"name: {name} is a preset; give your house rules a name of their own")
    if name == ruleset.name:
        campaign.house_rules.keep(ruleset)
        return name
    return campaign.house_rules.add(ruleset.changed(name=name, description=f"Your own, from {ruleset.title}.")).name


class _Tuning(_Choice):
    against: Text
    stop: Name | None = None
    goal: Text | None = None


@router.post("/rules/tune", response_model=None)
async def tune(request: Request, app_state: CurrentState) -> Reply:
    """It changes nothing in the campaign: the page goes on to show what was found."""
    asked = _Tuning.read(await json_of(request))
    ruleset = asked.ruleset(app_state)
    subjects = subjects_of(app_state.campaign, ruleset)
    if asked.against not in subjects:
        raise unknown("fight", asked.against, subjects)
    fight = snapshot(subjects[asked.against].under(app_state.campaign, ruleset))
    long_jobs, tuned_for = app_state.long_jobs, (asked.against, app_state.revision)
    long_jobs.tuned = await long_jobs.worker.run(jobs.tune, fight, asked.stop, asked.goal)
    long_jobs.tuned_for = tuned_for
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
