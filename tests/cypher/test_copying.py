import logging
from collections import Counter

import pytest

from muncoda.cypher import copying
from muncoda.cypher.write_lock import Writer
from muncoda.errors import ConflictError, StateError
from muncoda.server import LocalServer
from tests.conftest import emptied
from tests.cypher import awkward

ADDITIONS = """
MATCH (w:Word {text: 'reef'})-[edge:PROJECTION]-(:Word {text: 'storm'}), (d:Document {name: '001'}), (c:Corpus)
SET w:`Key ``term`, edge.checked = true, c:Reviewed, c.owner = 'team', d.read = date('2024-02-29'),
  d.at = datetime('2024-03-01T10:00:00.123456789[Europe/Budapest]'), d.local = localdatetime('2024-03-01T10:00'),
  d.clock = time('10:00+02:00'), d.took = duration('P1M2DT3.5S'), d.place = point({latitude: 1.5, longitude: 2.5}),
  d.raw = $raw, d.tags = ['a', '$b'], d.none = [], d.whole = 2.0, d.days = [date('2020-01-01')]
CREATE (n:Note {text: 'a "note"'})-[:`IS ABOUT` {weight: 1}]->(w), (n)-[:ON]->(c), (n)-[:SELF]->(n), ({alone: 1})
"""
FOREIGN = "CREATE (:Person {name: 'a'})-[:KNOWS]->(:Note {name: 'b'})"


@pytest.fixture(scope="module")
def source(server, tmp_path_factory):
    with emptied(server, tmp_path_factory.mktemp("source")) as workspace:
        workspace.load(awkward.corpus(), top_pairs=40)
        workspace.analyze()
        workspace.query(ADDITIONS, raw=b"\x00\xff", write=True)
        yield workspace


@pytest.fixture(scope="module")
def second_server(tmp_path_factory):
    local = LocalServer(tmp_path_factory.mktemp("second"))
    local.acquire()
    yield local
    local.release()


@pytest.fixture
def target(second_server, tmp_path):
    with emptied(second_server, tmp_path) as workspace:
        yield workspace


def everything(workspace):
    """Every node and relationship, without ids. The repr tells 2 from 2.0."""
    read = workspace._connection().read
    nodes = {n.element_id: repr((sorted(n.labels), sorted(n.items()))) for (n,) in read("MATCH (n) RETURN n")}
    links = read("MATCH (a)-[r]->(b) RETURN elementId(a), elementId(b), type(r), properties(r)")
    described = [(nodes[a], nodes[b], kind, repr(sorted(own.items()))) for a, b, kind, own in links]
    return Counter([*nodes.values(), *described])


@pytest.mark.slow
def test_the_copy_is_the_same_graph_beside_other_data(source, target, caplog, monkeypatch):
    target.query(FOREIGN, write=True)
    before = everything(target)
    monkeypatch.setattr(copying, "ROWS", 500)
    monkeypatch.setattr(copying, "AURA_FREE", (10, 20))
    with caplog.at_level(logging.INFO, "muncoda"):
        copying.copy(source._connection(), target._connection())
    assert everything(target) == everything(source) + before
    nodes, relationships = copying.size(source._connection())
    assert nodes + relationships == everything(source).total()
    assert f"{nodes:,} nodes and {relationships:,} relationships do not fit Aura Free" in caplog.text
    assert target.network().pairs().equals(source.network().pairs())
    with pytest.raises(ConflictError, match="holds a corpus"):
        copying.copy(source._connection(), target._connection())


@pytest.mark.slow
@pytest.mark.parametrize("cut_at", ["CREATE (n:", "CREATE (a)-", "SET f.sha256"])
def test_an_interrupted_copy_says_so_and_runs_again(source, target, monkeypatch, cut_at):
    target.query(FOREIGN, write=True)
    before, write = everything(target), Writer.write

    def interrupted(self, *statements):
        last = cut_at.startswith("SET")
        if cut_at not in statements[0][0] or not last:
            write(self, *statements)
        if cut_at in statements[0][0]:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(copying, "ROWS", 300)
        patch.setattr(Writer, "write", interrupted)
        copying.copy(source._connection(), target._connection(), "muncoda copy THERE")
    with pytest.raises(StateError, match="muncoda copy THERE"):
        target.documents()
    with pytest.raises(StateError, match="muncoda copy THERE"):
        target.load()
    copying.copy(source._connection(), target._connection())
    assert everything(target) == everything(source) + before


@pytest.mark.slow
def test_a_target_that_uses_our_labels_is_refused(source, target):
    target.query("CREATE (:Word {theirs: true})", write=True)
    before = everything(target)
    with pytest.raises(ConflictError, match="label Word"):
        copying.copy(source._connection(), target._connection())
    assert everything(target) == before
