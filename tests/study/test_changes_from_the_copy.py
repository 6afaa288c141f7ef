"""A change starts from the local copy only while that is just what the graph holds."""

from contextlib import closing

import pytest

import muncoda
from muncoda.cypher import reads
from muncoda.cypher.connection import Connection
from muncoda.cypher.write_lock import Writer
from muncoda.study import updating
from muncoda.study.stored import read_stored, stored_in
from tests.samples import METADATA, TEXTS
from tests.study.graphs import TINY, dump, edit, one

MORE = {"d": "Reefs shelter fishers. Storms flood crops."}  # model-written


def from_copy(workspace):
    workspace.network()
    held = workspace._copy.untouched()
    return held and stored_in(*held)


def plain(stored):
    files = [(own.file, own.document, list(own.stems), list(own.positions)) for own in stored.files.values()]
    unseen = [(own.file.reading, own.file.folder) for own in stored.files.values()]  # they count in no comparison
    return stored.state, files, unseen, stored.metadata, stored.theme_edits


@pytest.mark.parametrize("settings", [{}, {"layer_by": "subject", "drop_shared": True}])
def test_the_copy_gives_what_the_graph_gives(workspace, settings):
    workspace.load(TEXTS, metadata=METADATA, **settings)
    edit(workspace, "MATCH (f:File {name: 'land1'}) SET f.note = date('2020-01-02'), f.subject = 'coast'")
    assert from_copy(workspace) is None
    workspace.load()
    assert plain(from_copy(workspace)) == plain(read_stored(workspace._connection()))


def test_text_that_the_network_leaves_out_is_not_lost(workspace):
    workspace.load(TEXTS, metadata=METADATA, where="subject=land")
    assert from_copy(workspace) is None
    assert workspace.add(MORE, reset=True).names == sorted([*TEXTS, *MORE])


def test_a_corpus_that_was_edited_in_place_is_stored_anew(workspace):
    workspace.load(corpus := muncoda.read(TINY))
    corpus.files[0].sentences.text[0] = "Quokkas flood the harbour."
    workspace.load(corpus, replace=True)
    assert one(workspace, "RETURN COUNT { (:Sentence {text: 'Quokkas flood the harbour.'}) }") == 1


def test_a_property_that_the_copy_cannot_hold_only_costs_a_read(workspace):
    workspace.load(TINY)
    edit(workspace, "MATCH (f:File {name: 'a'}) SET f.place = point({x: 1, y: 2})")
    workspace.load()
    assert workspace._copy._head().is_untouched and from_copy(workspace) is None
    workspace.add(MORE)
    assert one(workspace, "MATCH (f:File {name: 'a'}) RETURN f.place.y") == 2


def test_adding_reads_no_sentences_and_leaves_nothing_to_analyze(workspace, monkeypatch):
    workspace.load(TINY)
    workspace.analyze()
    monkeypatch.setattr(reads, "files", lambda *_: pytest.fail("The sentences were read."))
    workspace.add(MORE)
    assert len(workspace.query("nearest-documents", document="d")) == 3
    monkeypatch.setattr(Writer, "write", lambda *_: pytest.fail("The graph was written."))
    assert workspace.analyze().names == ["a", "b", "c", "d"]


def test_analyze_mends_a_score_that_another_client_changed(workspace):
    workspace.load(TINY)
    workspace.analyze()
    before = dump(workspace)
    edit(workspace, "MATCH ()-[r:CLOSE_TO]->() DELETE r")
    workspace.load()
    workspace.analyze()
    assert dump(workspace) == before


def test_an_edit_before_the_lock_is_taken_is_kept(workspace, monkeypatch):
    def after_an_edit(connection):
        with closing(Connection(connection.login)) as bloom:
            bloom.write(("MATCH (s:Sentence {text: 'Storms damage reefs.'}) SET s.text = 'Quokkas damage reefs.'", {}))
        return writing(connection)

    workspace.load(TINY)
    writing = updating.writing
    monkeypatch.setattr(updating, "writing", after_an_edit)
    workspace.add(MORE)
    assert one(workspace, "RETURN COUNT { (:Document {name: 'b'})-[:USES]->(:Word {text: 'quokkas'}) }") == 1
