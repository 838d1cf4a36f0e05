"""What routes share: the application's state, the check of the GM's secret, drawing a page and making a change."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from scathe.errors import ScatheError
from scathe.roster.values import Value
from scathe.web.rendering import render
from scathe.web.security.request_checks import json_of
from scathe.web.state import AppState, Reply, Stamp
from scathe.web.views.dialogs import dialog_of

_Asked = TypeVar("_Asked", bound=Value)
_Handler = Callable[[AppState, _Asked], Reply | None]
_MAX_REVISION_DIGITS = 19
_COOKIE_TERMS = f"HttpOnly; SameSite=Lax; Path=/; Max-Age={180 * 24 * 3600}"


async def _app_state(request: Request) -> AppState:
    app_state: AppState = request.app.state.app_state
    return app_state


CurrentState = Annotated[AppState, Depends(_app_state)]


def cookie_name(app_state: AppState, role: str) -> str:
    """A cookie name that is unique to this table, because browsers share cookies between ports."""
    return f"scathe-{role}-{app_state.network.port}"


def cookie_header(app_state: AppState, role: str, token: str) -> dict[str, str]:
    return {"set-cookie": f"{cookie_name(app_state, role)}={token}; {_COOKIE_TERMS}"}


async def require_gm(request: Request, app_state: CurrentState) -> None:
    """Refuse a request that has neither the GM's secret as a bearer token nor the GM's cookie."""
    if request.method == "GET" and app_state.auth.is_secret(request.query_params.get("secret", "")):
        without_the_secret = {"location": quote(request.url.path)}
        raise HTTPException(
            303,
            "see the same page without the secret",
            without_the_secret | cookie_header(app_state, "gm", app_state.auth.admit_gm()),
        )
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and app_state.auth.is_secret(given.strip()):
        return
    if not app_state.auth.is_gm(request.cookies.get(cookie_name(app_state, "gm"), "")):
        problem = "that is not the secret" if given or "secret" in request.query_params else "this is the GM's page"
        message = f"{problem}; open the link that `scathe play` printed, or give the secret that is in it"
        raise HTTPException(401, message, {"www-authenticate": "Bearer"})


def is_revision(header: str) -> bool:
    return header.isdecimal() and len(header) <= _MAX_REVISION_DIGITS


def stamp_of(request: Request) -> Stamp:
    revision, key = request.headers.get("scathe-revision", ""), request.headers.get("idempotency-key", "")
    if not (is_revision(revision) and key):
        raise ScatheError("a page's change needs Scathe-Revision and Idempotency-Key; a program can use /api/commands")
    return Stamp(int(revision), key)


def page(request: Request, app_state: AppState, template: str, **context: Any) -> Response:
    """A page of the GM's, with whichever dialog its address names."""
    view = dict(request.query_params)
    campaign = app_state.campaign
    context = {"board": campaign.board, "ruleset": campaign.board.ruleset, "destination": {"to": "library"}, **context}
    dialog = dialog_of(app_state, view, context["board"], context["destination"])
    shared = {"app_state": app_state, "campaign": campaign, "view": view, "path": request.url.path, "dialog": dialog}
    # JSON in an address can spell half of a surrogate pair, which UTF-8 cannot hold.
    return HTMLResponse(render(template, **shared, **context).encode(errors="replace"))


def download(name: str, content: str | bytes) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


def change(router: APIRouter, path: str, model: type[_Asked]) -> Callable[[_Handler[_Asked]], _Handler[_Asked]]:
    """Make a handler the route for one kind of change from a page."""

    def register(handler: _Handler[_Asked]) -> _Handler[_Asked]:
        @router.post(path, response_model=None)
        async def route(request: Request, app_state: CurrentState) -> Reply:
            body = await json_of(request)
            if (plan := str(body.get("plan"))) in app_state.renamed_plans and plan not in app_state.campaign.prepared:
                body["plan"] = app_state.renamed_plans[plan]
            asked = model.read(body)
            return app_state.edit(stamp_of(request), lambda: handler(app_state, asked))

        return handler

    return register
