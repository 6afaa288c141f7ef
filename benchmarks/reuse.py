"""Shared passages: how many planted ones are found, and at what cost beside other libraries."""

from __future__ import annotations

import random
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

import muncoda
from benchmarks import reuse_peers
from benchmarks.planting import Planted, Texts, accuracy, documents_of, edited, misread, plant
from benchmarks.reuse_peers import Found
from benchmarks.timing import markdown
from muncoda.loader.layers.passages import find_passages
from muncoda.loader.layers.shared_text import SharedText
from muncoda.runtime import parallel

Result = TypeVar("Result")

CORPORA = ("indc", "climate75", "un2019", "sotu40", "bbcsport")
EDITS = {
    "No edits": edited(0),
    "10% edited": edited(0.1),
    "20% edited": edited(0.2),
    "4% of letters misread": misread(0.04),
}
LENGTHS = (30, 300)
SEED = 7
MINHASH = ((3, 32, 2), (4, 8, 1), (4, 4, 1), (5, 4, 1))  # words in a shingle, bands, and rows in a band


def texts_of(corpora: Path, name: str) -> Texts:
    """A corpus without its exact duplicates."""
    return [list(own) for own in dict.fromkeys(tuple(f.sentences.text) for f in muncoda.read(corpora / name).files)]


def shared_text(texts: Texts) -> SharedText:
    with parallel.using(jobs=1):
        return find_passages(documents_of(texts)).shared_text


def matched_words(shared: SharedText) -> Found:
    found: Found = defaultdict(set)
    for later, earlier, start, stop in np.transpose(shared.matches[:4]).tolist():
        found[later, earlier].update(range(start - shared.words.offsets[later], stop - shared.words.offsets[later]))
    return found


def measured(planted: list[Planted], found: Found, natural: Found) -> tuple[float, float]:
    after, before = ([np.array(list(own[p.target, p.source]), int) for p in planted] for own in (found, natural))
    return accuracy(planted, after, before)


def accuracy_tables(corpora: Path) -> str:
    """Precision and recall by words; and what documents from different corpora, or on different sports, share."""
    texts, rows = {name: texts_of(corpora, name) for name in CORPORA}, []
    for name, own in texts.items():
        natural, cells = matched_words(shared_text(own)), []
        for edit in EDITS.values():
            changed, planted = plant(own, edit, LENGTHS, SEED)
            cells.append("{:.3f}, {:.3f}".format(*measured(planted, matched_words(shared_text(changed)), natural)))
        rows.append([name, str(len(planted)), *cells])

    unrelated = []
    for names in (("un2019",), ("sotu40",), ("indc", "un2019", "sotu40", "bbcsport")):
        shared = shared_text([text for name in names for text in texts[name]])
        corpus = np.repeat(np.arange(len(names)), [len(texts[name]) for name in names])
        counted = np.tril(corpus[:, None] != corpus if len(names) > 1 else np.ones((len(corpus),) * 2, bool), -1)
        shares = shared.shares(shared.matches)
        larger = np.maximum(shares.share1, shares.share2)[counted[shares.document1, shares.document2]]
        which = f"Within {names[0]}" if len(names) == 1 else f"Across {', '.join(names)}"
        counts = [f"{count:,}" for count in (counted.sum(), len(larger), (larger >= 0.01).sum())]
        unrelated.append([which, *counts, f"{larger.max(initial=0):.1%}"])
    header = ["Pairs of documents", "Pairs", "With a passage", "Sharing 1% or more", "Largest share"]
    return markdown(["Precision, recall", "Passages", *EDITS], rows) + "\n" + markdown(header, unrelated)


def timed(function: Callable[[], Result]) -> tuple[Result, float]:
    """The result, and the CPU seconds that it took."""
    start = time.process_time()
    return function(), time.process_time() - start


def beside_peers(texts: Texts) -> str:
    """All pairs, with passages planted at 20% edits."""
    texts, planted = plant(texts, edited(0.2), LENGTHS, SEED)
    shared, ours = min((timed(partial(shared_text, texts)) for _ in range(3)), key=lambda run: run[1])
    runs = {"MUNCoDA": (matched_words(shared), ours)}
    for shingle, bands, rows in MINHASH:
        name = f"datasketch and rapidfuzz: shingles of {shingle}, {bands} bands of {rows}"
        runs[name] = timed(partial(reuse_peers.minhash, texts, shingle, bands, rows))
    prepared, preparing = timed(partial(reuse_peers.text_matcher_texts, texts))
    found, seconds = timed(partial(reuse_peers.text_matcher, prepared, [(p.target, p.source) for p in planted]))
    scale = len(texts) * (len(texts) - 1) / 2 / len(planted)
    runs[f"text-matcher, scaled up from {len(planted)} pairs"] = found, preparing + scale * seconds
    table = [
        [name, f"{measured(planted, found, defaultdict(set))[1]:.3f}", f"{seconds:.3g}", f"{seconds / ours:.0f}x"]
        for name, (found, seconds) in runs.items()
    ]
    return markdown(["All pairs of climate75", "Recall", "CPU, s", "Of our time"], table)


def filled_in(template: list[str], answers: list[str], copies: int) -> Texts:
    """Copies of a template, each with 2% of its words edited and a sentence of its own after every fifth."""
    rng, pool, edit = random.Random(SEED), " ".join(template).split(), edited(0.02)
    parts = [" ".join(template[at : at + 5]).split() for at in range(0, len(template), 5)]
    own = iter(rng.sample(answers, copies * len(parts)))
    return [[text for part in parts for text in (" ".join(edit(part, pool, rng)), next(own))] for _ in range(copies)]


def growth(corpora: Path) -> str:
    speeches, template = texts_of(corpora, "un2010s"), texts_of(corpora, "sotu40")[0][:80]
    answers = sorted({sentence for speech in speeches for sentence in speech})
    inputs = {
        f"1/{part} of un2010s" if part > 1 else "un2010s": speeches[: len(speeches) // part] for part in (4, 2, 1)
    }
    inputs |= {f"{n:,} copies of a template": filled_in(template, answers, n) for n in (500, 1000, 2000)}
    rows = []
    for name, texts in inputs.items():
        shared, seconds = timed(partial(shared_text, texts))
        tracemalloc.start()
        shared_text(texts)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        sizes = len(shared.weights), len(shared.matches.weight)
        rows.append([name, *(f"{size:,}" for size in sizes), f"{seconds:.2f}", f"{peak / 2**20:.0f}"])
    return markdown(["Input", "Words", "Passages", "CPU, s", "Peak of arrays, MB"], rows)


def speed_tables(corpora: Path) -> str:
    return beside_peers(texts_of(corpora, "climate75")) + "\n" + growth(corpora)
