"""Themes in the graph."""

from tests.answers.towns import METADATA, TEXTS, towns


def test_the_graph_holds_the_themes_and_their_sentences_beside_an_analysts_own(workspace):
    workspace.load(TEXTS, metadata=METADATA)
    theme = towns().themes().iloc[0]
    workspace.query("CREATE (:Theme {name: $name, mine: true})", name=theme.theme, write=True)
    workspace.analyze()

    columns = ["theme", "area", "documents", "sentences"]
    stored = workspace.query(
        "MATCH (t:Theme {muncoda: true}) RETURN t.name AS theme, t.area AS area, t.documents AS documents,"
        " t.sentences AS sentences ORDER BY theme"
    )
    assert stored.to_numpy().tolist() == towns().themes().sort_values("theme")[columns].to_numpy().tolist()

    sentences = towns().themes(theme.theme, part="sentences", limit=None)
    found = workspace.query("theme-sentences", theme=theme.theme.upper(), limit=1000)
    assert sorted(zip(found.document, found.text, strict=True)) == sorted(
        zip(sentences.document, sentences.quote, strict=True)
    )
    counts = workspace.query("theme-documents", theme=theme.theme).set_index("document").sentences
    assert counts.to_dict() == sentences.document.value_counts().to_dict()
    own = workspace.query("document-themes", document=counts.index[0]).set_index("theme").sentences
    assert own[theme.theme] == counts.iloc[0]

    workspace.load(top_pairs=20)
    assert workspace.query("MATCH (t:Theme) RETURN t.mine AS mine").mine.tolist() == [True]
