"""A workspace of format 1, which every release must open whole. Its password guards nothing else.

It holds six of the sample plans, with metadata, a phrase, a bootstrap, and an analyst's note.
"""

import tarfile
from pathlib import Path

import pandas as pd
import pytest

from muncoda import Workspace
from muncoda.network import multiplex_of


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
