"""The HTTP interface for programs, and the stream that keeps the GM's pages up to date."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from scathe.errors import ScatheError, quoted
from scathe.web.guard import json_of
from scathe.web.routes.access import Here, is_revision
from scathe.web.venue import Venue

router = APIRouter()

_MOST_PAGES = 300
"""More than players may open, so that they cannot crowd out the GM."""


def _state_of(venue: Venue) -> Response:
    headers = {"etag": f'"{venue.campaign.revision}"', "cache-control": "no-store"}
    return JSONResponse(venue.campaign.state(), headers=headers)


@router.get("/api/state")
async def state(venue: Here) -> Response:
    return _state_of(venue)


@router.post("/api/commands")
async def command(request: Request, venue: Here) -> Response:
    revision = request.headers.get("if-match", "").strip('"')
    if revision and not is_revision(revision):
        raise ScatheError(f"If-Match: {quoted(revision)} will not do; give the ETag of the state")
    asked = await json_of(request)
    venue.apply(asked, int(revision) if revision else None, request.headers.get("idempotency-key"))
    return _state_of(venue)


@router.get("/events")
async def events(venue: Here) -> Response:
    return venue.changes.stream(lambda: venue.version, _MOST_PAGES)
