"""The copy in cache/ gives the graph's answers, or none."""

import secrets
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import muncoda
from muncoda import Workspace
from muncoda.cypher.connection import Connection, Login
from muncoda.cypher.write_lock import Writer
from muncoda.errors import StateError
from muncoda.network import multiplex_of
from muncoda.study import analyzing, restoring, updating
from muncoda.study.database import local_server
from muncoda.study.local_copy import keeper
from tests.samples import METADATA, TEXTS, write_folder
from tests.study.graphs import TINY, edit

CUT_LAYER = "MATCH (:Word {stem: 'reef'})-[r:DOC_coast1]-() DELETE r"


def answers(network):
    return [
        network.documents(),
        network.words("land1"),
        network.closest("ls"),
        network.neighbors("coast1"),
        network.compare("coast1", "land1"),
        network.gaps("coast1"),
        network.themes(),
        network.reuse(),
        network.evidence("reef"),
    ]


def assert_same(left, right):
    for one, other in zip(left, right, strict=True):
        assert_frame_equal(one, other)


def anew(workspace):
    """The same workspace, as the next command sees it."""
    return Workspace(workspace.folder, **vars(workspace._database.login))


def pieces(workspace):
    return sorted(path for path in (workspace.folder / "cache").rglob("*") if path.is_file())


@pytest.fixture
def scored(workspace):
    workspace.load(TEXTS, metadata=METADATA)
    workspace.analyze()
    return workspace


@pytest.fixture
def reads(monkeypatch):
    """One entry for each time that the copy reads the graph."""
    calls, restore = [], restoring.restore
    monkeypatch.setattr(restoring, "restore", lambda *given: calls.append(1) or restore(*given))
    return calls


def test_the_copy_is_used_until_any_client_commits(workspace, reads):
    workspace.load(TINY)
    with anew(workspace) as other, ThreadPoolExecutor(4) as pool:
        assert len({id(multiplex_of(own)) for own in pool.map(lambda _: other.network(), range(8))}) == 1
        assert not reads
        edit(workspace, "MATCH (s:Sentence {text: 'Storms damage reefs.'}) SET s.text = 'Storms ruin reefs.'")
        assert "ruin" in " ".join(other.network().evidence("reefs")["text"])
    assert len(reads) == 1


@pytest.mark.slow
def test_analyze_leaves_what_questions_need(scored, reads):
    before = pieces(scored)
    with anew(scored) as other:
        assert_same(answers(other.network()), answers(muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA))))
    assert not reads and pieces(scored) == before
    if sys.platform != "win32":
        assert {stat.S_IMODE(path.stat().st_mode) for path in before} == {0o600}
        assert stat.S_IMODE(before[0].parent.stat().st_mode) == 0o700


