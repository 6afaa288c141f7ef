"""Reading, writing and whole runs beside their peers.

Set MUNCODA_RELEASE to a checkout of the last release, and files to layers are timed beside that too.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pymupdf

import muncoda
from benchmarks import peer_script
from benchmarks.commands import run, timed
from benchmarks.timing import Row, best_of
from muncoda.cypher import writes
from muncoda.cypher.schema import LAYER, WORD
from muncoda.cypher.write_lock import writing
from muncoda.data.text import Document
from muncoda.loader.building import index
from muncoda.loader.layers.pairs import count_pairs
from muncoda.loader.words import english
from muncoda.network import multiplex_of
from muncoda.report.page import write_page
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import map_positions, measure_name
from muncoda.scores.measures import MEASURES
from muncoda.scores.words import layer_centralities
from muncoda.settings import Settings
from muncoda.study import rows as graph_rows
from muncoda.study.restoring import read_layers

_BUILDING = """
import logging, sys, time
logging.disable(logging.WARNING)
for _ in range(3):
    start = time.perf_counter()
    import muncoda
    muncoda.build_network(muncoda.read(sys.argv[1]))
    print(time.perf_counter() - start)
"""


def rows(corpora: Path) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        if release := os.environ.get("MUNCODA_RELEASE"):
            yield from beside_release(corpora, Path(release).resolve())
        yield from _reading(corpora, Path(scratch))
        yield from _layers(corpora, Path(scratch))
        yield from _runs(corpora, Path(scratch))


def beside_release(corpora: Path, release: Path, rounds: int = 3) -> Iterator[Row]:
    """Files to pair counts and layers, with default settings. The two sides take turns, in new processes."""
    if not (release / "muncoda").is_dir():
        raise SystemExit(f"{release} is no checkout of MUNCoDA.")

    def seconds(checkout: Path, name: str) -> list[float]:
        command = [sys.executable, "-c", _BUILDING, corpora / name]
        return list(map(float, subprocess.check_output(command, cwd=checkout).split()))  # -c imports from there

    for name in ("climate75", "un2010s"):
        times = [[seconds(checkout, name) for checkout in (Path(__file__).parents[1], release)] for _ in range(rounds)]
        ours, theirs = np.min(times, axis=0).tolist()
        yield Row(f"{name} to layers", min(ours[1:]), "The last release", min(theirs[1:]), "within 1.25x")
        yield Row("The same in a new process, with imports", ours[0], "The last release", theirs[0], "within 1.25x")


def _reading(corpora: Path, scratch: Path) -> Iterator[Row]:
    def ours() -> None:
        english.dictionary.cache_clear()  # a command loads it anew
        documents = [Document(file.name, [file]) for file in muncoda.read(corpora / "climate75").files]
        text, _, settings = index(documents, Settings())
        count_pairs(text, settings)

    nltk = best_of(lambda: peer_script.pair_counts(peer_script.sentences_and_stems(corpora / "climate75")), 1)
    yield Row("Files to pair counts", best_of(ours), "NLTK, each word stemmed once, and SciPy", nltk, "10x faster")

    def bare() -> None:
        for path in (corpora / "climate-pdf").iterdir():
            with pymupdf.open(path) as document:
                for page in document:
                    page.get_text()

    with patch.dict(os.environ, TESSDATA_PREFIX=str(scratch)):  # no Tesseract data there, so no OCR
        ours_pdf = best_of(lambda: muncoda.read(corpora / "climate-pdf"))
    yield Row(
        "climate-pdf to sentences, without OCR", ours_pdf, "PyMuPDF's bare text, one core", best_of(bare), "within 1.5x"
    )


def _layers(corpora: Path, scratch: Path) -> Iterator[Row]:
    """Each side writes to a new server, which has been warmed by a few of the layers."""
    network = muncoda.build_network(muncoda.read(corpora / "climate75"), min_documents=5, min_tfidf=0.4)
    edges = graph_rows.layers(multiplex_of(network), False)
    warming = edges[:150_000].assign(type="DOC_warming", document="warming")
    seconds = {}
    for side in ("ours", "py2neo"):
        with muncoda.Workspace(scratch / side) as workspace:
            connection = workspace._database.connect()
            with writing(connection) as writer:
                writes.create(writer, WORD, graph_rows.words(multiplex_of(network)))
                for frame in (warming, edges):
                    if side == "ours":
                        seconds[side] = best_of(lambda frame=frame: writes.create(writer, LAYER, frame), 1)
                    else:
                        lists, graph = _lists(frame), workspace.py2neo()
                        seconds[side] = best_of(
                            lambda graph=graph, lists=lists: peer_script.write_layers(graph, lists), 1
                        )
            if side == "py2neo":
                graph.run("MATCH ()-[r:DOC_warming]->() DELETE r")
                stems = multiplex_of(network).text.vocabulary.stems
                read = best_of(lambda connection=connection, stems=stems: read_layers(connection, network.names, stems))
                peer_read = best_of(lambda graph=graph: peer_script.read_layers(graph), 1)
    yield Row(
        f"{len(edges):,} layer edges written", seconds["ours"], "py2neo's bulk calls", seconds["py2neo"], "2.5x faster"
    )
    yield Row("The same edges read", read, "py2neo", peer_read, "20x faster")


def _lists(edges: object) -> dict[str, list]:
    columns = ["start", "end", "document", "count", "tf", "tfidf"]
    return {
        name: [(a, rest, b) for a, b, *rest in own[columns].to_numpy().tolist()]
        for name, own in edges.groupby("document")
    }


def _runs(corpora: Path, scratch: Path) -> Iterator[Row]:
    folder = corpora / "climate75"
    whole, bare = (
        min(run(corpora, "climate75", scratch / f"run{len(more)}{number}", *more).seconds for number in range(2))
        for more in ([], ["--no-graph"])
    )
    yield Row("`run`", whole, "`run --no-graph`", bare, "within 2x")

    speech, described = min((corpora / "un2019").iterdir()), ["--metadata", corpora / "climate75.csv"]
    added = timed("add", speech, "-w", scratch / "run00").seconds + timed("analyze", "-w", scratch / "run00").seconds
    yield Row("`add` of one speech, and `analyze`", added, "The first `run`", whole, "within 0.4x")
    again = timed("run", folder, speech, *described, "-w", scratch / "run01").seconds
    yield Row("`run` with that speech too", again, "The first `run`", whole, "within 0.4x")

    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "benchmarks.pipeline", folder, scratch / "script"], check=True)
    yield Row(
        "Files to scores in Neo4j (`run`)",
        whole,
        "A script of NLTK, py2neo, SciPy and igraph",
        time.perf_counter() - start,
        "3.5x faster",
    )

    corpus = muncoda.read(folder, metadata=corpora / "climate75.csv")
    network = muncoda.build_network(corpus)
    measure = best_of(lambda: MEASURES[measure_name(multiplex_of(network))].similarity(multiplex_of(network)), 1)
    yield Row("The default measure", measure, "`run`", whole, "within 0.1x")
    (
        network.documents(),
        network.words(),
        map_positions(multiplex_of(network), "ls"),
        layer_centralities(multiplex_of(network)),
    )
    yield Row(
        "report.html, given the scores",
        best_of(lambda: write_page(multiplex_of(network), scratch / "r.html"), 1),
        "`run`",
        whole,
        "within 0.25x",
    )
    resampled = muncoda.build_network(corpus, bootstrap=100)
    yield Row(
        "100 bootstrap rounds",
        best_of(lambda: bootstrap_support(multiplex_of(resampled)), 1),
        "`run`",
        whole,
        "within 2x",
    )


if __name__ == "__main__":
    with muncoda.Workspace(sys.argv[2]) as own:
        own._database.start(14_000_000)
        peer_script.run(Path(sys.argv[1]), own.py2neo())
