"""Shared passages as a user would find them with other libraries."""

from __future__ import annotations

import contextlib
import io
import re
from collections import defaultdict

import numpy as np

from benchmarks.planting import Texts
from muncoda.loader.words.written import Splitter

Found = dict[tuple[int, int], set[int]]  # by later and earlier document: the later one's matched words

_WINDOW, _STEP = 40, 20


def minhash(texts: Texts, shingle: int, bands: int, rows: int) -> Found:
    """datasketch's LSH over windows of words, and rapidfuzz's alignment around each two windows that it pairs."""
    from datasketch import MinHash, MinHashLSH
    from rapidfuzz.distance import LCSseq

    words = [re.findall(r"\d+(?:[.,]\d+)+|[^\W_]+(?:['’][^\W\d_]+)*", " ".join(own).lower()) for own in texts]
    index = MinHashLSH(num_perm=bands * rows, params=(bands, rows))
    found: Found = defaultdict(set)
    for later, own in enumerate(words):
        shingles = [" ".join(own[at : at + shingle]).encode() for at in range(len(own))]
        starts = range(0, len(own), _STEP)
        sketches = MinHash.bulk((shingles[at : at + _WINDOW] for at in starts), num_perm=bands * rows)
        for start, sketch in zip(starts, sketches, strict=True):
            first = max(start - _WINDOW, 0)
            for earlier, there in index.query(sketch):
                sides = own[first : start + 2 * _WINDOW], words[earlier][max(there - _WINDOW, 0) : there + 2 * _WINDOW]
                blocks = [block for block in LCSseq.editops(*sides).as_matching_blocks() if block.size >= 3]
                if sum(block.size for block in blocks) >= 16:
                    found[later, earlier].update(range(first + blocks[0].a, first + blocks[-1].a + blocks[-1].size))
        for start, sketch in zip(starts, sketches, strict=True):
            index.insert((later, start), sketch, check_duplication=False)
    return found


def text_matcher_texts(texts: Texts) -> list[object]:
    from text_matcher.matcher import Text

    return [Text(" ".join(own), str(number), removeStopwords=False) for number, own in enumerate(texts)]


def text_matcher(prepared: list, pairs: list[tuple[int, int]]) -> Found:
    """text-matcher, which takes one pair at a time."""
    from text_matcher.matcher import Matcher

    found: Found = defaultdict(set)
    for later, earlier in pairs:
        with contextlib.redirect_stdout(io.StringIO()):
            matches = Matcher(prepared[later], prepared[earlier], removeStopwords=False).extended_matches
        spans, starts = prepared[later].spans, Splitter().split(prepared[later].text)[0][:, 0]
        for match in matches:
            ends = spans[match.a][0], spans[min(match.a + match.sizeA + 1, len(spans) - 1)][1]
            found[later, earlier].update(range(*np.searchsorted(starts, ends)))
    return found
