"""A run of a document's words as it is written, with its file and page, and with chosen words marked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from muncoda.answers.shared.frames import Row
from muncoda.answers.shared.quotes import cited
from muncoda.data.layers import Integers
from muncoda.loader.words.written import Splitter
from muncoda.scores.multiplex import Multiplex

_LONGEST_UNMARKED, _KEPT = 500, 50  # words; of a longer stretch without a mark, so many are quoted at each end


class Excerpts:
    """Words are numbered as in `SharedText.words`."""

    def __init__(self, multiplex: Multiplex) -> None:
        self._multiplex, self._splitter = multiplex, Splitter()
        self._offsets = multiplex.passages.shared_text.words.sentence_offsets
        self._words_of = lru_cache(8)(self._split)

    def cite(self, start: int, stop: int, pattern: str = "{}", marked: Sequence[int] | Integers = ()) -> Row:
        """The citation's columns, named by the pattern. The page is that of the first sentence."""
        first, last = (np.searchsorted(self._offsets, [start, max(stop - 1, start)], side="right") - 1).tolist()
        text, spans = self._words_of(first, last)
        spans = spans[start - self._offsets[first] : stop - self._offsets[first]]
        is_marked = np.zeros(len(spans), bool)
        is_marked[np.asarray(marked, int) - start] = True
        cuts = [0, *(np.flatnonzero(np.diff(is_marked)) + 1).tolist(), len(spans)]
        parts = []
        for begin, end in zip(cuts, cuts[1:] if len(spans) else [], strict=False):
            part = text[spans[begin, 0] : spans[end - 1, 1]]
            if is_marked[begin]:
                part = f"«{part}»"
            elif end - begin > _LONGEST_UNMARKED:
                head, tail = spans[begin + _KEPT - 1, 1], spans[end - _KEPT, 0]
                part = f"{text[spans[begin, 0] : head]} […] {text[tail : spans[end - 1, 1]]}"
            parts += [part, text[spans[end - 1, 1] : spans[end, 0]] if end < len(spans) else ""]
        if len(spans) and stop == self._offsets[last + 1]:
            parts.append(text[spans[-1, 1] :])
        return cited(self._multiplex, first, pattern) | {pattern.format("quote"): "".join(parts)}

    def _split(self, first: int, last: int) -> tuple[str, Integers]:
        text = " ".join(self._multiplex.text.sentences[first : last + 1])
        return text, self._splitter.split(text)[0]
