"""A kind that came after format 1 shares its name with whatever analysts had made."""

import pandas as pd
import pytest

from muncoda.cypher import schema
from muncoda.cypher.schema import DOCUMENT, OWN, Kind
from muncoda.errors import ConflictError
from muncoda.study import rows
from tests.study.graphs import TINY, edit, one

MOTIF = Kind("Motif", OWN, scores=("size",), key="name")
SHOWS = Kind("SHOWS", OWN, scores=("size",), ends=(DOCUMENT, MOTIF))


@pytest.mark.slow
def test_ours_and_the_analysts_stay_apart(workspace, monkeypatch):
    motifs = ["sea", "land"]
    monkeypatch.setattr(schema, "RELATIONSHIPS", (*schema.RELATIONSHIPS, SHOWS))
    monkeypatch.setitem(rows.SCORES, MOTIF, lambda _: pd.DataFrame({"key": motifs, "size": 1}))
    monkeypatch.setitem(rows.SCORES, SHOWS, lambda _: pd.DataFrame({"start": "a", "end": motifs, "size": 1}))

    def shown():
        query = "MATCH (m:Motif)<-[r:SHOWS]-() RETURN collect([m.name, m.muncoda IS NOT NULL, coalesce(r.size, 0)])"
        return sorted(one(workspace, query))

    workspace.load(TINY)
    edit(workspace, "MATCH (d:Document {name: 'a'}) CREATE (d)-[:SHOWS {size: 7}]->(:Motif {name: 'sea', size: 7})")
    for _ in range(2):
        workspace.analyze()
        assert shown() == [["land", True, 1], ["sea", False, 7], ["sea", True, 1]]
    edit(workspace, "MATCH ()-[r:SHOWS]->({name: 'land'}) SET r.note = 1")
    workspace.load(tf_k=0.1)
    assert shown() == [["land", True, 0], ["sea", False, 7]] and one(workspace, "RETURN COUNT { (:Motif) }") == 2
    workspace.analyze()
    assert shown() == [["land", True, 1], ["sea", False, 7], ["sea", True, 1]]
    with pytest.raises(ConflictError, match=r"\(a\)-\[:SHOWS\]->\(land\)"):
        workspace.remove("a")
