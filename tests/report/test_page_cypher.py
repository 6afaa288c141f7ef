"""The Cypher that the report offers, pasted into a real Neo4j, gives the rows of its view."""

import pytest

import muncoda
from tests.report.plans import METADATA, TEXTS, TOPICS, label

pytest_plugins = ["tests.report.reading"]


@pytest.mark.slow
def test_each_offered_query_returns_the_rows_that_its_view_shows(read_report, workspace):
    workspace.load(muncoda.read(TEXTS, metadata=METADATA))
    workspace.analyze()
    network = workspace.network()
    reader = read_report(network, topics={"sea": TOPICS["sea"]})

    def both(card):
        stored = workspace.query(reader.cypher(card))
        assert len(stored)
        return reader.rows(card), stored

    reader.open("document", document="town00")
    shown, stored = both(reader.card("word network"))
    assert [(row["pair"], int(row["count"])) for row in shown] == list(
        zip(stored.word1 + " + " + stored.word2, stored["count"], strict=True)
    )
    reader.card("In its own words").locator(".term").first.click()
    shown, stored = both(reader.dialog)
    assert [row["text"] for row in shown] == stored.text.tolist()
    reader.close_dialog()

    reader.open("theme")
    shown, stored = both(reader.card("most room"))
    assert {row["document"]: int(row["sentences"]) for row in shown} == dict(
        zip(map(label, stored.document), stored.sentences, strict=True)
    )

    reader.open("search", **{"for": "lagoon"})
    shown, stored = both(reader.card("Its neighbours"))
    assert [(row["word"], int(row["layers"])) for row in shown] == list(zip(stored.word, stored.layers, strict=True))

    reader.open("alike")
    shown, stored = both(reader.card("Document map"))
    assert {row["document"]: float(row["x"]) for row in shown} == pytest.approx(
        dict(zip(map(label, stored.document), stored.x, strict=True)), abs=1e-4
    )
    shown, stored = both(reader.card("Heat map"))
    scores = {row["document"]: row for row in shown}
    assert len(stored) == 16 * 15 / 2
    for row in stored.itertuples():
        assert float(scores[label(row.document1)][label(row.document2)]) == round(row.similarity, 3)

    reader.open("alike", measure="ls")  # the graph stores no map under another measure
    assert not reader.card("Document map").get_by_text("Cypher").count()

    reader.open("subjects")
    stored = workspace.query(reader.cypher(reader.card("The given topics")))
    drawn = {row["document"] for row in reader.rows("Topics by documents") if float(row["share of its sentences"])}
    assert drawn == set(map(label, stored.document))
