import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from muncoda import using
from muncoda.runtime.embeddings import Embeddings
from muncoda.runtime.sentence_model import NoModelError, SentenceModel, sentence_model
from tests.models import need_model

TEXTS = ["We will plant trees on bare hills.", "Reforestation", "The striker scored twice."]


@pytest.fixture
def model():
    return need_model()


@pytest.fixture
def embedded(model, monkeypatch):
    """The texts that reach the model."""
    seen, embed = [], SentenceModel.embed
    monkeypatch.setattr(SentenceModel, "embed", lambda self, texts: seen.extend(texts) or embed(self, texts))
    return seen


@contextmanager
def hub(monkeypatch, cache, answer):
    """A hub on this machine, and an empty cache. Yields the paths that were asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            status, content = answer(self.path.split("/", 5)[5])
            self.send_response(status)
            self.end_headers()
            self.wfile.write(content)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("MUNCODA_CACHE", str(cache))
        monkeypatch.delenv("MUNCODA_MODEL", raising=False)
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        try:
            yield asked
        finally:
            server.shutdown()


def test_like_meanings_are_near(model):
    vectors = Embeddings().of(TEXTS)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-3)
    assert vectors[0] @ vectors[1] > 0.3 > 0.15 > vectors[2] @ vectors[1]


def test_a_vector_depends_on_its_text_alone(model):
    with using(jobs=1):
        alone = model.embed(TEXTS[:1])
    with using(jobs=2):
        among_many = model.embed([*TEXTS, "", "long " * 5000] * 14)
    assert (among_many[::5] == alone).all()


def test_the_cache_spares_the_model_and_holds_no_text(embedded, tmp_path):
    first = Embeddings(tmp_path).of([*TEXTS, TEXTS[0]])
    assert (Embeddings(tmp_path).of([*TEXTS, TEXTS[0]]) == first).all()
    assert embedded == TEXTS
    (file,) = tmp_path.glob("*/*")
    assert b"trees" not in file.read_bytes()


@pytest.mark.parametrize("damage", [lambda data: data[:1000], lambda data: b"", lambda data: data[:-9] + bytes(9)])
def test_a_damaged_cache_changes_nothing(model, tmp_path, damage):
    first = Embeddings(tmp_path).of(TEXTS)
    (file,) = tmp_path.glob("*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert (Embeddings(tmp_path).of(TEXTS) == first).all()


def test_many_cache_files_become_one(embedded, tmp_path):
    texts = [f"text {number}" for number in range(35)]
    for text in texts:
        Embeddings(tmp_path).of([text])
    assert len(list(tmp_path.glob("*/*"))) == 3
    Embeddings(tmp_path).of(texts)
    assert embedded == texts


def test_a_cache_that_cannot_be_written_is_done_without(model, tmp_path):
    (tmp_path / "cache").touch()
    assert Embeddings(tmp_path / "cache").of(TEXTS).shape == (3, 384)


def test_the_model_is_fetched_once(model, monkeypatch, tmp_path):
    with hub(monkeypatch, tmp_path, lambda name: (200, (model.folder / name).read_bytes())) as asked:
        assert (sentence_model().embed(TEXTS) == model.embed(TEXTS)).all()
        again = "from muncoda.runtime.sentence_model import sentence_model; sentence_model()"
        subprocess.run([sys.executable, "-c", again], check=True, timeout=60)
    assert len(asked) == 2


@pytest.mark.parametrize(("status", "cause"), [(200, "another file came"), (403, "HTTP 403"), (503, "RetryError")])
def test_a_failed_download_is_named_and_not_kept(monkeypatch, tmp_path, status, cause):
    with hub(monkeypatch, tmp_path, lambda name: (status, b"Please sign in")) as asked:
        with pytest.raises(NoModelError, match=f"{cause}.*MUNCODA_MODEL"):
            sentence_model()
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
        with pytest.raises(NoModelError, match="HF_HUB_OFFLINE"):
            sentence_model()
    assert len(asked) == 1
    assert not list(tmp_path.iterdir())


def test_a_named_folder_is_used_as_it_is(model, monkeypatch, tmp_path):
    monkeypatch.setenv("MUNCODA_MODEL", str(tmp_path / "copy"))
    with pytest.raises(NoModelError, match=r"tokenizer\.json is missing"):
        sentence_model()
    shutil.copytree(model.folder, tmp_path / "copy")
    assert sentence_model().folder == tmp_path / "copy"


def test_missing_libraries_are_named(model, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(NoModelError, match="pip install onnxruntime"):
        SentenceModel(model.folder).embed(TEXTS)


def test_telemetry_is_off_before_onnxruntime_is_imported(model, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)  # the import fails, so nothing after it runs
    with pytest.raises(NoModelError):
        SentenceModel(model.folder).embed(TEXTS)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
