import datetime

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import muncoda
from muncoda import Workspace
from muncoda.errors import QueryError, StateError
from tests.samples import METADATA, TEXTS
from tests.study.graphs import dump, edit, one


@pytest.fixture
def corpus():
    return muncoda.read(TEXTS | {"wordless": "Of the."}, metadata=METADATA)


def same(left, right):
    assert_frame_equal(left.astype(object).where(left.notna(), None), right.astype(object).where(right.notna(), None))


@pytest.mark.parametrize("full_matrix", [500, 5])
def test_the_graph_gives_every_table_of_the_network(workspace, corpus, full_matrix, monkeypatch, tmp_path, server):
    monkeypatch.setattr("muncoda.cypher.schema.FULL_MATRIX", full_matrix)
    monkeypatch.setattr("muncoda.cypher.schema.NEAREST_DOCUMENTS", 2)
    workspace.load(corpus, top_pairs=60, bootstrap=5)
    workspace.analyze(measure="overlap")
    memory = muncoda.build_network(corpus, top_pairs=60, bootstrap=5, measure="overlap")
    with Workspace(tmp_path / "empty", **vars(server.address())) as other:
        for stored in (other, other.network()):
            same(stored.documents(), memory.documents())
            same(stored.documents(among="subject=land"), memory.documents(among="subject=land"))
            same(stored.words(sort="pagerank"), memory.words(sort="pagerank"))
            same(stored.words("land2", limit=9), memory.words("land2", limit=9))
            same(stored.pairs(), memory.pairs())
            same(stored.pairs("coast1", sort="tfidf", limit=7), memory.pairs("coast1", sort="tfidf", limit=7))
            same(stored.clusters(), memory.clusters())
            for measure in (None, "network", "ls", "tfidf"):
                same(stored.closest(measure), memory.closest(measure))
        same(other.network().similarity("ls"), memory.similarity("ls"))
        same(other.network().evidence("reef", "storm"), memory.evidence("reef", "storm"))
    links = one(workspace, "MATCH ()-[r:SIMILAR_TO]->() RETURN count(r)")
    assert links == 78 if full_matrix == 500 else 12 <= links <= 24


@pytest.mark.slow
def test_cypher_returns_what_python_does(workspace, corpus):
    network = workspace.run(corpus, top_pairs=60, edge_betweenness=True)
    uses = workspace.query("MATCH (:Document {name: 'land1'})-[u:USES]->(w) RETURN w.stem AS stem, u.betweenness AS b")
    expected = network.centralities("land1", ["betweenness"])["betweenness"]
    assert uses.dropna().set_index("stem")["b"].to_dict() == expected.to_dict() and len(uses) > len(expected)

    edges = workspace.query("MATCH (a)-[r:DOC_land1]->(b) RETURN a.stem, b.stem, r.betweenness")
    assert sorted(edges.values.tolist()) == sorted(network.pair_betweenness("land1").iloc[:, [0, 1, 4]].values.tolist())

    close = workspace.query("MATCH (:Word {stem: 'reef'})-[r:CLOSE_TO]->() RETURN r.similarity AS s ORDER BY s DESC")
    assert close["s"].tolist() == pytest.approx(
        network.word_similarity("max")["reef"].drop("reef").nlargest(10).tolist()
    )

    for a, b, ls in workspace.query("MATCH (a)-[r:SIMILAR_TO]->(b) RETURN a.name, b.name, r.ls").values:
        assert a < b and np.array_equal(ls, network.similarity("ls").loc[a, b], equal_nan=True)
    assert (
        one(
            workspace,
            "MATCH (a)-[r]->(b) WHERE (r.tf IS NOT NULL OR r:PROJECTION) AND a.stem >= b.stem RETURN count(r)",
        )
        == 0
    )
    assert one(workspace, """
        MATCH (a)-[r]->(b) WHERE r.tf IS NOT NULL AND r.count <> COUNT {
          (s:Sentence)-[:FROM]->()-[:IN]->(:Document {name: r.document}) WHERE a.stem IN s.stems AND b.stem IN s.stems
        } RETURN count(r)""") == 0  # fmt: skip


