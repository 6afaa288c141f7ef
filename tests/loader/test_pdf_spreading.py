"""Scanned pages are recognised on all the workers, with the text that one worker gives."""

import shutil
from concurrent.futures import BrokenExecutor

import pymupdf
import pytest

import muncoda
from muncoda.loader.reading import recognition
from muncoda.loader.reading.files import read_files
from muncoda.runtime import parallel
from tests.loader.pdfs import PROSE, add_scan, as_html, texts, typeset
from tests.runtime.dask_cluster import cluster

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")]


def scan(paragraphs):
    made = pymupdf.open()
    for paragraph in paragraphs:
        page = pymupdf.open(stream=typeset(as_html([paragraph])))
        page[0].set_cropbox(pymupdf.Rect(0, 0, 595, 200))
        add_scan(made, page.tobytes())
    return made


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scans")
    scan(PROSE[:3]).save(folder / "long.pdf")
    scan(PROSE[3:]).save(folder / "short.pdf")
    return folder


def paragraphs(corpus):
    return corpus.sentences().groupby(["document", "page"]).text.agg(" ".join).tolist()


def test_each_page_is_a_task_of_its_own(folder, monkeypatch):
    tasks, recognise = [], recognition._recognise
    monkeypatch.setattr(recognition, "_recognise", lambda share: tasks.append(share.numbers) or recognise(share))
    assert paragraphs(muncoda.read(folder, jobs=1)) == PROSE
    assert tasks == [[1], [2], [3], [1]]
    assert texts((folder / "long.pdf").read_bytes()) == PROSE[:3]


def test_on_two_cores(folder):
    assert paragraphs(muncoda.read(folder, jobs=2)) == PROSE


def test_on_dask(folder):
    pytest.importorskip("distributed")
    with cluster() as running:
        assert paragraphs(muncoda.read(folder, scheduler=running.address)) == PROSE


def test_a_locked_scan_is_read_with_the_password_that_was_typed(tmp_path):
    scan(PROSE[:1]).save(tmp_path / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    with parallel.using(jobs=1):
        corpus = read_files(tmp_path, password=lambda path: "sesame")
    assert paragraphs(corpus) == PROSE[:1]


def test_a_crash_loses_only_the_file_at_fault(folder, monkeypatch):
    recognise = recognition._recognise

    def crashing(share):
        if share.content.name == "long":
            raise BrokenExecutor
        return recognise(share)

    monkeypatch.setattr(recognition, "_recognise", crashing)
    corpus = muncoda.read(folder, jobs=1)
    assert paragraphs(corpus) == PROSE[3:]
    assert [(skipped.name, "crashed" in skipped.cause) for skipped in corpus.skipped] == [("long", True)]
