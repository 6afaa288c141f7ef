"""A server's folder: its store, and the files through which commands share the server.

Users are file locks, which the system drops when a command dies and which a copy of the folder does not hold.
"""

from __future__ import annotations

import json
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

_STOP_SECONDS = 60


@dataclass(frozen=True)
class Run:
    """One start of the server."""

    token: str  # in the arguments of the server and of its watcher, because process ids are reused
    folder: str  # where the folder was at the start
    pid: int
    watcher: int
    port: int | None = None  # known once Bolt answers
    kept: bool = False


class Home:
    """Whoever changes the record, the users or the processes holds `guard()`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data = folder / "data"
        self.log = folder / "logs" / "console.log"
        self.password_file = folder / "password"
        self.unfinished = folder / "data" / "unfinished"  # there until the first start has made the store
        self.rebuilding = folder / "rebuilding"  # scratch copies of the store
        self.rebuilt = folder / "data.rebuilt"  # a whole store that is to take the place of `data`
        self.importing = folder / "importing"  # the importer's input, and the store that it makes
        self.incomplete = folder / "data" / "incomplete"  # in an imported store, until its first load has ended
        self.import_lock = FileLock(folder / "run" / "import.lock")  # held by one thread for all of that load
        self._record = folder / "run" / "server.json"

    def has_store(self) -> bool:
        is_whole = not self.unfinished.exists() and not self.incomplete.exists()
        return self.rebuilt.exists() or ((self.data / "databases").exists() and is_whole)

    def finish_rebuilding(self) -> None:
        """Put a rebuilt store in its place, and delete the old one and all copies. A kill at any point is harmless."""
        if self.rebuilt.exists():
            if self.data.exists():
                self.rebuilding.mkdir(exist_ok=True)
                self.data.rename(self.rebuilding / secrets.token_hex(8))
            self.rebuilt.rename(self.data)
        shutil.rmtree(self.rebuilding, ignore_errors=True)

    def guard(self) -> FileLock:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.folder / "run" / "guard.lock")

    def enter(self) -> FileLock:
        """Count as a user for as long as the returned lock is held."""
        lock = FileLock(self.folder / "run" / f"{secrets.token_hex(8)}.user", thread_local=False)
        lock.acquire()
        return lock

    def users(self) -> int:
        """The number of live users. The files of the others are removed."""
        count = 0
        for file in (self.folder / "run").glob("*.user"):
            try:
                with FileLock(file, blocking=False):
                    pass
                file.unlink(missing_ok=True)
            except Timeout:
                count += 1
        return count

    def record(self, run: Run) -> Run:
        write_privately(self._record, json.dumps(asdict(run)))
        return run

    def last_run(self) -> Run | None:
        with suppress(FileNotFoundError, ValueError, TypeError):
            return Run(**json.loads(self._record.read_bytes()))
        return None

    def live_run(self) -> Run | None:
        run = self.last_run()
        return run if run and self.process(run.pid, run.token) else None

    def process(self, pid: int, token: str) -> psutil.Process | None:
        """That process, if it is alive, carries the token and works in this very folder rather than in a copy."""
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if marker(token) in process.cmdline() and self.is_at(process.cwd()):
                return process
        return None

    def is_at(self, path: Path | str) -> bool:
        with suppress(OSError):
            return self.folder.samefile(path)
        return False

    def end(self, run: Run) -> None:
        """Stop a run's server and its watcher."""
        if server := self.process(run.pid, run.token):
            # A clean stop waits for start-up to finish, and writes to the paths that the server started with.
            end_process(server, gently=run.port is not None and self.is_at(run.folder))
        if watcher := self.process(run.watcher, run.token):
            end_process(watcher, gently=False)


def marker(token: str) -> str:
    return f"-Dmuncoda.run={token}"


def end_process(process: psutil.Process, gently: bool) -> None:
    """Return when the process is gone. A hard stop, the only kind on Windows, is recovered from the transaction log."""
    with suppress(psutil.NoSuchProcess):
        for signal in (process.terminate, process.kill) if gently else (process.kill,):
            signal()
            deadline = time.monotonic() + _STOP_SECONDS
            while time.monotonic() < deadline:
                # psutil's own wait() never returns for a zombie whose parent does not collect it.
                if not process.is_running() or process.status() == psutil.STATUS_ZOMBIE:
                    return
                time.sleep(0.01)


def write_privately(file: Path, text: str) -> None:
    """Replace a file, whole or not at all, by one that only its owner can read."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    partial.write_text(text, encoding="utf-8")
    partial.replace(file)
