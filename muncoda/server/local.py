"""A workspace's own Neo4j, shared by the commands that use it at the same time."""

from __future__ import annotations

import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock, Timeout

from muncoda.errors import ServerError, StateError
from muncoda.runtime.progress import log
from muncoda.server import jars, launch
from muncoda.server.class_archive import class_options
from muncoda.server.config import HOST, USERNAME
from muncoda.server.home import Home, Run
from muncoda.server.importer import Importer, discard_import
from muncoda.server.releases import DEFAULT_VERSION, release_of

_START_SECONDS = 600  # recovering a large store on a busy machine is slow


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Status:
    running: bool
    pid: int | None
    uri: str | None  # None until Bolt answers
    kept: bool
    users: int
    password_file: Path
    version: str


class LocalServer:
    """The Neo4j in `folder`. It runs from the first `acquire` to the last `release`, or from `start` to `stop`."""

    def __init__(self, folder: Path, version: str = DEFAULT_VERSION) -> None:
        self._home = Home(Path(folder).resolve())
        self._release = release_of(version)
        self._text_bytes = 0
        self._is_to_stay = False
        self._user: FileLock | None = None
        self._starting: Future[Run] | None = None

    def acquire(self, text_bytes: int = 0) -> None:
        """Become a user, and adopt the server or begin to start it, sized for this much new text."""
        self._text_bytes = max(self._text_bytes, text_bytes)
        if self._user is not None:
            return
        with self._guarded():
            self._user = self._home.enter()
        self._starting = Future()
        threading.Thread(target=self._start_early, args=[self._starting], name="neo4j", daemon=True).start()

    def address(self) -> Address:
        """Wait until Bolt answers. A server that has died is started again."""
        self.acquire()
        starting, self._starting = self._starting, None
        if starting is not None:
            starting.result()
        run = self._ready()
        with self._guarded():
            return Address(_uri(run), USERNAME, self._home.password_file.read_text(encoding="utf-8").strip())

    def release(self) -> None:
        """Stop being a user, and stop the server unless it has another or is kept."""
        if self._user is not None and self._home.folder.exists():
            with self._guarded():
                self._leave()
        self._user = None

    def start(self, text_bytes: int = 0) -> Address:
        """Start the server if need be, and keep it up after this process ends."""
        was_user, self._is_to_stay = self._user is not None, True
        self.acquire(text_bytes)
        try:
            address = self.address()
            with self._guarded():
                if run := self._home.last_run():
                    self._home.record(replace(run, kept=True))
            return address
        finally:
            if not was_user:
                self.release()

    def stop(self) -> None:
        """Stop the server: now, or when the commands that are using it have ended."""
        if not self._home.folder.exists():
            return
        with self._guarded():
            if users := self._leave(even_if_kept=True):
                log.warning("Neo4j is in use by %d other command(s), and will stop when they end.", users)
                if run := self._home.last_run():
                    self._home.record(replace(run, kept=False))

    def rebuild(self, fill: Callable[[Address, Address], None]) -> None:
        """Replace the store by a new one, which `fill(old, new)` writes. The accounts stay, and the logs go.

        Both of its servers are private ones, on copies. The real store is not touched until the new one is whole.
        """
        home = self._home
        with self._guarded():
            was_kept = (run := home.live_run()) is not None and run.kept
            if self._leave(even_if_kept=True):
                raise StateError("Another command is using this workspace. Run this one again when it has ended.")
            home.finish_rebuilding()
            old, new = (home.rebuilding / secrets.token_hex(4) for _ in range(2))
            try:
                shutil.copytree(home.data, old / "data")
                shutil.copytree(home.data, new / "data", ignore=shutil.ignore_patterns("neo4j"))  # all but the graph
                with ExitStack() as stack:
                    servers = [LocalServer(folder, self._release.version) for folder in (old, new)]
                    for folder, server in zip((old, new), servers, strict=True):
                        shutil.copy(home.password_file, folder)
                        stack.callback(server.release)
                        server.acquire()
                    fill(*(server.address() for server in servers))
                (new / "data").rename(home.rebuilt)
                shutil.rmtree(home.log.parent, ignore_errors=True)
            finally:
                home.finish_rebuilding()
            if home.rebuilding.exists():
                raise ServerError(f"The old store could not be deleted. Delete the folder {home.rebuilding}.")
        if was_kept:
            self.start()

    def has_store(self) -> bool:
        """Whether it has, once any import that is under way has ended."""
        if not self._home.folder.exists():
            return False
        with self._after_import():
            return self._home.has_store()

    @contextmanager
    def importing(self, text_bytes: int) -> Iterator[Importer | None]:
        """The importer; None if there is a store, or a user who may make one.

        Until the block ends, only its thread gets to the server. If it fails, the store is discarded.
        """
        home = self._home
        with self._after_import():
            with self._guarded():
                is_free = not (home.data.exists() or home.rebuilt.exists() or home.users() or home.live_run())
                if is_free:
                    self._user, self._text_bytes = home.enter(), text_bytes
                    importer = Importer(home, self._release, text_bytes)
            if is_free:
                try:
                    yield importer
                    importer.complete()
                finally:
                    with self._guarded():
                        discard_import(home)
                return
        yield None

    def status(self) -> Status:
        run, users = None, 0
        if self._home.folder.exists():
            with self._guarded():
                run, users = self._home.live_run(), self._home.users()
        return Status(
            running=run is not None,
            pid=run.pid if run else None,
            uri=_uri(run) if run and run.port else None,
            kept=run is not None and run.kept,
            users=users,
            password_file=self._home.password_file,
            version=self._release.version,
        )

    def _leave(self, even_if_kept: bool = False) -> int:
        if self._user is not None:
            self._user.release()
            self._user = None
        run, users = self._home.last_run(), self._home.users()
        if run and not users and (even_if_kept or not run.kept):
            self._home.end(run)
        return users

    def _start_early(self, starting: Future[Run]) -> None:
        try:
            starting.set_result(self._ready())
        except Exception as error:
            starting.set_exception(error)

    def _ready(self) -> Run:
        """The run that answers. A start that failed for a reason that can be mended is tried again."""
        with self._after_import():
            pass
        for _ in range(3):
            run = self._adopt() or self._launch()
            if ready := self._wait(run):
                return ready
            with self._guarded():
                self._check_wanted()
                if (last := self._home.last_run()) and last.token != run.token:
                    continue  # another command is already trying again
                self._home.end(run)
                passing, message = launch.was_unlucky(self._home), launch.failure(self._home)
            if not passing and not jars.mend(self._release.version):
                raise ServerError(message)
        raise ServerError(launch.failure(self._home))

    def _adopt(self) -> Run | None:
        with self._guarded():
            run = self._home.live_run()
            if run and not self._home.is_at(run.folder):  # moved while it ran
                self._home.end(run)
                return None
            if run and not self._home.process(run.watcher, run.token):
                return self._home.record(replace(run, watcher=launch.launch_watcher(self._home, run.token)))
            return run

    def _launch(self) -> Run:
        classes = class_options(self._release, jars.fetch(version=self._release.version))
        with self._guarded():
            self._check_wanted()
            if run := self._home.live_run():
                return run
            last = self._home.last_run()
            if last:
                self._home.end(last)
            port = launch.free_port(last)
            return launch.launch(self._home, self._release, classes, port, self._text_bytes, self._is_to_stay)

    def _wait(self, run: Run) -> Run | None:
        deadline = time.monotonic() + _START_SECONDS
        while run.port is None and time.monotonic() < deadline:
            time.sleep(0.02)
            with self._guarded():
                live = self._home.live_run()
                if live is None or live.token != run.token:
                    return None
                if port := launch.bolt_port(self._home):
                    if launch.store_error(self._home):
                        return None
                    self._home.unfinished.unlink(missing_ok=True)
                    run = self._home.record(replace(live, port=port))
        return run if run.port else None

    @contextmanager
    def _after_import(self) -> Iterator[None]:
        """Wait for another command's import, and clear away one that was cut short."""
        home, lock = self._home, self._home.import_lock
        with self._guarded():
            is_ours = lock.is_locked
        try:
            lock.acquire(timeout=2)
        except Timeout:
            log.warning("Waiting for another command that is writing to this graph.")
            lock.acquire()
        try:
            if not is_ours and (home.importing.exists() or home.incomplete.exists()):
                with self._guarded():
                    discard_import(home)
            yield
        finally:
            lock.release()

    def _check_wanted(self) -> None:
        if self._user is None:
            raise ServerError("Neo4j was released before it had started.")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._home.guard():
                yield
        except OSError as error:
            raise ServerError(
                f"Cannot run Neo4j in {self._home.folder}: {error}. "
                "Make sure that its disk has room and that you can write there, or choose another `folder=`."
            ) from error


def _uri(run: Run) -> str:
    return f"bolt://{HOST}:{run.port}"
