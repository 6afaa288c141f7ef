"""Commands and servers that die, and disks that fill."""

import os
import random
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import count

import psutil
import pytest
from click.testing import CliRunner

from muncoda import Workspace
from muncoda.cli import main
from muncoda.cypher import writes
from muncoda.cypher.connection import Connection
from muncoda.cypher.write_lock import writing
from muncoda.errors import MuncodaError, ServerError, StateError
from muncoda.server import LocalServer
from tests.samples import TEXTS, write_folder
from tests.study.graphs import Cut, cut_after, dump, edit, empty, one

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
FEW = {name: text[:400] for name, text in TEXTS.items() if name[-1] in "12"}
MORE = {name: text[:400] for name, text in TEXTS.items() if name[-1] == "3"}
NOTE = "MATCH (d:Document {name: 'coast1'})<-[:IN]-()<-[:FROM]-(s {position: 0}) SET d.note = 1, s.note = 1"

# Sends itself a signal shortly after its n-th write has begun, so that the moment is seeded and within the work.
DYING = """
import itertools, os, signal, sys, threading
from muncoda.cli import main
from muncoda.cypher.connection import Connection
number, sign, delay = int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])
write, writes = Connection.write, itertools.count(1)
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits it as ignored
def dying(*arguments):
    if next(writes) == number:
        threading.Timer(delay, os.kill, [os.getpid(), sign]).start()
        write(*arguments)
        threading.Event().wait(1)
    else:
        write(*arguments)
Connection.write = dying
main(sys.argv[4:])
"""


@pytest.fixture
def commands(tmp_path):
    few, more = write_folder(tmp_path / "few plans", FEW), write_folder(tmp_path / "more", MORE)
    return {
        "load": ["load", str(few), str(more), "--stemmer", "none"],
        "add": ["add", str(more)],
        "remove": ["remove", "land1"],
        "analyze": ["analyze", "--clusters", "4"],
    }


@pytest.fixture
def environment(server, workspace):
    address = server.address()
    return {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password, "MUNCODA_WORKSPACE": str(workspace.folder)}


def prepare(workspace, tmp_path):
    empty(workspace)
    workspace.load(tmp_path / "few plans")
    workspace.analyze()
    edit(workspace, NOTE)
    return dump(workspace)


def succeed(arguments, environment):
    result = CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)
    assert result.exit_code == 0, result.output


def recover(workspace, arguments, environment, before, after):
    """The graph is as it was, or as it should be, or it says what to run; and running that finishes the work."""
    try:
        workspace.query("MATCH (d:Document) RETURN count(d)")
    except StateError as error:
        arguments = shlex.split(re.search(r"`muncoda (.*?)`", str(error))[1])
    else:
        assert dump(workspace) in (before, after)
    succeed(arguments, environment)
    assert dump(workspace) == after


@pytest.mark.slow
@pytest.mark.parametrize("name", ["load", "add", "remove", "analyze"])
def test_a_command_cut_off_at_any_write_is_finished_by_the_next(workspace, commands, environment, name, tmp_path):
    prepare(workspace, tmp_path)
    succeed(commands[name], environment)
    after, rng, last = dump(workspace), random.Random(name), 0
    assert one(workspace, "RETURN COUNT { ({note: 1}) }") == 2
    while True:
        before, last = prepare(workspace, tmp_path), last + rng.randint(1, 4 if last > 1 else 1)
        with suppress(Cut), cut_after(last):
            succeed(commands[name], environment)
            break
        recover(workspace, commands[name], environment, before, after)
    assert last > 2


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("name", "sign"), [("load", "KILL"), ("add", "KILL"), ("remove", "KILL"), ("analyze", "KILL"), ("add", "INT")]
)
def test_a_killed_or_interrupted_command(workspace, commands, environment, name, sign, tmp_path):
    prepare(workspace, tmp_path)
    succeed(commands[name], environment)
    after, before, rng = dump(workspace), prepare(workspace, tmp_path), random.Random(name + sign)
    moment = [rng.randint(1, 2 if name == "analyze" else 12), int(getattr(signal, f"SIG{sign}")), rng.random() / 100]
    command = [sys.executable, "-c", DYING, *map(str, moment), *commands[name]]
    ended = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert ended.returncode == (130 if sign == "INT" else -signal.SIGKILL) and "Traceback" not in ended.stderr
    recover(workspace, commands[name], environment, before, after)


@pytest.mark.parametrize("stage", ["before", "inside"])
def test_no_write_commits_after_its_command_has_failed(workspace, monkeypatch, stage):
    """The texts' thread is held up, `before` it asks to write or `inside` the write, while the main thread fails."""
    workspace.load(FEW)
    store_texts, write, is_held = writes.store_texts, Connection.write, threading.Event()

    def hold():
        is_held.set()
        time.sleep(0.5)

    def slow_texts(*arguments):
        hold()
        store_texts(*arguments)

    def slow_write(connection, *statements):
        if any("files" in parameters for _, parameters in statements):
            hold()
        write(connection, *statements)

    def fail(*_):
        assert is_held.wait(60)
        raise Cut

    if stage == "before":
        monkeypatch.setattr(writes, "store_texts", slow_texts)
    else:
        monkeypatch.setattr(Connection, "write", slow_write)
    monkeypatch.setattr(writes, "create", fail)
    threads = set(threading.enumerate())
    with pytest.raises(Cut):
        workspace.add(MORE)
    assert set(threading.enumerate()) <= threads
    left = dump(workspace)
    time.sleep(0.7)
    assert dump(workspace) == left


