import io

import pandas as pd
import pytest
from click.testing import CliRunner

from muncoda.cli import main
from muncoda.cypher.write_lock import Writer
from muncoda.errors import ConflictError, NotFoundError, SettingsError, StateError
from muncoda.runtime.sentence_model import SentenceModel
from tests.answers.coded import REPORTS
from tests.models import need_model
from tests.samples import write_folder

TOPICS = {"Banks": ["bank"], "Solar power": []}


@pytest.fixture
def reports(workspace, tmp_path):
    workspace.load(write_folder(tmp_path / "reports", REPORTS))
    return tmp_path / "reports"


@pytest.fixture
def coded(workspace, reports, monkeypatch):
    monkeypatch.setenv("MUNCODA_MODEL", "none")
    workspace.code(TOPICS)
    return workspace


def covers(workspace, topic="Banks"):
    return sorted(workspace.query("coded-documents", topic=topic).document)


def found(table):
    return sorted(table[(table.topic == "Banks") & (table.status != "none")].document)


def test_the_graph_holds_the_coding_and_follows_the_codebook(coded):
    assert covers(coded) == ["harbour", "hill", "market"] and covers(coded, "solar") == ["hill"]
    coded.query("MATCH (:Document {name: 'harbour'})-[c:COVERS]->(:Topic) SET c.note = 'mine'", write=True)
    coded.code({"BANKS": ["bank", "-river bank"]})
    assert covers(coded) == ["hill", "market"] and covers(coded, "solar") == ["hill"]
    topics = coded.query("MATCH (t:Topic) RETURN t.name, t.exclusions ORDER BY t.name")
    assert topics.values.tolist() == [["BANKS", ["river bank"]], ["Solar power", []]]
    assert coded.query("MATCH ()-[c:COVERS {note: 'mine'}]->() RETURN c").shape == (1, 1)


def test_nothing_is_written_for_the_same_coding_or_without_store(coded, monkeypatch):
    monkeypatch.setattr(Writer, "write", lambda *_: pytest.fail("It wrote."))
    assert found(coded.code(TOPICS)) == ["harbour", "hill", "market"]
    assert coded.code(["choir"], store=False).sentences.sum() == 1


def test_an_analysts_own_topic_is_left_alone(coded):
    coded.query("MATCH (d:Document {name: 'valley'}) CREATE (d)-[:COVERS]->(:Topic {name: 'Banks'})", write=True)
    coded.code({"Banks": ["loan"]})
    assert covers(coded) == ["hill"]
    assert coded.query("MATCH (d)-[:COVERS]->(t:Topic) WHERE t.muncoda IS NULL RETURN d.name").shape == (1, 1)


def test_verdicts_are_stored_and_can_be_undone(coded):
    assert coded.reject("banks", "the river  bank").quote.tolist() == [REPORTS["harbour"].split(". ")[2] + "."]
    coded.accept("Banks", "Bus fares", document="valley")
    assert (
        covers(coded)
        == found(coded.code(TOPICS))
        == found(coded.network().code(TOPICS))
        == ["hill", "market", "valley"]
    )
    assert coded.query("verdicts").verdict.tolist() == ["rejected", "accepted"]
    coded.reject("Banks", "river bank", undo=True)
    coded.reject("Banks", "Bus fares")
    assert covers(coded) == ["harbour", "hill", "market"] and len(coded.query("verdicts")) == 1


def test_verdicts_survive_reloads(coded, reports):
    coded.reject("Banks", "river bank")
    assert found(coded.load(reports, stemmer="porter").code(TOPICS)) == ["hill", "market"]
    assert covers(coded) == []  # they were of the old layers
    (reports / "harbour.txt").rename(reports / "port.txt")
    coded.load(reports)
    (reports / "port.txt").write_text("A preface was added. " + REPORTS["harbour"])
    coded.load(reports, replace=True)
    assert found(coded.code(TOPICS)) == covers(coded) == ["hill", "market"]
    coded.remove("market")
    with pytest.raises(ConflictError, match="sentences that carry your additions: 1 in port"):
        coded.remove("port")


def test_a_verdict_that_fits_no_one_sentence_stores_nothing(workspace, reports, monkeypatch):
    monkeypatch.setenv("MUNCODA_MODEL", "none")
    with pytest.raises(StateError, match="no topics yet"):
        workspace.accept("Banks", "river bank")
    workspace.code(TOPICS)
    with pytest.raises(SettingsError, match="4 sentences hold 'council'"):
        workspace.accept("Banks", "river bank", "council")
    with pytest.raises(NotFoundError, match="no topic 'Bonks'"):
        workspace.accept("Bonks", "river bank")
    with pytest.raises(NotFoundError, match="no verdict was stored"):
        workspace.review([("Banks", "s" + "0" * 16, True)])
    assert "no verdict to store" in workspace.review(workspace.code(TOPICS, part="sentences")).attrs["notes"][0]
    assert workspace.query("verdicts").empty


def test_vectors_are_kept_in_the_workspace_until_text_is_removed(workspace, reports, monkeypatch):
    need_model()
    first = workspace.code(TOPICS)
    assert covers(workspace, "solar") == ["harbour", "hill"]
    with monkeypatch.context() as patch:
        patch.setattr(SentenceModel, "embed", lambda *_: pytest.fail("It embedded again."))
        pd.testing.assert_frame_equal(workspace.code(TOPICS), first)
    assert list(workspace.folder.glob("cache/*/*.vectors"))
    workspace.remove("valley")
    assert not list(workspace.folder.glob("cache/*/*.vectors"))


def test_a_review_from_the_command_line(workspace, reports, server, monkeypatch):
    monkeypatch.chdir(reports)
    login = {"NEO4J_URI": server.address().uri, "NEO4J_PASSWORD": server.address().password, "MUNCODA_MODEL": "none"}

    def run(*arguments):
        result = CliRunner().invoke(main, [*arguments, "-w", str(workspace.folder)], env=login, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    (reports / "codebook.txt").write_text("Banks: bank\nSolar power\n")
    shown = run("code", "codebook.txt", "--part", "sentences", "--out", "sentences.csv")
    assert "river bank collapsed" in shown.stdout and "words alone" in shown.stderr
    table = pd.read_csv("sentences.csv")
    table.assign(verdict=table.document.map({"harbour": "reject"})).to_csv("sentences.csv", sep=";", index=False)
    assert "rejected" in run("review", "sentences.csv").stdout
    run("reject", "Banks", table[table.document == "market"].sentence_id.iloc[0])
    assert found(pd.read_csv(io.StringIO(run("code", "codebook.txt", "--format", "csv").stdout))) == ["hill"]
    assert "documents by topic" in run("code", "codebook.txt").stdout
    assert workspace.load(reports).names == sorted(REPORTS)  # the codebook and the review are no documents
