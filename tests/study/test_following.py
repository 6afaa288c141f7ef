"""Annotations follow their files, sentences and words."""

import pytest

from muncoda.errors import ConflictError
from tests.samples import write_folder
from tests.study.graphs import TINY, Cut, cut_after, dump, edit, empty, one

ON_A = """
MATCH (d:Document {name: 'a'})<-[i:IN]-(f)<-[:FROM]-(s {position: 1}), (d)-[u:USES]->(w {stem: 'reef'}),
  (w)-[r:DOC_a]-({stem: 'shelter'})
OPTIONAL MATCH (d)-[t:SIMILAR_TO]-({name: 'b'})
SET d:Read, d.note = 1, f.note = 1, s.note = 1, u.note = 1, r.note = 1, i.note = 1, t.note = 1
CREATE (:Memo)-[:ABOUT]->(d)
"""
UNANNOTATE = [
    "MATCH (m:Memo) DETACH DELETE m",
    "MATCH (n) REMOVE n:Read, n.note",
    "MATCH ()-[r]->() REMOVE r.note",
]
WORDS = {  # model-written
    "a": "Reefs shelter the harbour. A reef feeds fishers.",
    "b": "Storms damage reefs. The reef recovers.",
    "c": "Corals feed fishers. Corals shelter the harbour.",
}


def fresh(workspace, *source, **settings):
    empty(workspace)
    workspace.load(*source, **settings)
    workspace.analyze()
    return dump(workspace)


def unannotated(workspace):
    for query in UNANNOTATE:
        edit(workspace, query)
    workspace.analyze()
    return dump(workspace)


def notes_of_words(workspace):
    return dict(one(workspace, "MATCH (w:Word) WHERE w.note IS NOT NULL RETURN collect([w.stem, w.note])"))


def notes_of_pairs(workspace):
    query = "MATCH (a:Word)-[r]->(b:Word) WHERE r.note IS NOT NULL RETURN collect([a.stem, type(r), b.stem, r.note])"
    return sorted(one(workspace, query))


@pytest.mark.parametrize(
    ("names", "new"),
    [({"a": "z"}, "z"), pytest.param({"a": "c", "c": "a"}, "c", marks=pytest.mark.slow)],
    ids=["renamed", "swapped"],
)
def test_a_renamed_file_keeps_its_annotations(workspace, names, new):
    renamed = {names.get(name, name): text for name, text in TINY.items()}
    wanted = fresh(workspace, renamed)
    fresh(workspace, TINY)
    edit(workspace, ON_A)
    workspace.load(renamed)
    workspace.analyze()
    found = one(
        workspace,
        """
        MATCH (:Memo)-[:ABOUT]->(d:Read {note: 1})<-[:IN {note: 1}]-(f {note: 1})<-[:FROM]-(s {note: 1}),
          (d)-[:USES {note: 1}]->(w)-[r {note: 1}]-(:Word), (d)-[t:SIMILAR_TO {note: 1}]-(other)
        RETURN collect([d.name, f.name, s.text, w.stem, type(r), r.document, other.name, t.ls IS NOT NULL])
        """,
    )
    assert found == [[new, new, "Reefs shelter the harbour.", "reef", f"DOC_{new}", new, "b", True]]
    assert unannotated(workspace) == wanted


def test_a_file_renamed_over_another_lists_what_that_one_carries(workspace):
    workspace.load(TINY)
    edit(workspace, "MATCH (d:Document) SET d.note = d.name")
    over = {"b": TINY["a"], "c": TINY["c"]}
    with pytest.raises(ConflictError, match=r"same name, of: b\n- Document nodes that carry your additions: b\n"):
        workspace.load(over)
    workspace.load(over, replace=True)
    assert dict(one(workspace, "MATCH (d:Document) RETURN collect([d.name, d.note])")) == {"b": "a", "c": "c"}