@pytest.mark.slow
def test_an_annotation_keeps_the_results_and_the_scores(scored):
    before = pieces(scored)
    edit(scored, "MATCH (d:Document {name: 'land1'}), (w:Word {stem: 'reef'}) SET d.note = 1 CREATE (d)-[:SEE]->(w)")
    with anew(scored) as other:
        other.network()
        assert pieces(scored) == before
        assert len(other.query("nearest-documents", document="land1"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "query", [CUT_LAYER, "MATCH (s:Sentence {position: 0})-[:FROM]->({name: 'coast1'}) DETACH DELETE s"]
)
def test_an_outside_edit_is_in_the_next_answer_and_outdates_the_stored_scores(scored, query):
    before = scored.documents()
    edit(scored, query)
    after = answers(scored.network())
    assert not after[0].equals(before)
    with pytest.raises(StateError, match="muncoda analyze"):
        scored.query("nearest-documents", document="coast1")
    assert_same(after, answers(scored.analyze()))
    assert len(scored.query("nearest-documents", document="coast1"))


@pytest.mark.slow
def test_edited_metadata_and_scores_are_seen(scored):
    edit(scored, "MATCH (d:Document {name: 'land1'}) SET d.subject = 'coast'")
    edit(scored, "MATCH ({name: 'coast1'})-[r:SIMILAR_TO]-({name: 'land2'}) SET r.ls = 0.999")
    assert "land1" in scored.documents(among="subject=coast")["name"].tolist()
    assert scored.closest("ls", limit=1)["similarity"].tolist() == [0.999]
    assert "land1" in scored.load(top_pairs=50).documents(among="subject=coast")["name"].tolist()


WRITERS = {
    "add": lambda workspace: workspace.add(TINY, metadata=pd.DataFrame({"file": ["a"], secrets.token_hex(4): [1]})),
    "analyze": lambda workspace: workspace.analyze(clusters=2),
    "code": lambda workspace: workspace.code({"Reefs": ["reef"]}),
}


@pytest.mark.parametrize(
    "command", ["analyze", *(pytest.param(own, marks=pytest.mark.slow) for own in ("add", "code"))]
)
def test_an_edit_among_our_writes_is_seen(scored, monkeypatch, command):
    write, sentence = Writer.write, "An edit about quokkas."
    edits = [("MATCH (:File {name: 'land1'})<-[:FROM]-(s {position: 0}) SET s.text = $text", {"text": sentence})]

    def after_an_edit(*given):
        if edits:
            with closing(Connection(scored._database.login)) as bloom:
                bloom.write(edits.pop())
        write(*given)

    monkeypatch.setattr(Writer, "write", after_an_edit)
    WRITERS[command](scored)
    with anew(scored) as other:
        assert all(sentence in multiplex_of(each.network()).text.sentences for each in (scored, other))


def test_our_own_writes_are_not_read_back(workspace, monkeypatch):
    monkeypatch.setattr(keeper.LocalCopy, "_from_graph", lambda _: pytest.fail("The graph was read back."))
    workspace.load({secrets.token_hex(4): TINY["a"], **TEXTS})  # a layer whose type is new to the server
    for command in ("add", "analyze", "analyze", "code"):
        WRITERS[command](workspace)
    assert workspace._copy.at_hand().is_scored


@pytest.mark.slow
def test_an_edit_just_after_our_last_write_is_seen(workspace, monkeypatch):
    analyze = analyzing.analyze

    def then_edit(*given):
        written = analyze(*given)
        with closing(Connection(workspace._database.login)) as bloom:
            bloom.write((CUT_LAYER, {}))
        return written

    pairs = len(workspace.load(TEXTS).pairs())
    monkeypatch.setattr(analyzing, "analyze", then_edit)
    workspace.analyze()
    with anew(workspace) as other:
        assert len(other.pairs()) < pairs


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
        lambda path: path.write_bytes(path.read_bytes()[:-40] + b"\x07" * 36 + path.read_bytes()[-4:]),
    ],
    ids=["deleted", "cut short", "corrupt"],
)
def test_a_damaged_copy_is_only_a_wait(scored, damage):
    expected = answers(scored.network())
    for chosen in (slice(0, None, 2), slice(1, None, 2), slice(None, -1), slice(None)):
        with anew(scored) as running, anew(scored) as later:
            network = running.network()
            for path in pieces(scored)[chosen]:
                damage(path)
            assert_same(answers(network), expected)
            assert_same(answers(later.network()), expected)


@pytest.mark.slow
@pytest.mark.parametrize("unwritten", ["text", "layers", "head"])
def test_commands_at_once_mend_the_copy_that_an_interrupted_one_left(workspace, reads, monkeypatch, unwritten):
    def interrupted(path, value):
        if path.name == unwritten:
            raise KeyboardInterrupt
        write(path, value)

    def title(_):
        with anew(workspace) as other:
            return multiplex_of(other.network()).text.files[0].title

    workspace.load(TINY)
    edit(workspace, "MATCH (f:File {name: 'a'}) SET f.title = 'Harbours'")
    write = keeper.write_piece
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(keeper, "write_piece", interrupted)
        title(0)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(title, range(3))) == {"Harbours"}
    reads.clear()
    assert title(0) == "Harbours" and not reads


