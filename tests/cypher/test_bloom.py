import json
from collections import defaultdict

import pytest
from neo4j import graph

from muncoda.errors import StateError
from muncoda.report.exports.bloom import write_bloom
from tests.conftest import emptied
from tests.cypher import awkward
from tests.shared import SHARED, needs_shared


@pytest.fixture(scope="module")
def analyzed(server, tmp_path_factory):
    with emptied(server, tmp_path_factory.mktemp("bloom")) as workspace:
        workspace.load(awkward.corpus())
        with pytest.raises(StateError, match="analyze"):
            exported(workspace)
        workspace.analyze()
        yield workspace


def exported(workspace):
    with workspace._reading() as stored:
        return write_bloom(*stored, workspace.folder / "bloom.json").read_bytes()


@pytest.fixture(scope="module")
def perspective(analyzed):
    return json.loads(exported(analyzed))


def shape(value, found, path=""):
    """The JSON types at each path. The keys of `labels` are data, and not structure."""
    found[path].add("number" if type(value) in (int, float) else type(value).__name__)
    if isinstance(value, dict):
        for key, item in value.items():
            shape(item, found, f"{path}/{'*' if path == '/labels' else key}")
    elif isinstance(value, list):
        for item in value:
            shape(item, found, path + "[]")
    return found


@needs_shared
def test_its_structure_is_that_of_real_files(perspective):
    real = {path.name: json.loads(path.read_bytes()) for path in (SHARED / "bloom").glob("*.json")}
    seen = defaultdict(set)
    for own in real.values():
        shape(own, seen)
    ours = shape(perspective, defaultdict(set))
    unseen = {path for path, types in ours.items() if not types <= seen[path]}
    # None of the real files has an action on relationships.
    assert unseen <= {f"/sceneActions[]/relationshipTypes{end}" for end in ("", "[]")}
    newest = shape(real["v2.21.0_sec-ownership.json"], defaultdict(set))
    optional = ("/sha", "/suggestions", "/isGdsData", "/provider", "/relationshipTypes[]/styleRules[]")
    assert [path for path in newest if path not in ours and not any(part in path for part in optional)] == []


def test_styles_follow_the_corpus(analyzed, perspective):
    layers = analyzed.query("MATCH (d:Document) RETURN d.layer AS layer")["layer"]
    colours = {own["name"]: own["color"] for own in perspective["relationshipTypes"]}
    assert len({colours[layer] for layer in layers}) == 12
    for category in perspective["categories"]:
        known = {f"{own['name']}_{own['dataType']}" for own in category["properties"]}
        assert {rule["basedOn"] for rule in category["styleRules"]} <= known
    for category, table in zip(perspective["categories"], (analyzed.words(), analyzed.documents()), strict=False):
        by_cluster = {int(rule["conditionValue"]) for rule in category["styleRules"] if rule["applyColor"]}
        assert by_cluster == set(table["cluster"].dropna())
        assert sum(rule["applySize"] for rule in category["styleRules"]) == 3
    assert perspective["hiddenRelationshipTypes"] == ["FROM"]


def check_drawable(workspace, cypher, **parameters):
    records = workspace._connection().read(cypher, **parameters)
    assert 0 < len(records) <= 10_000, cypher
    assert all(isinstance(value, graph.Node | graph.Relationship | None) for record in records for value in record)
    return records


def test_every_phrase_draws_something(analyzed, perspective):
    typed = {"word": "reef", "word1": "reef", "word2": "storm", "column": "subject", "value": "coast", "cluster": 1}
    typed |= {"document": awkward.NAMES["coast2"], "document1": "001", "document2": "coast3"}
    typed["theme"] = analyzed.network().themes().theme[0]
    for phrase in perspective["templates"]:
        names = [own["name"] for own in phrase["params"]]
        assert sorted(names) == sorted(word for word in phrase["text"].split() if word.startswith("$"))
        more = {"document": "001"} if phrase["text"].startswith("Words unique") else {}
        check_drawable(analyzed, phrase["cypher"], **{name[1:]: (typed | more)[name[1:]] for name in names})
    suggested = {
        (own["suggestionLabel"], own["suggestionProp"]) for p in perspective["templates"] for own in p["params"]
    }
    assert suggested == {("Word", "text"), ("Document", "name"), (None, None)}


def test_every_action_draws_something(analyzed, perspective):
    def ids(pattern):
        return analyzed.query(f"MATCH {pattern} RETURN elementId(x) AS id")["id"].tolist()

    selections = {
        "Word": ids("(x:Word) WHERE x.text IN ['reef', 'storm']"),
        "Document": ids("(x:Document) WHERE x.name IN ['001', 'coast3']"),
    }
    labels = {category["id"]: category["name"] for category in perspective["categories"]}
    edges = ids("(:Word {text: 'reef'})-[x:PROJECTION]-(:Word {text: 'storm'})")
    for action in perspective["sceneActions"]:
        nodes = selections[labels[action["categories"][0]]] if action["categories"] else []
        records = check_drawable(analyzed, action["cypher"], nodes=nodes, relationships=[] if nodes else edges)
        if action["name"].startswith("Sentences behind"):
            expected = analyzed.query("pair-sentences", word1="reef", word2="storm")["text"].tolist()
            assert [record["s"]["text"] for record in records] == expected


def test_search_ignores_case_and_the_file_repeats(analyzed, perspective):
    analyzed.query("CALL db.awaitIndexes()")
    found = analyzed.query(
        "CALL db.index.fulltext.queryNodes('muncoda_search', 'REEF') YIELD node RETURN node.text AS t"
    )
    assert found["t"].tolist() == ["reef"]
    assert exported(analyzed) == exported(analyzed)
