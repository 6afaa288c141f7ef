"""How the files write their words: with a capital, as names are, or in lower case, as common words are."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from muncoda.data.corpus import File
from muncoda.loader.words.pieces import numbered_pieces

SAMPLE_CHARACTERS = 2_000_000  # of the whole corpus: enough to meet any common word

CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ſΆ-ΫЀ-ЯԱ-Ֆ]"
# The capital comes first, so that the search skips from one capital to the next.
_CAPITALISED = re.compile(rf"{CAPITAL}(?<!\w.)\w+")


class Usage:
    def __init__(self, files: Sequence[File]) -> None:
        self.files = files
        self._sampled = SAMPLE_CHARACTERS // max(len(files), 1)  # from the start of each file

    @cached_property
    def texts(self) -> list[str]:
        return list(map(lines_of, self.files))

    def capitalised(self, file: int) -> Counter[str]:
        """A file's uses of each word that begins with a capital."""
        return Counter(_CAPITALISED.findall(self.texts[file]))

    def uses_in(self, files: Sequence[int], heads: Collection[str]) -> Counter[str]:
        """These files' uses of the capitalised words whose first three letters, made plain, are one of the heads."""
        initials = {head[0] for head in heads}
        capitals = "".join(capital for capital, letter in _plain_capitals().items() if letter in initials)
        if not capitals:
            return Counter()
        pattern = re.compile(rf"[{capitals}](?<!\w.)\w+")
        uses = Counter(word for file in files for word in pattern.findall(self.texts[file]))
        return Counter({word: n for word, n in uses.items() if plain(word[:3]) in heads})

    def uses_elsewhere(self, files: Sequence[int], word: str) -> float:
        """About how often the other files use a word with a capital."""
        forms = {word.capitalize(), word.upper()}
        own = sum(self.texts[file].count(form, 0, self._sampled) for file in files for form in forms)
        return max(0, sum(self._sample[form] for form in forms) - own) * self._unsampled

    @cached_property
    def _unsampled(self) -> float:
        """The size of the files over that of the sample."""
        return sum(map(len, self.texts)) / sum(min(len(text), self._sampled) for text in self.texts)

    @cached_property
    def _sample(self) -> Counter[str]:
        chunks, numbers = numbered_pieces(lines_of(file)[: self._sampled].replace("\n", " ") for file in self.files)
        words: Counter[str] = Counter()
        for chunk, uses in zip(chunks, np.bincount(numbers).tolist(), strict=True):
            words[chunk.strip('.,;:!?()"”“').removesuffix("'s").removesuffix("’s")] += uses
        return words

    def is_common(self, word: str) -> bool:
        """Whether the files write the word, or its singular, in lower case more often than by a slip."""
        lower = word.lower()
        uses = sum(self._sample[form] for form in {lower, lower.removesuffix("s")})
        return 20 * uses > self._sample[word.title()]


def lines_of(file: File) -> str:
    """A file's text, in which each sentence stands between two line breaks."""
    return "\n".join(["", *file.sentences.text, ""])


def plain(text: str) -> str:
    """The text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(c))


@cache
def _plain_capitals() -> dict[str, str]:
    return {capital: plain(capital) for capital in re.findall(CAPITAL, "".join(map(chr, range(0x600))))}


def positions(part: str, text: str) -> Iterator[int]:
    """Where a part stands in a text. This is many times as fast as a search for one of several parts."""
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start


def lines_at(places: Iterable[int], text: str) -> Iterator[int]:
    """The line of each of these ascending places. A line break belongs to the line that it opens."""
    line, done = 0, 0
    for place in places:
        line += text.count("\n", done, place + 1)
        done = place + 1
        yield line
