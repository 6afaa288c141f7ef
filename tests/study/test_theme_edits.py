"""Renamed and merged themes, in answers and in the graph."""

import pandas as pd
import pytest

from muncoda import Workspace
from muncoda.errors import NotFoundError, SettingsError
from tests.answers.towns import METADATA, TEXTS, plan

STORED = "MATCH (:Document)-[c:COVERS]->(t:Theme {muncoda: true}) RETURN t.name AS theme, sum(c.sentences) AS sentences"


def stored(workspace):
    return dict(workspace.query(STORED).to_numpy().tolist())


def shown(network):
    return dict(network.themes()[["theme", "sentences"]].to_numpy().tolist())


def sentences(network, theme):
    return {(row.document, row.quote) for row in network.themes(theme, part="sentences").itertuples()}


@pytest.mark.slow
def test_edits_show_in_every_answer_and_outlast_loads(workspace):
    workspace.load(TEXTS, metadata=METADATA)
    found = workspace.analyze()
    first, second, third = found.themes().theme[:3]
    workspace.query("MATCH (t:Theme {name: $name}) SET t.note = 'mine'", name=third, write=True)

    workspace.rename_theme(third, "Ours")
    edited = workspace.merge_themes(first, second, name="Both")
    assert set(shown(edited)) == set(shown(found)) - {first, second, third} | {"Ours", "Both"}
    assert sentences(edited, "Both") == sentences(found, first) | sentences(found, second)
    assert sentences(edited, "ours") == sentences(found, third)
    assert stored(workspace) == shown(edited)
    assert workspace.query("MATCH (t:Theme {note: 'mine'}) RETURN t.name AS name").name.tolist() == ["Ours"]

    analyzed = workspace.analyze()
    pd.testing.assert_frame_equal(analyzed.similarity(), found.similarity())
    for again in (workspace.network(), analyzed):
        for ask in (
            lambda n: n.themes(part="documents"),
            lambda n: n.compare("town00", "town01"),
            lambda n: n.common(),
        ):
            pd.testing.assert_frame_equal(ask(again), ask(edited))

    assert {"Ours", "Both"} <= set(shown(workspace.add({"town16": plan({"solar power": 9, "coral reefs": 9}, 16)})))
    assert {"Ours", "Both"} <= set(shown(workspace.run(dict(TEXTS), replace=True)))
    assert {"Ours", "Both"} <= set(stored(workspace))

    with pytest.raises(SettingsError, match="Another theme is called"):
        workspace.rename_theme("Ours", "both")
    with pytest.raises(NotFoundError):
        workspace.merge_themes("Ours", "no such theme")
    workspace.reset_theme("Both")
    assert shown(workspace.reset_theme("Ours")) == shown(found) == stored(workspace)


@pytest.mark.slow
def test_a_study_file_carries_the_edits(workspace, tmp_path):
    workspace.load(TEXTS)
    first, second = workspace.analyze().themes().theme[:2]
    edited = shown(workspace.merge_themes(first, second, name="Both"))
    study = workspace.export("study", tmp_path / "study.toml")
    assert "Both" not in shown(workspace.reset_theme("Both"))
    network, differences = workspace.repeat(study, TEXTS)
    assert (shown(network), stored(workspace), differences) == (edited, edited, [])
    assert shown(workspace.analyze()) == edited
    assert shown(Workspace(tmp_path / "bare").repeat(study, TEXTS, graph=False)[0]) == edited
