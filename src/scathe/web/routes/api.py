"""The HTTP interface for programs, and the stream that keeps the GM's pages up to date."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from scathe.errors import ScatheError, located, quoted
from scathe.table.views.lab_input import snapshot
from scathe.web.background import jobs
from scathe.web.routes.common import CurrentState, is_revision
from scathe.web.security.request_checks import json_of
from scathe.web.state import AppState

router = APIRouter()

_MAX_PAGES = 300
"""More than players may open, so that they cannot crowd out the GM."""


def _headers(app_state: AppState) -> dict[str, str]:
    return {"etag": f'"{app_state.campaign.revision}"', "cache-control": "no-store"}


def _state_of(app_state: AppState) -> Response:
    return JSONResponse(app_state.campaign.state(), headers=_headers(app_state))


@router.get("/api/state")
async def state(app_state: CurrentState) -> Response:
    return _state_of(app_state)


@router.get("/api/forecast")
async def forecast(app_state: CurrentState) -> Response:
    campaign = app_state.campaign
    if not campaign.in_a_fight:
        raise ScatheError("there is no fight to forecast; open one first")
    headers = _headers(app_state)  # Taken now, since the fight may go on during the wait.
    with located("there is no forecast"):
        summary = await app_state.forecasts.run(jobs.forecast_summary, snapshot(campaign.board))
    return JSONResponse(summary, headers=headers)


@router.post("/api/commands")
async def command(request: Request, app_state: CurrentState) -> Response:
    revision = request.headers.get("if-match", "").strip('"')
    if revision and not is_revision(revision):
        raise ScatheError(f"If-Match: {quoted(revision)} will not do; give the ETag of the state")
    asked = await json_of(request)
    app_state.apply(asked, int(revision) if revision else None, request.headers.get("idempotency-key"))
    return _state_of(app_state)


@router.get("/events")
async def events(app_state: CurrentState) -> Response:
    return app_state.live_updates.stream(lambda: app_state.version, _MAX_PAGES)
