"""What the workspace's folder keeps, and what it must not."""

import shutil
import tomllib
from pathlib import Path

import pytest

from muncoda import Workspace
from muncoda.errors import ConflictError, SettingsError, StateError
from muncoda.server.home import Home
from muncoda.study import purging
from tests.study.graphs import TINY, dump, edit, one

SECRET = TINY | {"xylograph": "The quokka hoards zucchini beside the harbour. Storms wake the quokka."}


def edit_settings(workspace, old, new):
    path = workspace.folder / "settings.toml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new), encoding="utf-8-sig", newline="\r\n")


def holding(folder, word):
    """The files in which a word stands."""
    return [path.name for path in folder.rglob("*") if path.is_file() and word in path.read_bytes().lower()]


def test_edits_to_the_settings_file_count_as_options(workspace, caplog):
    workspace.load(TINY, min_length=3)
    edit_settings(workspace, "tf_k = 0.5", "tf_k = 0.25")
    edit_settings(workspace, "min_length = 3\n", "")
    workspace.documents()
    assert "not in the graph yet" in caplog.text
    with pytest.raises(StateError, match=r"min_length, tf_k in settings\.toml.*`muncoda load`"):
        workspace.analyze()
    for _ in range(2):
        settings = workspace.load().settings
        assert (settings.tf_k, settings.min_length) == (0.25, 2)
    edit_settings(workspace, "tf_k = 0.25", "tf_k = 0.75")
    assert workspace.load(tf_k=0.1).settings.tf_k == 0.1
    assert tomllib.loads((workspace.folder / "settings.toml").read_text())["tf_k"] == 0.1
    edit_settings(workspace, "tf_k = 0.1", "tf_kk = 0.2")
    with pytest.raises(SettingsError, match=r"settings\.toml.*tf_kk"):
        workspace.load()
    assert workspace.load(reset=True).settings.tf_k == 0.5


def test_a_run_without_the_graph_leaves_a_graphs_workspace_alone(workspace):
    workspace.load(TINY)
    settings = (workspace.folder / "settings.toml").read_bytes()
    with pytest.raises(ConflictError, match="has a graph"):
        Workspace(workspace.folder).run(SECRET, graph=False)
    assert (workspace.folder / "settings.toml").read_bytes() == settings


@pytest.mark.slow
def test_edits_and_the_choice_of_no_quotes_last_without_a_graph(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr("muncoda.workspace.write_results", lambda _, __, options: asked.append(options.quotes))
    workspace = Workspace(tmp_path)
    workspace.run(TINY, graph=False, quotes=False)
    edit_settings(workspace, "tf_k = 0.5", "tf_k = 0.25")
    found = [Workspace(tmp_path).run(TINY, graph=False, quotes=quotes).settings.tf_k for quotes in (None, True, None)]
    assert (asked, found) == ([False, False, True, True], [0.25] * 3)


@pytest.mark.slow
def test_a_plain_run_after_no_quotes_writes_no_sentence(workspace):
    workspace.run(SECRET, quotes=False)
    private = (workspace.folder / "report.html").read_bytes()
    workspace.run()
    assert (workspace.folder / "report.html").read_bytes() == private
    assert workspace.report(quotes=True).read_bytes() != private


@pytest.mark.slow
def test_removed_text_leaves_the_outputs_and_then_the_store(tmp_path, monkeypatch, caplog):
    with Workspace(tmp_path) as workspace:
        workspace.run(SECRET)
        (tmp_path / "cache").mkdir(exist_ok=True)
        (tmp_path / "cache" / "texts").write_text("quokka")
        (tmp_path / "tables" / "mine.csv").write_text("my own")
        edit(workspace, "MATCH (d:Document {name: 'a'}) SET d.note = 1 CREATE (:Memo {id: 1})-[:ABOUT]->(d)")
        edit(workspace, "CREATE CONSTRAINT memos FOR (m:Memo) REQUIRE m.id IS UNIQUE")
        edit(workspace, "CREATE FULLTEXT INDEX texts FOR (s:Sentence) ON EACH [s.text]")
        with caplog.at_level("INFO", "muncoda"):
            workspace.remove("xylograph")
        assert "muncoda purge" in caplog.text and "tables/mine.csv" in caplog.text
        assert [path.name for path in tmp_path.glob("[!cn.]*/[!.]*")] == ["mine.csv"]
        assert holding(tmp_path / "cache", b"quokka") == []  # it holds the remaining documents' copy
        assert not (tmp_path / "report.html").exists() and holding(tmp_path / "neo4j", b"quokka")
        graph, password = dump(workspace), workspace._connection().login.password

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(purging.copying, "copy_schema", interrupt)
            workspace.purge()
        assert dump(workspace) == graph

        workspace.purge()
        assert holding(tmp_path, b"quokka") == holding(tmp_path, b"xylograph") == []
        assert dump(workspace) == graph and workspace._connection().login.password == password
        assert {"memos", "texts"} <= set(one(workspace, "SHOW INDEXES YIELD name RETURN collect(name)"))
        assert len(workspace.add({"d": "Tides flood the harbour."}).documents()) == 4
    with pytest.raises(ConflictError, match="has a graph"):
        Workspace(tmp_path).run(TINY, graph=False)


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("step", range(4))
def test_a_kill_at_any_step_of_the_exchange_leaves_one_whole_store(tmp_path, step):
    home = Home(tmp_path)
    for folder, text in ((home.data, "old"), (home.rebuilding / "new", "new")):
        (folder / "databases").mkdir(parents=True)
        (folder / "databases" / "store").write_text(text)
    steps = [(home.rebuilding / "new", home.rebuilt), (home.data, home.rebuilding / "old"), (home.rebuilt, home.data)]
    for source, target in steps[:step]:
        shutil.move(source, target)
    assert home.has_store()
    home.finish_rebuilding()
    assert [path.relative_to(tmp_path) for path in tmp_path.rglob("store")] == [Path("data/databases/store")]
    assert (home.data / "databases" / "store").read_text() == ("new" if step else "old")


def test_a_server_of_the_users_cannot_be_purged(workspace):
    with pytest.raises(SettingsError, match="muncoda copy"):
        workspace.purge()
