import pandas as pd
import pytest

import muncoda
from muncoda.cypher import schema, writes
from muncoda.cypher.write_lock import writing
from muncoda.errors import ConflictError, InputError, LimitError, NotFoundError, QueryError, SettingsError
from muncoda.network import multiplex_of
from tests.samples import METADATA, TEXTS, write_folder
from tests.study.graphs import TINY, dump, edit, empty, names, one

SOME = {name: text for name, text in TEXTS.items() if name < "energy1"}
REST = {name: text for name, text in TEXTS.items() if name not in SOME}
ANNOTATE = """
MATCH (d:Document {name: 'coast1'})<-[:IN]-(f)<-[:FROM]-(s {position: 0}), (d)-[u:USES]->(a:Word {stem: 'change'}),
  (a)-[r:DOC_coast1]->(b {stem: 'climate'}), (a)-[p:PROJECTION]->(b), (d)-[t:SIMILAR_TO]->({name: 'coast2'})
SET d:Checked, d.note = 1, f.note = 1, s.note = 1, u.note = 1, a.note = 1, r.note = 1, p.note = 1, t.note = 1
CREATE (:Memo {note: 1})-[:FROM {note: 1}]->(s), (a)-[:DOC_mine {note: 1}]->(b), (:Word {stem: 'mine', note: 1})
"""
ANNOTATIONS = "RETURN COUNT { (n {note: 1}) } + COUNT { ()-[{note: 1}]->() } + COUNT { (:Checked) }"


def fresh(workspace, *arguments, **settings):
    empty(workspace)
    workspace.load(*arguments, **settings)
    return dump(workspace)


@pytest.mark.slow
def test_loading_twice_changes_nothing(workspace, tmp_path, monkeypatch):
    folder = write_folder(tmp_path / "plans")
    workspace.run(folder, metadata=METADATA)
    first, ids = dump(workspace), one(workspace, "MATCH ()-[r]->() RETURN collect(elementId(r))")
    monkeypatch.setattr(
        "muncoda.loader.reading.files.parse_each", lambda *_: pytest.fail("An unchanged file was read again.")
    )
    for again in (lambda: workspace.load(folder), workspace.load, workspace.analyze, lambda: workspace.run(folder)):
        again()
        assert dump(workspace) == first
    assert one(workspace, "MATCH ()-[r]->() RETURN collect(elementId(r))") == ids


def test_add_and_remove_give_the_graph_of_a_fresh_load(workspace):
    whole, part = fresh(workspace, TEXTS), fresh(workspace, SOME)
    workspace.add(REST)
    assert dump(workspace) == whole
    workspace.analyze()
    scored_whole = dump(workspace)
    workspace.remove(*REST)
    scored_part = dump(workspace)
    workspace.add(REST)
    assert dump(workspace) == scored_whole
    workspace.remove(*REST, analyze=False)
    assert dump(workspace) == part
    assert fresh(workspace, SOME, analyze=True) == scored_part


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"min_documents": 3, "min_tfidf": 0.2},
        {"stemmer": "none", "window": 3, "phrases": ["climate change"]},
        {"layer_by": "subject"},
        {"where": "subject=land"},
    ],
)
def test_new_settings_give_the_graph_of_a_fresh_load_and_lose_no_text(workspace, settings):
    corpus = muncoda.read(TEXTS, metadata=METADATA)
    changed, usual = fresh(workspace, corpus, **settings), fresh(workspace, corpus)
    workspace.analyze()
    workspace.load(**settings)
    assert dump(workspace) == changed
    workspace.load(reset=True)
    assert dump(workspace) == usual


@pytest.mark.slow
def test_additions_survive(workspace):
    workspace.run(SOME)
    edit(workspace, ANNOTATE)
    assert one(workspace, ANNOTATIONS) == 13
    steps = [
        lambda: workspace.add(REST),
        workspace.analyze,
        lambda: workspace.remove("land1"),
        lambda: workspace.run(tf_k=0.2),
    ]
    for step in steps:
        step()
        assert one(workspace, ANNOTATIONS) == 13
    assert one(workspace, "MATCH ()-[t:SIMILAR_TO {note: 1}]->() RETURN t.ls") > 0
    assert one(workspace, "MATCH ({name: 'coast1'})-[t:SIMILAR_TO]-({name: 'coast2'}) RETURN count(t)") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("annotation", "change", "listed"),
    [
        (
            "MATCH (w:Word {stem: 'reef'}) SET w:Mine",
            {"stop_words": ["reef"]},
            "Word nodes that carry your additions: reef",
        ),
        ("MATCH (w:Word {stem: 'reef'}) CREATE (w)-[:IN]->(:Topic)", {"stop_words": ["reef"]}, "reef"),
        ("MATCH ()-[r:DOC_land1]->() SET r.note = 1", {"top_pairs": 5}, "DOC_land1"),
        ("MATCH ()-[r:CLOSE_TO]-({stem: 'reef'}) SET r.note = 1", {"stop_words": ["reef"]}, "CLOSE_TO"),
        ("MATCH (d:Document {name: 'land1'}) SET d.note = 1", {"layer_by": "subject"}, "Document nodes.*land1"),
        ("MATCH (d:Document) SET d.size = 1", {"metadata": METADATA.assign(size=2)}, "would overwrite: size"),
    ],
)
def test_a_change_that_would_drop_an_addition_lists_it_and_stops(workspace, annotation, change, listed):
    workspace.load(TEXTS, metadata=METADATA)
    workspace.analyze()
    edit(workspace, annotation)
    before = dump(workspace)
    with pytest.raises(ConflictError, match=listed):
        workspace.load(**change)
    assert dump(workspace) == before
    workspace.load(**change, replace=True)
    assert dump(workspace) != before