def test_the_lock_is_held_until_a_write_under_way_has_ended(workspace, monkeypatch):
    connection, write, has_begun = workspace._connection(), Connection.write, threading.Event()

    def slow_write(*arguments):
        has_begun.set()
        time.sleep(0.5)
        write(*arguments)

    with writing(connection) as writer:
        monkeypatch.setattr(Connection, "write", slow_write)
        threading.Thread(target=writer.write, args=[("CREATE (:Note)", {})]).start()
        assert has_begun.wait(60)
    assert one(workspace, "RETURN COUNT { (:Note) }") == 1
    with pytest.raises(ServerError, match="right to write"):
        writer.write(("CREATE (:Note)", {}))


def test_files_that_never_arrived_are_not_forgotten(workspace, monkeypatch):
    workspace.load(FEW)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("muncoda.cypher.writes.store_texts", lambda *_: 1 / 0)
        workspace.add(MORE)
    with pytest.raises(StateError, match="yet to store coast3, energy3, land3"):
        workspace.load()
    assert len(workspace.load(replace=True).names) == len(FEW)


def java_in(folder):
    found = psutil.process_iter(["name", "cmdline", "status"])
    return [p for p in found if "java" in p.info["name"] and str(folder) in " ".join(p.info["cmdline"] or [])]


@pytest.mark.slow
def test_a_server_killed_midway_loses_nothing(tmp_path, monkeypatch):
    folder, write = tmp_path / "étude 1", Connection.write
    with Workspace(folder) as workspace:
        workspace.load(FEW)
        edit(workspace, NOTE)
        steps = [
            lambda: workspace.add(MORE),
            workspace.analyze,
            lambda: workspace.remove("land1"),
            lambda: workspace.load(window=3),
        ]
        rng = random.Random(7)
        for step in steps:
            numbers, last = count(1), rng.randint(2, 5)

            def killing(*arguments, numbers=numbers, last=last):
                if next(numbers) == last:
                    psutil.Process(LocalServer(folder / "neo4j").status().pid).kill()
                write(*arguments)

            with (
                monkeypatch.context() as patch,
                pytest.raises(ServerError, match="the command again"),
            ):
                patch.setattr(Connection, "write", killing)
                step()
            with pytest.raises(StateError, match=r"`muncoda (load|analyze)"):
                workspace.query("RETURN 1")
            step()
        assert one(workspace, "RETURN COUNT { ({note: 1}) }") == 2
        edit(workspace, "MATCH (n {note: 1}) REMOVE n.note")
        recovered = dump(workspace)
        empty(workspace)
        workspace.load({name: text for name, text in (FEW | MORE).items() if name != "land1"}, window=3)
        assert dump(workspace) == recovered
    assert not java_in(folder)


@pytest.mark.slow
def test_two_commands_on_one_workspace_take_turns(tmp_path, commands):
    start = [sys.executable, "-m", "muncoda"]
    where = ["--workspace", str(tmp_path / "study")]
    running = [subprocess.Popen([*start, "add", str(tmp_path / name), *where]) for name in ("few plans", "more")]
    assert [process.wait() for process in running] == [0, 0]
    assert not java_in(tmp_path)
    (tmp_path / "study").rename(tmp_path / "moved")
    with Workspace(tmp_path / "moved") as workspace:
        assert workspace.documents()["name"].tolist() == sorted(FEW | MORE)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if (
        sys.platform != "linux"
        or subprocess.run(["mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", disk], capture_output=True).returncode
    ):
        pytest.skip("filling a disk needs the right to mount a small one")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.slow
def test_a_full_disk_loses_nothing(small_disk):
    folder, ballast = small_disk / "study", small_disk / "ballast"
    with Workspace(folder) as workspace:
        workspace.load(FEW)
        edit(workspace, NOTE)
        ballast.write_bytes(bytes(psutil.disk_usage(str(small_disk)).free - 100_000))
        with pytest.raises(MuncodaError, match="disk"):
            workspace.add({f"long {name}": text for name, text in TEXTS.items()})
    with pytest.raises(MuncodaError, match=r"disk|half written"), Workspace(folder) as workspace:
        workspace.documents()
    ballast.unlink()
    with Workspace(folder) as workspace:
        assert len(workspace.add({f"long {name}": text for name, text in TEXTS.items()}).names) == len(FEW) + len(TEXTS)
        assert one(workspace, "RETURN COUNT { ({note: 1}) }") == 2
    deadline = time.monotonic() + 30
    while java_in(folder) and time.monotonic() < deadline:
        time.sleep(0.2)
    assert not java_in(folder)
