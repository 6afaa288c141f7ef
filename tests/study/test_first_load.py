"""A first load through the offline importer."""

import datetime
import os
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pandas as pd
import pytest

from muncoda import Workspace
from muncoda.cypher.bloom import SEARCH_INDEX
from muncoda.cypher.import_files import ImportFiles, NotImportable
from muncoda.cypher.schema import WORD
from muncoda.server import LocalServer, importer
from muncoda.study import database, first_load, updating
from tests.cypher import awkward
from tests.samples import TEXTS, write_folder
from tests.study.graphs import TINY, dump, edit, names, one

SCHEMA = (
    "SHOW INDEXES YIELD name, type, entityType, labelsOrTypes, properties, owningConstraint, state"
    " RETURN CASE type WHEN 'LOOKUP' THEN '' ELSE name END, type, entityType, labelsOrTypes, properties,"
    " owningConstraint, state",
    "SHOW CONSTRAINTS YIELD name, type, labelsOrTypes, properties",
)
SENTENCES = [
    'She said "reefs, harbours" and \\"left\\',
    "  Reefs; harbours\tand\x1f storms  ",
    "Storms flood\x07 the harbour\x00",
    "",
    "\ufeffΎφαλοι 😀 \u2028 \x85 shelter the harbour",
    "Storms damage reefs " * 200,
]
VALUES = {
    "empty": "",
    "share": 0.1,
    "whole": 2.0,
    "rich": True,
    "a:long,b": 2**62,
    "at": datetime.datetime(2020, 1, 2, 3),
}

# Kills itself at a step of the first load.
DYING = """
import os, signal, sys, threading
from muncoda import Workspace
from muncoda.server import java
from muncoda.study import first_load, updating
def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)
def run(*arguments):
    threading.Timer(0.5, die).start()
    real(*arguments)
first_load.LEAST_TEXT_BYTES, real = 0, java.run
if sys.argv[3] == "importer":
    java.run = run
else:
    updating.writing = die
Workspace(sys.argv[1]).load(sys.argv[2])
"""


@pytest.fixture
def own(server, monkeypatch, tmp_path):
    """A workspace with a server of its own, of the release under test, that imports whatever the size."""
    monkeypatch.setattr(database, "LocalServer", partial(LocalServer, version=server.status().version))
    monkeypatch.setattr(first_load, "LEAST_TEXT_BYTES", 0)
    with Workspace(tmp_path / "étude, 1") as workspace:
        yield workspace


def refuse(*_):
    raise AssertionError("The graph was written the other way.")


def schema(workspace):
    read = workspace._connection().read
    read("CALL db.awaitIndexes()")
    found = [repr(list(row)) for query in SCHEMA for row in read(query)]
    # A Bloom export in another test may have left its index on the shared server.
    return sorted(row for row in found if ("muncoda_" in row or "LOOKUP" in row) and SEARCH_INDEX not in row)


def awkward_corpus():
    corpus = awkward.corpus()
    first, second = sorted(corpus.files, key=lambda file: -len(file.sentences))[:2]
    assert len(first.sentences) > len(SENTENCES)
    first.sentences.text[: len(SENTENCES)] = SENTENCES
    first.sentences.page[:2], first.sentences.page_label[:3] = [1, 2], ["", 'i"v', " \r\n"]
    first.warnings[:], second.warnings[:] = ["one\x1ftwo", ""], [" a, b; ", '"c"']
    first.title, second.title = "Two\nlines", " , "
    first.metadata |= VALUES
    second.metadata |= {"share": "none", "whole": 2}
    return corpus