def test_stored_text_is_not_dropped_or_overwritten_unasked(workspace):
    other, before = fresh(workspace, REST | {"coast1": "Newer plans differ."}), fresh(workspace, SOME)
    with pytest.raises(ConflictError, match="stored text of: coast1, coast2, coast3, coast4"):
        workspace.load(REST)
    with pytest.raises(ConflictError, match="different text under the same name, of: coast1"):
        workspace.add({"coast1": "Newer plans differ."})
    assert dump(workspace) == before
    workspace.load(REST | {"coast1": "Newer plans differ."}, replace=True)
    assert dump(workspace) == other


@pytest.mark.parametrize(
    ("annotation", "listed"),
    [
        ("MATCH (d:Document {name: 'odd'}) SET d.note = 1", "Document nodes that carry your additions: odd"),
        ("MATCH (d:Document {name: 'odd'}) SET d.subject = 'mine'", "Document nodes that carry your additions: odd"),
        ("MATCH (f:File {name: 'odd'}) CREATE (:Note)-[:ABOUT]->(f)", "File nodes that carry your additions: odd"),
        ("MATCH (s:Sentence {text: 'Zebras graze.'}) SET s:Key", "sentences that carry your additions: 1 in odd"),
        ("MATCH (w:Word {stem: 'zebra'}) SET w.note = 1", "Word nodes that carry your additions: zebra"),
        ("MATCH ({name: 'odd'})-[r:USES]->({stem: 'zebra'}) SET r.note = 1", r"\(odd\)-\[:USES\]->\(zebra\)"),
        ("MATCH ()-[r:DOC_odd]->() SET r.note = 1", "DOC_odd"),
    ],
)
def test_remove_lists_the_additions_that_would_go_and_stops(workspace, annotation, listed):
    workspace.load(TINY | {"odd": "Zebras graze."}, metadata=pd.DataFrame({"file": list(TINY), "subject": "sea"}))
    edit(workspace, annotation)
    before = dump(workspace)
    for change in (lambda: workspace.remove("odd"), lambda: workspace.load(TINY)):
        with pytest.raises(ConflictError, match=listed):
            change()
    assert dump(workspace) == before
    assert names(workspace.remove("odd", replace=True)) == sorted(TINY)


def test_remove_takes_exact_names_and_says_what_went(workspace, caplog):
    workspace.load(TINY | {"budget": "Costs rise.", "act": "Laws bind.", "act.1": "Laws change."})
    with caplog.at_level("INFO", "muncoda"):
        workspace.remove("act.1")
    assert "Removed the stored text of act.1." in caplog.text
    for name in ("act.1", "budget.v3", "BUDGET", "bud"):
        with pytest.raises(NotFoundError, match=r"Nearest: (act|budget).*Nothing was removed"):
            workspace.remove("act", name)
    assert workspace.documents()["name"].tolist() == sorted([*TINY, "act", "budget"])


def test_a_name_too_long_for_the_index_is_refused_before_any_write(workspace):
    workspace.load(TINY, metadata=pd.DataFrame({"file": list(TINY), "group": ["x" * 9000, "y", "z"]}))
    before = dump(workspace)
    with pytest.raises(LimitError, match="9,000 characters"):
        workspace.load(layer_by="group")
    with pytest.raises(LimitError, match="cannot index a value of over 8,000 bytes"):
        workspace.query("CREATE (:Word {stem: $stem})", stem="x" * 9000, write=True)
    assert dump(workspace) == before


def test_an_unreadable_file_never_replaces_stored_text(workspace, tmp_path):
    folder = write_folder(tmp_path / "plans")
    sentences = len(multiplex_of(workspace.load(folder)).text.sentences)
    (folder / "land1.txt").write_bytes(b"")
    network = workspace.load(folder, replace=True)
    assert len(multiplex_of(network).text.sentences) == sentences and [
        skipped.name for skipped in multiplex_of(network).cautions.skipped
    ] == ["land1"]


def test_metadata_is_kept_joined_and_replaced(workspace):
    workspace.load(TEXTS, metadata=METADATA)
    assert multiplex_of(workspace.load(TEXTS)).columns == ["subject", "year"]
    workspace.load(metadata=METADATA[["file"]].assign(year=1.5, kind="plan"))
    assert workspace.documents()[["kind", "subject", "year"]].values.tolist()[0] == ["plan", "coast", 1.5]
    workspace.load(TEXTS, metadata=METADATA)
    assert dump(workspace) == fresh(workspace, TEXTS, metadata=METADATA)


@pytest.mark.slow
def test_bad_input_leaves_the_graph_as_it_was(workspace, tmp_path):
    workspace.run(SOME)
    before = dump(workspace)
    for attempt, error in [
        (lambda: workspace.load(tmp_path / "missing", replace=True), InputError),
        (lambda: workspace.load({"one": "Reefs die."}, replace=True), InputError),
        (lambda: workspace.load(preset="paper"), SettingsError),
        (lambda: workspace.remove("coast1", "coast2", "coast3"), InputError),
        (lambda: workspace.analyze(measure="nearness"), NotFoundError),
        (lambda: workspace.analyze(top_pairs=3), SettingsError),
        (lambda: workspace.run(top_pairs=3, color_by="region"), NotFoundError),
    ]:
        with pytest.raises(error):
            attempt()
        assert dump(workspace) == before


def test_links_are_not_written_if_one_of_their_ends_has_gone(workspace):
    workspace.load(TINY)
    before = dump(workspace)
    links = pd.DataFrame({"start": ["gone", "reef"], "end": ["storm", "water"], "max": 1.0})
    with pytest.raises(QueryError), writing(workspace._connection()) as writer:
        writes.create(writer, schema.PROJECTION, links)
    assert dump(workspace) == before
