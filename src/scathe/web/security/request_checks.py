"""Checks the host, origin and size of each request, and adds security headers to each response."""

from collections.abc import Collection
from typing import Any

from fastapi import HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scathe.errors import ScatheError, located
from scathe.files import parse_json

MAX_JSON_BYTES = 2**20

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}


class RequestChecks:
    """Refuses requests from other sites' pages, whether they are cross-origin or use DNS rebinding."""

    def __init__(self, app: ASGIApp, host_names: Collection[str]) -> None:
        self.app = app
        self.host_names = host_names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("cache-control", "no-cache" if "etag" in headers else "no-store")
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self._objection(Headers(scope=scope)) if scope["type"] == "http" else None
        answer = JSONResponse({"error": objection}, 403) if objection else self.app
        await answer(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if host.partition(":")[0] not in self.host_names:
            return "this table does not answer to that name; use the address that `scathe play` printed"
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "this table takes no requests from other sites' pages"
        return None


async def body_of(request: Request, max_bytes: int) -> bytes:
    """Reads the request's body. If its Content-Length is already over the limit, it is refused without reading."""
    too_large = HTTPException(413, f"that is larger than the limit of {max_bytes // 2**20} MB; check it, or split it")
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > max_bytes:
            raise too_large
    return bytes(body)


async def json_of(request: Request) -> dict[str, Any]:
    with located("the request"):
        table = parse_json(await body_of(request, MAX_JSON_BYTES))
        if not isinstance(table, dict):
            raise ScatheError('is not a JSON object; send one like {"do": "next"}')
    return table
