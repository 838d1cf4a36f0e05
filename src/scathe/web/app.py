"""Builds the FastAPI application: its routes, who may use them, and how errors are answered."""

import mimetypes

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from scathe.errors import ScatheError
from scathe.table import StaleRevisionError, StorageError
from scathe.web.rendering import render
from scathe.web.routes import (
    api,
    campaign_file,
    commands,
    creatures,
    fights,
    imports,
    player_commands,
    players,
    prepared_fights,
    printables,
    rules,
    seats,
    table,
)
from scathe.web.routes.common import require_gm
from scathe.web.security.request_checks import RequestChecks
from scathe.web.state import AppState
from scathe.web.views.wording import for_a_page

_GM_PAGES = (table, fights, prepared_fights, creatures, rules, printables)
GM_ROUTERS = tuple(module.router for module in (*_GM_PAGES, api, campaign_file, commands, imports, seats))
_STATUSES = {StaleRevisionError: 409, StorageError: 507}
_REFUSED = 400
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Set explicitly, because Windows' registry can list these as plain text, which makes a browser ignore the file."""


def app_for(app_state: AppState) -> FastAPI:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(openapi_url=None)
    app.state.app_state = app_state
    app.add_middleware(RequestChecks, host_names=app_state.network.host_names)
    app.mount("/static", StaticFiles(packages=[("scathe.web", "static")]))
    app.include_router(players.router)
    app.include_router(player_commands.router)
    for router in GM_ROUTERS:
        app.include_router(router, dependencies=[Depends(require_gm)])
    for kind in (ScatheError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    return app


def _status_of(error: ScatheError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), _REFUSED)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, ScatheError):
        status, message, headers = _status_of(error), for_a_page(str(error)), None
    else:
        status, message, headers = _REFUSED, "the request is incomplete; send it again", None
    message = message.encode(errors="replace").decode()
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render("refusal.html", status=status, message=message), status, headers)
    return JSONResponse({"error": message}, status, headers)
