"""Workspaces of format 1, which every release must open whole. Their passwords guard nothing else.

The first release wrote both, and they are never made again. One holds six of the sample plans, with metadata, a phrase,
a bootstrap, and an analyst's note. The other holds four model-written texts, with annotations of every kind.
"""

import tarfile
from pathlib import Path

import pandas as pd
import pytest

from muncoda import Workspace
from muncoda.errors import ConflictError
from muncoda.network import multiplex_of
from tests.study.graphs import dump


@pytest.mark.slow
def test_a_workspace_of_format_1_opens_whole(tmp_path):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    recorded = {name: pd.read_csv(tmp_path / "tables" / f"{name}.csv") for name in ("documents", "similarity-ls")}
    with Workspace(tmp_path) as workspace:
        documents = workspace.documents()
        assert documents["name"].tolist() == ["coast1", "coast2", "energy1", "energy2", "land1", "land2"]
        assert documents["year"].tolist() == [2020, 2021] * 3 and documents["neighbor_support"].notna().all()
        assert documents["coverage"].tolist() == pytest.approx(recorded["documents"]["coverage"].tolist())
        network = workspace.network()
        assert network.settings.phrases == ("climate change",) and len(multiplex_of(network).text.sentences) == 6 * 33
        assert len(network.evidence("climate change", "development")) == 6
        assert workspace.query("pair-users", word1="reefs", word2="storm")["document"].tolist() == ["coast1", "coast2"]

        workspace.add({"extra": "Reefs shelter the harbour."})
        workspace.remove("extra")
        rebuilt = workspace.analyze().closest("ls")
        assert rebuilt["similarity"].tolist() == pytest.approx(
            recorded["similarity-ls"]["similarity"].tolist(), rel=1e-4
        )
        notes = workspace.query("MATCH (n:Note)-[:ABOUT]->(d:Document) RETURN n.text, d.name, d.checked")
        assert notes.values.tolist() == [["Read twice.", "land1", True]]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The second workspace, beside its documents, their metadata and its study file."""
    root = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).with_name("format-1-annotated.tar.xz")) as archive:
        archive.extractall(root, filter="data")
    return root


@pytest.mark.slow
def test_a_study_file_of_the_first_release_repeats(released, tmp_path):
    with Workspace(tmp_path) as workspace:
        assert workspace.repeat(released / "study.toml", released / "plans", graph=False)[1] == []


@pytest.mark.slow
def test_annotations_of_format_1_survive_reading_upgrading_and_lemmas(released):
    with Workspace(released / "workspace") as workspace:

        def rows(query):
            return sorted(workspace.query(query).to_numpy().tolist())

        def pairs():
            return rows("MATCH (a)-[r]->(b) WHERE r.tf IS NOT NULL RETURN r.document, a.stem, b.stem, r.count, r.tf")

        def theirs():
            return [
                rows("MATCH (d:Read) RETURN d.name, d.note, d.region, d.label"),
                rows("MATCH (f:File {name: 'Westland'}) RETURN f.region, f.reading"),
                rows("MATCH (n:Note)-[:ABOUT]->(s:Sentence) RETURN n.text, s.text, s.note"),
                rows(
                    "MATCH (d)-[r:COVERS|SHARES_TEXT]->(n) WHERE r.muncoda IS NULL"
                    " RETURN d.name, type(r), n.name, size(keys(r)), size(keys(n)) < 3"
                ),
            ]

        before, first_pairs, first_theirs = dump(workspace), pairs(), theirs()
        assert list(map(len, first_theirs)) == [1, 1, 1, 4]
        settings = workspace.network().settings
        assert (settings.stemmer, settings.measure, settings.set_aside) == ("porter", "network", False)
        assert len(workspace.network().evidence("community gardens")) == 4 and workspace.report().exists()
        with pytest.raises(ConflictError, match="Document nodes that carry your additions: Estland"):
            workspace.remove("Estland")
        assert dump(workspace) == before

        for step in (workspace.analyze, workspace.load, lambda: workspace.run(released / "plans")):
            assert step().settings == settings
            assert (pairs(), theirs(), rows("MATCH (c:Corpus) RETURN c.format")) == (first_pairs, first_theirs, [[2]])
        workspace.load(metadata=released / "plans.csv")

        workspace.run(stemmer="lemma")
        assert theirs() == first_theirs
        assert rows("MATCH (w:Word) WHERE w.note IS NOT NULL RETURN w.stem, w.note, w:Key") == [
            ["communism", "split", True],
            ["community", "split", True],
            ["historian", "same", False],
            ["labor", "American", True],
        ]
        assert rows("MATCH (w:Word {stem: 'labor'}) RETURN w.note_labour, w.rank") == [["British", 1]]
        assert rows("MATCH (n:Note)-[r:ABOUT]->(w:Word) RETURN n.text, w.stem, coalesce(r.weight, 0)") == [
            ["on commun", "communism", 2],
            ["on commun", "community", 2],
            ["on work", "labor", 0],
        ]
        assert rows("MATCH (a)-[:RECALLS]->(b) RETURN a.stem, b.stem") == [
            ["organic", "spring"],
            ["organization", "spring"],
        ]
        assert rows(
            "MATCH (a)-[r]->(b) WHERE r.note IS NOT NULL OR r.checked"
            " RETURN coalesce(a.stem, a.name), type(r), b.stem, coalesce(r.note, 'checked')"
        ) == [
            ["Estland", "USES", "governance", "governance"],
            ["communism", "DOC_Sudland", "government", "politics"],
            ["community", "DOC_Norland", "garden", "gardens"],
            ["labor", "PROJECTION", "union", "checked"],
        ]
