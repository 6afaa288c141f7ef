"""Serving the workbench on this machine until Ctrl-C."""

from __future__ import annotations

import html
import os
import secrets
import signal
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from pathlib import Path

import uvicorn

from muncoda.errors import ServerError
from muncoda.workbench import console
from muncoda.workbench.bench import READY, Bench
from muncoda.workbench.guard import HOST, Guard
from muncoda.workbench.routes import application
from muncoda.workspace import Workspace, database_of

_ENDING_SECONDS = 2


class Server:
    """It listens from the start. It answers inside `running`, and does jobs inside `work`."""

    def __init__(self, workspace: Workspace, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise ServerError(f"The workbench cannot use the port {port}: {cause}. Give another `port=`.") from error
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(32)
        self.address = f"http://{HOST}:{port}/?token={token}"
        self.bench = Bench(workspace)
        config = uvicorn.Config(
            Guard(application(self.bench), token, port),
            access_log=False,  # an address may hold the token
            log_config=None,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            h11_max_incomplete_event_size=2**18,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=copy_context().run, args=[self._serve], name="workbench", daemon=True)

    @contextmanager
    def running(self) -> Iterator[None]:
        self._thread.start()
        try:
            yield
        finally:
            self._uvicorn.should_exit = self._uvicorn.force_exit = True
            self._thread.join(_ENDING_SECONDS)
            self._socket.close()
            if not self.bench.jobs.is_busy:  # a load that was cut short needs its files to be finished
                self.bench.uploads.discard()

    def work(self) -> None:
        self.bench.jobs.run(self._thread.is_alive)

    def _serve(self) -> None:
        self._uvicorn.run([self._socket])


def serve(workspace: Workspace, port: int, browser: bool, announce: Callable[[str], None]) -> None:
    """Until Ctrl-C, or until the terminal is closed or the process is told to end."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    server = Server(workspace, port)
    with server.running(), ExitStack() as stack:
        announce(server.address)
        if browser:
            page = stack.enter_context(_forwarding_page(workspace.folder, server.address))
            threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        if not (database := database_of(workspace)).is_new:
            database.start()  # for the first verdict or query
        if server.bench.status()["state"] == READY:  # this reads the network
            console.warm(workspace, server.bench.read().multiplex)
        server.work()


@contextmanager
def _forwarding_page(near: Path, address: str) -> Iterator[Path]:
    """A private file that leads on to the address. Other users can see a browser's arguments, and so a token in them.

    It lies beside the workspace if it can, since a browser in a sandbox may be kept out of the temporary folder.
    """
    beside = next((folder for folder in (near, near.parent) if os.access(folder, os.W_OK)), None)
    with tempfile.TemporaryDirectory(prefix=".muncoda-open-", dir=beside) as folder:
        page, link = Path(folder, "open.html"), html.escape(address)
        forward = f'<meta http-equiv="refresh" content="0;url={link}">'
        page.write_text(
            f'<!doctype html><title>MUNCoDA</title>{forward}<a href="{link}">Open the workbench</a>', "utf-8"
        )
        yield page