def test_the_importer_gives_the_graph_that_bolt_gives(own, workspace, monkeypatch):
    monkeypatch.setattr(updating, "write_results", lambda *_: None)
    workspace.run(awkward_corpus(), edge_betweenness=True)
    run, modes = importer.Importer.run, set()

    def watched(self, options):
        modes.update(stat.S_IMODE(path.stat().st_mode) for path in (self.folder, *self.folder.iterdir()))
        run(self, options)

    monkeypatch.setattr(importer.Importer, "run", watched)
    with monkeypatch.context() as patch:
        patch.setattr(updating, "save_layers", refuse)
        own.run(awkward_corpus(), edge_betweenness=True)
    assert dump(own) == dump(workspace)
    assert schema(own) == schema(workspace)
    assert all(log.stat().st_size < 2**24 for log in own.folder.rglob("neostore.transaction.db.*"))
    assert modes == {0o700, 0o600} or os.name != "posix"
    assert not (own.folder / "neo4j" / "importing").exists()

    monkeypatch.setattr(importer.Importer, "run", refuse)
    for each in (own, workspace):
        edit(each, "MATCH (d:Document {name: '001'}) SET d.note = 1")
        each.add(TINY)
    assert dump(own) == dump(workspace)


def test_what_a_file_cannot_hold_is_left_for_bolt(tmp_path):
    files = ImportFiles(tmp_path)
    rows = {
        "key": ["a", "b", "c"],
        "spellings": [["a"], [], ["c", ""]],
        "count": pd.Series([1, 1.5, None], dtype=object),
    }
    files.add(WORD, pd.DataFrame(rows).assign(degree=[float("nan"), float("inf"), -0.0]))
    [(_, left)] = files.remainder()
    assert dict(left["rows"]) == {1: {"spellings": [], "count": 1.5}, 2: {"spellings": ["c", ""]}}
    lines = next(tmp_path.iterdir()).read_text(encoding="utf-8").splitlines()
    assert lines[1:] == ['0,"a","a",1,', '1,"b",,,Infinity', '2,"c",,,-0.0']
    with pytest.raises(NotImportable):
        files.add(WORD, pd.DataFrame({"key": ["two\nlines"]}))


@pytest.mark.slow
def test_a_failed_importer_leaves_the_work_to_bolt(own, workspace, monkeypatch):
    monkeypatch.setattr(importer, "_COMMAND", (*importer._COMMAND, "--no-such-option"))
    for each in (own, workspace):
        each.load(TINY)
    assert dump(own) == dump(workspace)
    assert not (own.folder / "neo4j" / "importing").exists()

    edit(own, "MATCH (n) DETACH DELETE n")
    edit(own, "CREATE (:Note)")
    own.close()
    with own._database.importing(0) as none:  # over a store, even one without a corpus
        assert none is None
    assert one(own, "RETURN COUNT { (:Note) }") == 1


@pytest.mark.slow
def test_another_command_waits_for_the_import(own, monkeypatch):
    finish, waiting = first_load.finish, []
    with Workspace(own.folder) as other, ThreadPoolExecutor() as pool:

        def with_company(*arguments):
            waiting.append(pool.submit(other.add, {"d": "Reefs shelter fishers. Storms flood crops."}))
            with pytest.raises(TimeoutError):
                waiting[0].result(1)
            finish(*arguments)

        monkeypatch.setattr(first_load, "finish", with_company)
        own.load(TINY)
        assert names(waiting[0].result()) == ["a", "b", "c", "d"]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_a_killed_import_is_done_anew(workspace, tmp_path, monkeypatch):
    plans, folder = write_folder(tmp_path / "plans", TEXTS), tmp_path / "own"
    for step, left in (("importer", "importing"), ("finish", "data/incomplete")):
        ended = subprocess.run([sys.executable, "-c", DYING, folder, plans, step], check=False)
        assert ended.returncode == -signal.SIGKILL
        assert (folder / "neo4j" / left).exists()
    workspace.load(plans)
    monkeypatch.setattr(first_load, "LEAST_TEXT_BYTES", 0)
    monkeypatch.setattr(updating, "save_layers", refuse)
    with Workspace(folder) as own:
        own.load(plans)
        assert dump(own) == dump(workspace)
    assert not (folder / "neo4j" / "importing").exists()