def test_a_copy_of_another_release_is_not_used(workspace, reads, monkeypatch):
    workspace.load(TINY)
    monkeypatch.setattr(keeper, "code_stamp", lambda: "another")
    with anew(workspace) as other:
        assert other.network().names == sorted(TINY) and reads


def test_removed_text_leaves_the_copy_although_a_question_goes_on(workspace):
    workspace.load(TINY)
    with anew(workspace) as other:
        network = other.network()
        workspace.remove("c")
        assert len(network.evidence("droughts"))
    assert pieces(workspace) and not any(b"rought" in path.read_bytes() for path in pieces(workspace))


def test_no_copy_is_made_outside_a_workspace(workspace, tmp_path):
    workspace.load(TINY)
    with Workspace(tmp_path, **vars(workspace._database.login)) as elsewhere:
        assert elsewhere.network().names == sorted(TINY)
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_a_run_is_left_out_only_when_nothing_has_changed(workspace, tmp_path, monkeypatch):
    class Ran(Exception):
        pass

    def runs(**changed):
        with anew(workspace) as other:
            try:
                assert other.run(folder, **given | changed).names == sorted(TEXTS)
            except Ran:
                return True
        return False

    def refuse(*_):
        raise Ran

    folder, table, words, topics = (tmp_path / name for name in ("plans", "plans.csv", "stop.txt", "topics.txt"))
    write_folder(folder)
    METADATA.to_csv(table, index=False)
    words.write_text("marble\n")
    topics.write_text("Sea: reef, storm\n")
    given = {"metadata": table, "stop_words": words, "topics": topics}
    workspace.run(folder, **given)
    monkeypatch.setattr(updating, "apply_change", refuse)
    assert not runs()
    for changed in ({"top_pairs": 9}, {"color_by": "year"}, {"topics": None}, {"reset": True}, {"quotes": False}):
        assert runs(**changed), changed
    assert not runs(quotes=True)

    outputs = [workspace.folder / name for name in ("report.html", "settings.toml", "tables/words.csv")]
    for path in (folder / "land1.txt", table, words, topics, *outputs):
        content = path.read_bytes()
        path.write_bytes(content.replace(b"e", b"o", 1))
        assert runs(), path
        path.write_bytes(content)
    for path in (folder / "land1.txt", *outputs, workspace.folder / "figures/map.png"):
        path.rename(tmp_path / "aside")
        assert runs(), path
        (tmp_path / "aside").rename(path)
    assert not runs()
    edit(workspace, CUT_LAYER)
    assert runs()


@pytest.mark.slow
def test_the_workspaces_own_server_starts_only_after_an_edit(tmp_path):
    def ask(folder):
        """The number of pairs, and the heavy modules that the question imported."""
        program = (
            "import sys, muncoda; network = muncoda.Workspace(sys.argv[1]).network(); network.neighbors('coast1');"
            "network.evidence('reef'); heavy = {'neo4j', 'numba', 'sklearn', 'matplotlib', 'simplemma'};"
            "print(len(network.pairs()), *sorted(heavy & sys.modules.keys()))"
        )
        printed = subprocess.check_output([sys.executable, "-c", program, folder], text=True, timeout=600)
        count, *modules = printed.split()
        return int(count), modules

    folder = tmp_path / "workspace"
    with Workspace(folder) as workspace:
        workspace.load(TEXTS)
        pairs = len(workspace.analyze().pairs())
    assert ask(folder) == (pairs, [])
    assert ask(shutil.copytree(folder, tmp_path / "moved")) == (pairs, [])

    server = local_server(folder)
    try:
        with closing(Connection(Login(**vars(server.start())))) as bloom:
            assert ask(folder) == (pairs, [])
            bloom.write((CUT_LAYER, {}))
            fewer = ask(folder)[0]
            assert fewer < pairs and ask(folder) == (fewer, [])
            bloom.write((CUT_LAYER.replace("coast1", "coast2"), {}))
        run = server._home.live_run()
        server._home.process(run.pid, run.token).kill()
        with Workspace(folder) as workspace:
            assert len(workspace.pairs()) < fewer
            workspace.purge()
    finally:
        server.stop()
    assert not (folder / "cache").exists()
