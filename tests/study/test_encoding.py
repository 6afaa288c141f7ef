import datetime
import json

import numpy as np
import pytest
from scipy import sparse

from muncoda.data.corpus import File, Sentences
from muncoda.data.layers import Layer
from muncoda.data.text import Document, Quote, Text, Vocabulary
from muncoda.runtime.results import Results
from muncoda.study.local_copy.encoding import NotDataError, decode, encode
from muncoda.study.local_copy.pieces import FolderShelf, read_piece, write_piece
from muncoda.study.local_copy.sentences import packed, unpacked


def through_a_file(value, tmp_path):
    write_piece(tmp_path / "piece", value)
    return read_piece(tmp_path / "piece")


def test_values_come_back_with_their_types(tmp_path):
    days = [datetime.date(2024, 2, 1), datetime.datetime(2024, 2, 1, 3, tzinfo=datetime.UTC)]
    value = {(1, "a"): [None, True, 1, 1.0, float("inf"), "ש\ud800", *days], "array": [{2}, frozenset("a"), ()]}
    value |= {3: Quote("a", "b", None, "ii", "c"), 4: np.float32(0.1)}
    assert repr(through_a_file(value, tmp_path)) == repr(value)


@pytest.mark.parametrize(
    "array",
    [np.eye(3, 2).T, np.arange(9)[::2], np.empty((4, 0)), np.array([True]), np.array(["ab"]), np.array([None, "a"])],
)
def test_arrays_come_back_as_they_were(array, tmp_path):
    found = through_a_file(array, tmp_path)
    np.testing.assert_array_equal(found, array, strict=True)
    assert found.flags.writeable and found.flags.aligned and np.isfortran(found) == np.isfortran(array)


def test_a_sparse_matrix_keeps_its_format(tmp_path):
    matrix = sparse.csc_array(np.array([[0, 2, 0], [1, 0, 0]], np.int32))
    found = through_a_file(matrix, tmp_path)
    assert (found.format, found.dtype, (found @ found.T).toarray().tolist()) == ("csc", np.int32, [[4, 0], [0, 1]])


def test_what_is_no_data_is_not_written(tmp_path):
    with pytest.raises(NotDataError):
        encode([print])
    write_piece(tmp_path / "piece", [print])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "node",
    [
        {"record": ["builtins", "print", ["x"]]},
        {"record": ["muncoda.__main__", "main", []]},
        {"record": ["muncoda.study.local_copy.pieces", "Path", []]},
        {"record": ["muncoda.data.text", "offsets_of", [[1]]]},
        {"array": ["O", [1], "C", 0, 8]},
    ],
)
def test_a_file_can_name_only_our_records(node):
    tree = json.dumps(node).encode()
    content = np.frombuffer(len(tree).to_bytes(8, "little") + tree + bytes(8), np.uint8)
    with pytest.raises((NotDataError, ValueError)):
        decode(content, {}.get)


def test_a_result_inside_another_is_stored_once(tmp_path):
    def shelved():
        results = Results()
        results.shelf = FolderShelf(tmp_path, results)
        return results

    first = shelved()
    layer = first.get(("inner",), lambda: Layer(np.arange(999), np.arange(999), np.ones(999)))
    first.get(("outer",), lambda: [layer])
    second = shelved()
    assert second.get(("outer",), list)[0] is second.get(("inner",), list)
    assert next(tmp_path.glob("outer.*")).stat().st_size < 999
    next(tmp_path.glob("inner.*")).unlink()
    assert shelved().get(("outer",), lambda: "computed again") == "computed again"


def test_single_sentences_are_read_from_the_packed_text(tmp_path):
    written = {"a": ["Forêts.", "", "森林 \ud800"], "b": [], "c": ["Reefs."]}
    files = [File(name, name, "", Sentences(own, *[[1] * len(own)] * 5)) for name, own in written.items()]
    documents = [Document("ab", files[:2]), Document("c", files[2:])]
    text = Text(documents, Vocabulary([], [], []), np.zeros(0, int), np.zeros(5, int))
    write_piece(tmp_path / "text", packed(text))
    again, wanted = unpacked(read_piece(tmp_path / "text")), np.array([3, 2, 0, 0, 1])
    assert again.texts(wanted) == [text.sentences[sentence] for sentence in wanted]
    assert [quote.document for quote in again.quotes(wanted)] == ["c", "ab", "ab", "ab", "ab"]
    assert again.quotes(wanted) == text.quotes(wanted) and again.files == files