@pytest.mark.slow
def test_run_writes_what_load_and_analyze_do(workspace, corpus):
    workspace.run(corpus)
    at_once = dump(workspace)
    edit(workspace, "MATCH (n) DETACH DELETE n")
    workspace.load(corpus)
    workspace.analyze()
    assert dump(workspace) == at_once
    assert {path.name for path in (workspace.folder / "figures").iterdir()} >= {
        "dendrogram.svg",
        "map.png",
        "map-ls.svg",
    }


@pytest.mark.slow
def test_an_edited_tf_changes_what_analyze_finds(workspace, corpus):
    before = workspace.run(corpus).similarity("ls").loc["coast1", "coast2"]
    edit(workspace, "MATCH (:Word {stem: 'reef'})-[r:DOC_coast1]-() SET r.tf = 0.01")
    assert workspace.network().similarity("ls").loc["coast1", "coast2"] < before
    after = workspace.analyze().similarity("ls").loc["coast1", "coast2"]
    assert after < before
    assert one(workspace, "MATCH ({name: 'coast1'})-[r:SIMILAR_TO]->({name: 'coast2'}) RETURN r.ls") == after

    workspace.query("MATCH ()-[r:DOC_coast1]->() SET r.tf = 5", write=True)
    for command in (workspace.documents, workspace.analyze):
        with pytest.raises(StateError, match="tf outside 0 to 1"):
            command()
    workspace.load()
    assert workspace.analyze().similarity("ls").loc["coast1", "coast2"] == before


@pytest.mark.slow
def test_stale_scores_are_never_shown(workspace, corpus):
    workspace.run(corpus)
    workspace.load(top_pairs=20)
    network = muncoda.build_network(corpus, top_pairs=20)
    same(workspace.documents(), network.documents())
    same(workspace.words(), network.words())
    assert one(workspace, "MATCH ()-[r:SIMILAR_TO|CLOSE_TO]->() RETURN count(r)") == 0
    same(workspace.closest("ls"), network.closest("ls"))


@pytest.mark.slow
def test_given_clusters_are_stored(workspace, corpus):
    workspace.load(corpus)
    assert workspace.clusters(5)["cluster"].nunique() == 5
    assert one(workspace, "MATCH (d:Document) RETURN count(DISTINCT d.cluster)") == 5
    assert "not stored" in workspace.clusters(2, "ls").attrs["notes"][0]
    assert workspace.clusters()["cluster"].nunique() == 5 and workspace.network().settings.measure == "themes"


@pytest.mark.slow
def test_any_name_and_metadata_stay_text(workspace):
    names = [
        "NA",
        "001",
        "2019",
        "None",
        "a`b",
        "a'b",
        'a"b\\u0060',
        "$x {y}",
        "a b",
        "a_b",
        "A_B",
        "שלום",
        "=1+1",
        "max",
    ]
    columns = {"file": names, "a`b $c": [f"x\n{name}" for name in names], "day": datetime.date(2024, 2, 1), "n": 1.5}
    texts = {name: f"{TEXTS['land1']} Zebra{n} grazes." for n, name in enumerate(names)}
    network = workspace.run(muncoda.read(texts, metadata=pd.DataFrame(columns)))
    assert workspace.documents()["name"].tolist() == sorted(names)
    same(workspace.documents(), network.documents())
    assert one(workspace, "MATCH (d:Document) RETURN count(DISTINCT d.layer)") == len(names)
    assert one(workspace, "MATCH (d:Document {name: '001'}) RETURN [valueType(d.day), d.n]") == ["DATE NOT NULL", 1.5]
    for name in names:
        same(workspace.pairs(name), network.pairs(name))


def test_queries_are_read_only_unless_asked(workspace, corpus):
    workspace.load(corpus)
    with pytest.raises(QueryError, match="`write="):
        workspace.query("CREATE (:Note)")
    with pytest.raises(QueryError, match=r"line 1, column \d+"):
        workspace.query("MATCH (n RETURN n")
    workspace.query("CREATE (:Note {text: $text})", text="it's", write=True)
    assert workspace.query("MATCH (n:Note) RETURN n")["n"].tolist() == [{"text": "it's"}]
