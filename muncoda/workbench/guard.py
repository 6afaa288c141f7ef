"""Who may ask: the holder of the token, from the workbench's own page or from outside any browser."""

from __future__ import annotations

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_DATA_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox"
_PAGE_POLICY = "frame-ancestors 'none'"  # the page's own <meta> has the rest, and cannot hold this
_NO_TOKEN = "This needs the workbench's token. Open the address that `muncoda open` printed."


class Guard:
    """The page at / holds no data, and is all that is served without the token.

    The token is never a cookie, since a browser would send that to every other server on this machine too.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_page = scope["path"] == "/"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _PAGE_POLICY if is_page else _DATA_POLICY
                MutableHeaders(scope=message).update({**_HEADERS, "Content-Security-Policy": policy})
            await send(message)

        answer = self._refusal(HTTPConnection(scope), is_page) or self._app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection, is_page: bool) -> JSONResponse | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if host not in self._hosts:  # another site's name that was pointed at this machine
            return JSONResponse({"error": f"The workbench answers only at {HOST}."}, 403)
        given = headers.get("authorization", "").removeprefix("Bearer ") or request.query_params.get("token", "")
        has_token = secrets.compare_digest(given.encode(), self._token)
        has_own_origin = headers.get("origin", f"http://{host}") == f"http://{host}"
        is_from_here = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        # A link from elsewhere may open the page, if it holds the token.
        if not has_own_origin or not (is_from_here or (is_page and has_token)):
            return JSONResponse({"error": "Another site's page cannot use the workbench."}, 403)
        if not (has_token or is_page):
            return JSONResponse({"error": _NO_TOKEN}, 401, {"WWW-Authenticate": "Bearer"})
        return None
