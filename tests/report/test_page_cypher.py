"""The Cypher that the report offers, pasted into a real Neo4j."""

import muncoda
from tests.samples import METADATA, TEXTS

pytest_plugins = ["tests.report.reading"]


def test_each_offered_query_leads_to_what_its_picture_shows(read_report, workspace):
    workspace.load(muncoda.read(TEXTS, metadata=METADATA))
    workspace.analyze()
    reader = read_report(workspace.network(), topics={"sea": ["reef", "solar storm", "sea level"]})
    for tab in reader.tabs():
        reader.open(tab)
        for figure in reader.page.locator("figure").all()[:3]:
            figure.get_by_role("button", name="Cypher").click()
            assert len(workspace.query(figure.locator("pre").inner_text())), tab

    def both(tab, title, shown, stored):
        reader.open(tab)
        found = workspace.query(reader.cypher(title))
        return [int(row[shown]) for row in reader.rows(title) if int(row[shown])], found[stored].tolist()

    for case in (
        ("Subjects", "by topic", "sentences", "sentences"),
        ("Each document", "word network", "count", "count"),
        ("Find a word", "documents use it", "uses", "count"),
        ("Find a word", "Its neighbours", "layers", "layers"),
    ):
        shown, stored = both(*case)
        assert sorted(shown) == sorted(stored) != [], case
