"""Pair counts to layers: the weights of equations 2 to 4, and the filter."""

from __future__ import annotations

import zlib

import numpy as np

from muncoda.data.counts import PairCounts
from muncoda.data.layers import Floats, Integers, Layers
from muncoda.data.text import offsets_of
from muncoda.errors import SettingsError
from muncoda.runtime import parallel
from muncoda.settings import FILTER, Settings, keyword


def idf(documents_with_pair: Integers, documents: int) -> Floats:
    """Equation 2: log10(M / n_t)."""
    return np.log10(documents / documents_with_pair)


def tf(counts: Integers, largest: int, k: float) -> Floats:
    """Equation 3: K + (1 - K) f / max f."""
    return k + (1 - k) * (counts / largest)  # in this order it never rounds above 1


def default_min_documents(documents: int) -> int:
    return 1 if documents <= 4 else 2 if documents <= 19 else 3


def with_filter(settings: Settings, documents: int) -> Settings:
    """The settings, with the default filter's values for this many documents."""
    top_pairs = min(max(250_000 // documents, 500), 3_000) if settings.min_tfidf is None else None
    least = min(default_min_documents(documents), settings.max_documents or documents)
    return settings.filled(min_documents=least, top_pairs=top_pairs)


def select_layers(counts: PairCounts, stems: list[str], settings: Settings) -> tuple[Layers, list[int]]:
    """The layers under resolved settings, and the documents that kept their best pairs for want of any other."""
    hashes = np.array([zlib.crc32(stem.encode()) for stem in stems], np.uint64)
    numbers = range(counts.matrix.shape[0])
    pairs, count, weight, excepted = zip(*parallel.threads(_select, numbers, counts, hashes, settings), strict=True)
    kept = np.concatenate(pairs)
    exceptions = np.flatnonzero(excepted).tolist()
    usual = settings.min_documents == default_min_documents(counts.usable) and settings.max_documents is None
    if not len(kept) or (len(exceptions) == counts.usable and not usual):
        used = ", ".join(keyword(name, value) for name in FILTER if (value := getattr(settings, name)) is not None)
        raise SettingsError(
            f"The filter ({used}) keeps no pair of these {counts.usable} documents."
            " Loosen it, or use `preset='default'`, which suits any number of documents."
        )
    weights = np.concatenate(weight)
    tfidf = weights * idf(counts.documents[kept], counts.usable)  # equation 4
    offsets = offsets_of([len(own) for own in pairs])
    return Layers(offsets, counts.first[kept], counts.second[kept], np.concatenate(count), weights, tfidf), exceptions


def _select(
    document: int, counts: PairCounts, hashes: Integers, settings: Settings
) -> tuple[Integers, Integers, Floats, bool]:
    pairs, f = counts.of(document)
    largest, n, m = int(f.max(initial=1)), counts.documents[pairs], counts.usable
    at = np.flatnonzero((n >= (settings.min_documents or 1)) & (n <= (settings.max_documents or m)))
    excepted = settings.min_tfidf is None and not len(at) and len(pairs) > 0
    if excepted:
        at = np.arange(len(pairs))
    if settings.min_tfidf is not None:
        at = at[tf(f[at], largest, settings.tf_k) * idf(n[at], m) >= settings.min_tfidf]
    if settings.top_pairs is not None and len(at) > settings.top_pairs:
        # Rounded, so that 2 log 2 ties with log 4 on every processor.
        score = np.round(f[at] * np.log10(1 + m / np.arange(1, m + 1))[n[at] - 1], 9)
        cut = np.partition(score, -settings.top_pairs)[-settings.top_pairs]
        above, tied = at[score > cut], at[score == cut]
        order = np.argsort(_mixed(hashes[counts.first[pairs[tied]]], hashes[counts.second[pairs[tied]]]), kind="stable")
        at = np.sort(np.concatenate([above, tied[order[: settings.top_pairs - len(above)]]]))
    return pairs[at], f[at], tf(f[at], largest, settings.tf_k), excepted


def _mixed(first: Integers, second: Integers) -> Integers:
    """A fixed hash of two stems' hashes (SplitMix64's finaliser), so that no word wins its ties more than another."""
    bits = (first << np.uint64(32)) | second
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
