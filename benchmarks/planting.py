"""Passages of real documents, edited and planted in other real documents."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from muncoda.data.corpus import File, Sentences
from muncoda.data.text import Document
from muncoda.loader.words.written import Splitter

Texts = list[list[str]]  # each document's sentences
Edit = Callable[[list[str], list[str], random.Random], list[str]]

_MISREAD = {"m": "rn", "l": "1", "i": "l", "e": "c", "o": "0", "h": "b", "t": "f", "n": "u", "a": "o", "s": "5"}


class Planted(NamedTuple):
    source: int
    target: int
    start: int  # words of the target
    stop: int


def edited(rate: float) -> Edit:
    """That share of the words is replaced, dropped or followed by another word, a third each."""

    def edit(passage: list[str], pool: list[str], rng: random.Random) -> list[str]:
        places, words = set(rng.sample(range(len(passage)), round(rate * len(passage)))), []
        for place, word in enumerate(passage):
            words += rng.choice([[rng.choice(pool)], [], [word, rng.choice(pool)]]) if place in places else [word]
        return words

    return edit


def misread(rate: float) -> Edit:
    """That share of the letters is read as another, or parted from the next."""

    def edit(passage: list[str], _: list[str], rng: random.Random) -> list[str]:
        return "".join(_MISREAD.get(c, c + " ") if rng.random() < rate else c for c in " ".join(passage)).split()

    return edit


def plant(texts: Texts, edit: Edit, lengths: tuple[int, int], seed: int) -> tuple[Texts, list[Planted]]:
    """Each document of the second half gets a passage from one of the first half, in the middle of a sentence."""
    rng, splitter, half = random.Random(seed), Splitter(), len(texts) // 2
    texts, planted = list(texts), []
    for target in range(half, len(texts)):
        length = rng.randint(*lengths)
        source = rng.choice([own for own in range(half) if sum(map(len, texts[own])) > 10 * length])
        words = " ".join(texts[source]).split()
        start = rng.randrange(len(words) - length)
        passage = " ".join(edit(words[start : start + length], words, rng))
        sentences, at = texts[target], rng.randrange(len(texts[target]))
        head, _, tail = sentences[at].partition(" ")
        before = len(splitter.split(" ".join([*sentences[:at], head]))[0])
        texts[target] = [*sentences[:at], f"{head} {passage} {tail}", *sentences[at + 1 :]]
        planted.append(Planted(source, target, before, before + len(splitter.split(passage)[0])))
    return texts, planted


def documents_of(texts: Texts) -> list[Document]:
    return [Document(str(n), [File(str(n), str(n), "", Sentences(own))]) for n, own in enumerate(texts)]


def accuracy(planted: list[Planted], found: list[np.ndarray], natural: list[np.ndarray]) -> tuple[float, float]:
    """Precision and recall by words. `found` has each target's words that were matched with its source.

    `natural` has those that were matched before the planting, as numbered then. They count neither way.
    """
    right = wrong = 0
    for (_, _, start, stop), words, before in zip(planted, found, natural, strict=True):
        inside = (start <= words) & (words < stop)
        right += inside.sum()
        wrong += len(np.setdiff1d(words[~inside], np.where(before < start, before, before + stop - start)))
    return right / max(right + wrong, 1), right / sum(own.stop - own.start for own in planted)
