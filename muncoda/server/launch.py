"""Starts the server and its watcher, and reads from the server's log how the start went."""

from __future__ import annotations

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from muncoda.server import java
from muncoda.server.config import HOST, configure, set_password
from muncoda.server.home import Home, Run, marker
from muncoda.server.releases import Release

_ERROR = "ERROR|Error|Exception"


def launch(home: Home, release: Release, classes: list[str], port: int, text_bytes: int, is_kept: bool) -> Run:
    """Start Java, without waiting for it. `classes` are the options of `class_options`."""
    token = secrets.token_hex(8)
    folder = java.home_folder(home)
    _prepare_store(home)
    options = [marker(token), *configure(home, release, port, text_bytes, is_kept), *classes]
    command = [*java.command(options), release.main_class]
    watcher = launch_watcher(home, token)  # first, so that no moment of a command's death leaves Java unwatched
    shutil.rmtree(home.log.parent, ignore_errors=True)
    home.log.parent.mkdir(exist_ok=True)
    with home.log.open("wb") as log:
        arguments = [f"--home-dir={folder}", f"--config-dir={folder / 'conf'}", "--console-mode"]
        pid = _detached([*command, *arguments], folder, java.environment(), log.fileno())
    return home.record(Run(token, str(home.folder), pid, watcher))


def launch_watcher(home: Home, token: str) -> int:
    # -P keeps the workspace, which may come from someone else, off the module path.
    command = [sys.executable, "-P", "-m", "muncoda.server.watcher", marker(token), token]
    path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    return _detached(command, home.folder, {**os.environ, "PYTHONPATH": path}, subprocess.DEVNULL)


def free_port(last: Run | None) -> int:
    """The last run's port while it is free, so that connections saved in other tools keep working; or any other."""
    if last and last.port:
        with suppress(OSError), socket.create_server((HOST, last.port)):
            return last.port
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def bolt_port(home: Home) -> int | None:
    """The port, once the server says that it has started. Trying a port instead might reach another program."""
    started = re.search(r"Bolt enabled on \S+:(\d+)\..* Started\.", _read(home.log), re.DOTALL)
    return int(started[1]) if started else None


def store_error(home: Home) -> str:
    """What the server logged if it could not open the graph. It says "Started" all the same."""
    return "".join(_read(home.log.with_name("debug.log")).partition("Failed to start DatabaseId")[1:])


def was_unlucky(home: Home) -> bool:
    """Whether the port was taken between choosing and binding it, or Java was killed, which leaves no error."""
    log = _log(home)
    return "BindException" in log or not re.search(_ERROR, log)


def failure(home: Home) -> str:
    """Why the server did not start, and what to do."""
    log = _log(home)
    if "No space left" in log or shutil.disk_usage(home.folder).free < 20 * 2**20:
        return f"Neo4j cannot start: the disk that holds {home.folder} is full. Free some space and run this again."
    causes = re.findall(r"^Caused by: (.+)", log, re.MULTILINE) or re.findall(f".*(?:{_ERROR}).*", log)[:1]
    cause = causes[-1].strip()[:300].rstrip(".") if causes else "it was killed or hung, perhaps for lack of memory"
    return (
        f"Neo4j did not start: {cause}. Its logs are in {home.log.parent}. "
        "Use `uri=` for a server of your own; `muncoda run --no-graph` gives the same report without one."
    )


def _log(home: Home) -> str:
    return _read(home.log) + store_error(home)


def _read(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""


def _prepare_store(home: Home) -> None:
    home.finish_rebuilding()
    if (last := home.last_run()) and last.port:
        home.unfinished.unlink(missing_ok=True)  # a store that has answered is never discarded
    if home.unfinished.exists():  # a first start was killed, perhaps halfway through making the store
        for part in ("databases", "transactions"):
            shutil.rmtree(home.data / part, ignore_errors=True)
    if not (home.data / "databases").exists():
        home.data.mkdir(exist_ok=True)
        home.unfinished.touch()
    if not home.password_file.exists() or not (home.data / "databases" / "system").exists():
        for part in ("databases", "transactions"):  # the system database holds the accounts, and none of the graph
            shutil.rmtree(home.data / part / "system", ignore_errors=True)
        set_password(home)
    home.password_file.chmod(0o600)  # copying a workspace can widen it


def _detached(command: list[str], folder: Path, environment: dict[str, str], output: int) -> int:
    """Start a process out of reach of the terminal's Ctrl-C, since other commands may come to use it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
        creationflags=flags,
    )
    threading.Thread(target=process.wait, daemon=True).start()
    return process.pid
