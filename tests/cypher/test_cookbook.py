"""The cookbook's queries give the tables that it shows, and the graph's properties have the documented types."""

import re
from pathlib import Path

import pytest

from tests.conftest import emptied

DOCS = Path(__file__).parents[2] / "docs"
RECIPE = re.compile(r"^```cypher\n([^`]*)```\n\n((?:\|.*\n)+)", re.MULTILINE)


@pytest.fixture(scope="module")
def towns(server, tmp_path_factory):
    with emptied(server, tmp_path_factory.mktemp("cookbook")) as workspace:
        workspace.load(DOCS / "towns", min_documents=1)
        workspace.analyze()
        yield workspace


def result(workspace, query):
    """As a Markdown table."""
    if query.startswith("//"):
        (workspace.folder / "queries" / "saved.cypher").write_text(query, encoding="utf-8")
        query = "saved"
    table = workspace.query(query, write=bool(re.search("^(SET|MERGE) ", query, re.MULTILINE)))
    rows = [
        [", ".join(cell) if isinstance(cell, list) else str(cell) for cell in row] for row in table.to_numpy(object)
    ]
    lines = [f"| {' | '.join(row)} |\n" for row in (table.columns, *rows)]
    return "".join([lines[0], "|---" * len(table.columns) + "|\n", *lines[1:]])


def test_each_recipe_gives_the_table_below_it(towns):
    page = (DOCS / "cookbook.md").read_text(encoding="utf-8")
    recipes = RECIPE.findall(page)
    assert len(recipes) == page.count("```cypher")
    for query, shown in recipes:
        assert result(towns, query) == shown and shown.count("\n") > 2


def test_each_property_has_the_documented_type(towns):
    section = (DOCS / "graph.md").read_text(encoding="utf-8").partition("## Types")[2].partition("\n## ")[0]
    documented = {
        (name, kind)
        for kind, names in re.findall(r"^\| `([A-Z<>]+)` \| (.*) \|$", section, re.MULTILINE)
        for name in re.findall(r"`([\w.]+)`", names)
    }
    found = towns.query(
        """
        CALL () {
          MATCH (x:Document|File|Sentence|Word) RETURN x, labels(x)[0] AS owner
          UNION ALL MATCH ()-[x:USES|PROJECTION|CLOSE_TO|SIMILAR_TO|IN|DOC_Cove]->() RETURN x, type(x) AS owner
        }
        UNWIND keys(x) AS key
        WITH * WHERE x[key] <> [] AND key <> 'note'
        RETURN DISTINCT owner, key, replace(valueType(x[key]), ' NOT NULL', '') AS kind
        """
    )
    assert len(found) > 50
    missing = [
        row
        for row in found.to_numpy().tolist()
        if documented.isdisjoint({(row[1], row[2]), (f"{row[0]}.{row[1]}", row[2])})
    ]
    assert missing == []
