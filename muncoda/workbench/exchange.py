"""From an HTTP request to a plain function's arguments, and from its result or error to the response."""

from __future__ import annotations

import json
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from muncoda import errors
from muncoda.report.page.assembly import as_json
from muncoda.workbench.bench import Bench
from muncoda.workbench.downloads import Download
from muncoda.workbench.edition import Edition
from muncoda.workbench.notices import failure, for_a_form
from muncoda.workspace import Workspace

BODY_BYTES = 5_000_000  # of any request but an upload
_STATUS = {
    errors.NotFoundError: 404,
    errors.StateError: 409,
    errors.ConflictError: 409,
    errors.LimitError: 413,
    errors.ServerError: 503,
}


@dataclass
class Asked:
    """A request that has arrived whole."""

    bench: Bench
    request: Request
    body: bytes

    @cached_property
    def edition(self) -> Edition:
        return self.bench.edition(self.request.headers.get("Muncoda-Edition"))

    @cached_property
    def values(self) -> dict[str, list[str]]:
        """The address's values, without the token."""
        query = self.request.query_params
        return {name: query.getlist(name) for name in query if name != "token"}

    @cached_property
    def json(self) -> dict[str, Any]:
        try:
            sent = json.loads(self.body or "{}")
        except (ValueError, RecursionError):
            sent = None
        if not isinstance(sent, dict):
            raise errors.SettingsError("The request's body must be a JSON object.")
        return sent

    @contextmanager
    def changing(self) -> Iterator[Workspace]:
        """For a quick change, such as a verdict. No other request reads the network meanwhile."""
        self.bench.jobs.check_idle()
        with self.bench.lock:
            yield self.bench.workspace

    def text(self, name: str) -> str:
        """From the path or the address; empty if it is not there."""
        return str(self.request.path_params.get(name) or self.request.query_params.get(name, ""))

    def number(self, name: str) -> int:
        try:
            return int(self.text(name))
        except ValueError:
            raise errors.SettingsError(f"`{name}=` must be a whole number.") from None

    def sent(self, name: str, kind: type, default: Any = None) -> Any:
        """From the body. Without a default it must be there."""
        value = self.json.get(name, default)
        if not isinstance(value, kind) or (isinstance(value, list) and not all(isinstance(own, str) for own in value)):
            raise errors.SettingsError(f"The request needs `{name}=`, as a {kind.__name__}.")
        return value


def route(method: str, path: str, handle: Callable[[Asked], Any], most_bytes: int = BODY_BYTES) -> Route:
    """The function runs on a thread. It returns plain data, its JSON, or a `Download`."""

    async def endpoint(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise errors.LimitError(f"This is over {most_bytes // 10**6} MB, which is too large to send.")
        asked = Asked(request.app.state.bench, request, bytes(body))
        try:
            return await run_in_threadpool(lambda: _response(handle(asked)))
        except CancelledError:  # by Ctrl-C, which needs no traceback
            return JSONResponse({"error": "The workbench has been closed."}, 503)

    return Route(path, endpoint, methods=[method])


def _response(result: Any) -> Response:
    if isinstance(result, Download):
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(result.name, safe='')}"}
        return Response(result.data, headers=headers, media_type="application/octet-stream")
    return Response(result if isinstance(result, bytes) else as_json(result), media_type="application/json")


def refusal(_request: Request, error: Exception) -> Response:
    """An error as the page shows it."""
    if not isinstance(error, errors.MuncodaError):
        return JSONResponse({"error": failure(error)["text"]}, 500)
    status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
    return JSONResponse({"error": for_a_form(str(error))}, status)
