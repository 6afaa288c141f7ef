import os
import shutil
import stat
import sys
from pathlib import Path

import pymupdf
import pytest

import muncoda
from muncoda.errors import InputError
from muncoda.loader.reading.discovery import discover
from muncoda.runtime.folders import WORKSPACE_MARKER, remember_side_files, side_files
from muncoda.runtime.outputs import discard, output_file, output_folder
from tests.loader.documents import xlsx

TEXTS = {
    "a": "Forests store carbon. Farmers plant forests near rivers.",
    "b": "Forests store carbon. Rivers flood farms in spring.",
    "c": "Rivers flood farms. Solar panels power villages.",
}


@pytest.fixture(scope="module")
def network():
    return muncoda.build_network(muncoda.read(TEXTS))


@pytest.fixture
def sources(tmp_path):
    (tmp_path / "sources").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "sources" / f"{name}.txt").write_text(text)
    return tmp_path / "sources"


def write(path, data):
    with output_file(path) as partial:
        partial.write_bytes(data)


def found(*paths):
    return [file.path for file in discover(paths)]


def test_only_our_unedited_output_is_replaced(tmp_path):
    path = tmp_path / "out.txt"
    write(path, b"first")
    write(path, b"second")
    assert path.read_bytes() == b"second"
    path.write_bytes(b"edited")
    with pytest.raises(InputError, match=r"out\.txt is left as it is"):
        write(path, b"third")
    assert not discard(path) and path.read_bytes() == b"edited"
    assert sorted(file.name for file in tmp_path.iterdir()) == [".muncoda-outputs", "out.txt"]


def test_no_writer_replaces_a_file_of_the_users(network, tmp_path):
    writers = {
        "plan.pdf": lambda path: network.figure("dendrogram").save(path),
        "coding.xlsx": lambda path: network.export("xlsx", path),
        "ana.txt": lambda path: network.export("gexf", path),
        "rows.json": lambda path: network.export("vosviewer", path),
    }
    for name, writer in writers.items():
        (tmp_path / name).write_text("mine")
        with pytest.raises(InputError, match=name):
            writer(tmp_path / name)
        assert (tmp_path / name).read_text() == "mine"


def test_outputs_beside_the_sources_are_no_documents(network, sources):
    network.figure("dendrogram").save(sources / "tree.pdf")
    network.export("xlsx", sources / "tables.xlsx")
    network.export("muxviz", sources)
    network.export("vosviewer", sources / "vos")
    network.report(sources)
    assert [file.name for file in muncoda.read(sources, strict=True).files] == list(TEXTS)
    assert found(*sources.glob("[!.]*")) == ["a.txt", "b.txt", "c.txt"]
    assert found(sources / "tree.pdf") == ["tree.pdf"]
    (sources / "tree.pdf").write_bytes(b"%PDF of my own")
    assert "tree.pdf" in found(sources)


def test_a_workspace_hides_its_saved_queries_and_no_document_beside_them(network, sources):
    (sources / "queries").mkdir()
    for name in ("mine.cypher", "customer.txt"):
        (sources / "queries" / name).write_text("Where is my parcel?")
    network.report(sources)
    assert found(sources) == ["a.txt", "b.txt", "c.txt", "queries/customer.txt"]


def test_a_copy_of_an_output_is_no_document(network, sources, tmp_path):
    out = tmp_path / "out"
    network.report(out)
    network.figure("map").save(out / "map.pdf")
    write(out / "brief.md", b"# A brief")
    write(out / "brief.docx", xlsx([["a zip archive, as a DOCX file is"]]))
    for name in ("report.html", "map.pdf", "brief.md", "brief.docx"):
        shutil.copy(out / name, sources / f"copy of {name}")
    assert found(sources) == ["a.txt", "b.txt", "c.txt"]
    with pymupdf.open(out / "map.pdf") as document:
        assert len(document) == 1 and not document.is_repaired


def test_what_the_first_release_wrote_is_still_ours(sources):
    (sources / "tables").mkdir()
    old = {WORKSPACE_MARKER: "", "report.html": "old", "tables/words.csv": "old", "tables/pairs.csv": "old"}
    for name, text in (old | {".muncoda-export": "map.txt\n", "map.txt": "old map"}).items():
        (sources / name).write_text(text)
    assert found(sources) == ["a.txt", "b.txt", "c.txt"]
    for name in ("report.html", "map.txt", "tables/words.csv", "tables/pairs.csv"):
        write(sources / name, b"new")
        assert (sources / name).read_bytes() == b"new"


def test_a_table_that_is_open_in_excel_leaves_the_rest_up_to_date(network, tmp_path, monkeypatch):
    network.report(tmp_path)
    (tmp_path / "report.html").unlink()
    replace = Path.replace

    def refused(self, target):
        if target.name == "words.csv":
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", refused)
    with pytest.raises(InputError, match=r"words\.csv: another program, such as Excel"):
        network.report(tmp_path)
    assert (tmp_path / "report.html").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="its rights are no mode")
def test_files_are_written_in_a_folder_with_the_usual_rights(tmp_path):
    (tmp_path / "usual").mkdir()
    with output_folder(tmp_path / "out") as staging:
        assert stat.S_IMODE(staging.stat().st_mode) == stat.S_IMODE((tmp_path / "usual").stat().st_mode)


def test_word_lists_are_no_documents(sources):
    (sources / "stop.txt").write_text("spring")
    (sources / "own.toml").write_text('stop-words = "stop.txt"')
    for settings in ({"settings": sources / "own.toml"}, {"stop_words": sources / "stop.txt"}):
        assert [file.name for file in muncoda.read(sources, **settings).files] == list(TEXTS)


def test_side_files_move_with_their_workspace(tmp_path):
    remember_side_files(tmp_path / "old/study", [tmp_path / "old/stop.txt"])
    remember_side_files(tmp_path / "old/study", [tmp_path / "old/topics.txt"])
    new = (tmp_path / "old").rename(tmp_path / "new")
    assert [os.path.relpath(path, new) for path in side_files(new / "study")] == ["stop.txt", "topics.txt"]
    remember_side_files(new / "study", [], reset=True)
    assert side_files(new / "study") == []