def test_a_sentence_that_a_new_text_still_has_keeps_its_annotations(workspace):
    workspace.load(TINY)
    edit(workspace, "MATCH (s {text: 'Reefs shelter the harbour.'}) SET s.note = 1 CREATE (:Memo)-[:ABOUT]->(s)")
    newer = TINY | {"a": "A preface comes first. Tides turn. Reefs shelter the harbour."}
    with pytest.raises(ConflictError) as refused:
        workspace.load(newer)
    assert "additions" not in str(refused.value)
    workspace.load(newer, replace=True)
    assert one(workspace, "MATCH (:Memo)-->(s {note: 1})-[:FROM]->(f) RETURN collect([f.name, s.position])") == [
        ["a", 2]
    ]
    assert unannotated(workspace) == fresh(workspace, newer)


def test_the_same_bytes_read_in_another_way_need_no_replace(workspace, tmp_path):
    sentence = "The old reefs of the bay shelter the harbour from the worst storms"
    folder = write_folder(tmp_path / "plans", TINY | {"page": f"Tides turn. {sentence} of **winter**."})
    workspace.load(folder)
    edit(workspace, "MATCH (s:Sentence) WHERE s.text CONTAINS 'winter' SET s.note = 1")
    (folder / "page.txt").rename(folder / "page.md")
    workspace.load(folder)
    assert one(workspace, "MATCH (s {note: 1}) RETURN collect(s.text)") == [f"{sentence} of winter."]


def test_annotations_follow_a_word_that_splits_and_joins_again(workspace):
    wanted = fresh(workspace, WORDS, min_documents=1)
    edit(
        workspace,
        "MATCH (w:Word {stem: 'reef'})-[r:DOC_a]-({stem: 'shelter'}) SET w:Read, w.note = 1, r.note = 2"
        " CREATE (:Memo)-[:ABOUT]->(w)",
    )
    workspace.load(stemmer="none")
    assert notes_of_words(workspace) == {"reef": 1, "reefs": 1}
    assert notes_of_pairs(workspace) == [["reefs", "DOC_a", "shelter", 2]]
    assert sorted(one(workspace, "MATCH (:Memo)-[:ABOUT]->(w:Read) RETURN collect(w.stem)")) == ["reef", "reefs"]
    workspace.load(stemmer=None)
    assert notes_of_pairs(workspace) == [["reef", "DOC_a", "shelter", 2]]
    assert one(workspace, "MATCH (:Memo)-[:ABOUT]->(w:Read) RETURN collect([w.stem, w.note])") == [["reef", 1]]
    assert unannotated(workspace) == wanted


def test_words_that_join_keep_both_values(workspace, caplog):
    workspace.load(WORDS, min_documents=1)
    edit(workspace, "MATCH (w:Word)-[r:PROJECTION]-({stem: 'shelter'}) WHERE w.stem <> 'harbor' SET r.note = w.stem")
    edit(workspace, "MATCH (w:Word) WHERE w.stem IN ['reef', 'coral'] SET w.note = w.stem")
    workspace.load(thesaurus={"coral": "reef"})
    assert one(workspace, "MATCH (w:Word {stem: 'reef'}) RETURN [w.note, w.note_coral]") == ["reef", "coral"]
    pair = one(workspace, "MATCH ({stem: 'reef'})-[r:PROJECTION]->({stem: 'shelter'}) RETURN properties(r)")
    assert (pair["note"], pair["note_coral_shelter"], pair["documents"]) == ("reef", "coral", 2)
    assert "note_coral" in caplog.text


@pytest.mark.slow
def test_a_cut_at_any_write_neither_loses_nor_doubles_an_annotation(workspace):
    results = []
    renamed = {"z": TINY["a"], "b": TINY["b"], "c": TINY["c"]}
    for last in (1000, *range(14)):
        fresh(workspace, TINY, min_documents=1)
        edit(workspace, ON_A)
        edit(workspace, "MATCH (w:Word {stem: 'reef'}) SET w.note = 1 CREATE (:Memo)-[:ABOUT]->(w)")
        with cut_after(last):
            try:
                workspace.load(renamed, stemmer="none")
            except Cut:
                assert results
        workspace.load(renamed, stemmer="none")
        results.append(dump(workspace))
    assert notes_of_words(workspace) == {"reefs": 1}
    assert all(result == results[0] for result in results)
