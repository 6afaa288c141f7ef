"""Runs of tokens that become one word, or none: listed phrases, the thesaurus, the user's stop words, collocations."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Integers
from muncoda.errors import SettingsError
from muncoda.loader.words.stemming import Stemming

Key = tuple[str, ...]
LEAST_COUNT = 5
LEAST_NPMI = 0.5


class Target(NamedTuple):
    """What a run becomes. An empty stem drops it; a word is shown in place of the commonest spelling."""

    stem: str
    word: str | None = None


def listed_rules(stemming: Stemming, known: Mapping[str, str]) -> dict[Key, Target]:
    """The rules in the settings, keyed by stems, so that they hold for every inflection of every word.

    `known` has the stems of the text's own spellings.
    """
    settings, key_of = stemming.settings, partial(stemming.key, known=known)
    rules = {key: Target(" ".join(key)) for key in map(key_of, settings.phrases)}
    replacements: dict[Key, str] = {}
    for label, replacement in settings.thesaurus.items():
        earlier = replacements.setdefault(key_of(label), replacement)
        if key_of(earlier) != key_of(replacement):
            raise SettingsError(
                f"The thesaurus replaces {label!r} by {replacement!r}, and a word of the same stem by {earlier!r}."
                " Give both one replacement, or keep them apart with `unstemmed=`."
            )
    for key, replacement in replacements.items():
        seen = {key}
        while (further := key_of(replacement)) in replacements and further not in seen:
            seen.add(further)
            replacement = replacements[further]
        if further in replacements and key_of(replacements[further]) != further:
            raise SettingsError(f"The thesaurus goes in a circle at {replacement!r}. Remove one of its rows.")
        rules[key] = rules[further] = Target(" ".join(further), replacement)
    dropped = {key_of(word) for word in settings.stop_words}
    rules = {key: Target("") if tuple(target.stem.split()) in dropped else target for key, target in rules.items()}
    return {key: target for key, target in (rules | dict.fromkeys(dropped, Target(""))).items() if key}


def collocations(stems: Integers, joins: np.ndarray) -> Iterator[tuple[int, ...]]:
    """Runs of two or three stems that stand together far more often than chance has it.

    joins[p] says that the tokens p and p + 1 are kept words of one sentence. Two words need a normalised pointwise
    mutual information of 0.5; three need that of one of their two pairs, and a third of its uses.
    """
    at = np.flatnonzero(joins)
    size = int(stems.max(initial=0)) + 1
    pairs, which, count = np.unique(stems[at].astype(np.int64) * size + stems[at + 1], False, True, True)
    left, right = np.divmod(pairs, size)
    share, together = np.bincount(stems) / max(len(stems), 1), count / max(len(stems), 1)
    npmi = np.log(together / (share[left] * share[right])) / -np.log(together)
    fixed = (count >= LEAST_COUNT) & (npmi >= LEAST_NPMI) & (left != right)
    yield from zip(left[fixed].tolist(), right[fixed].tolist(), strict=True)

    follows = np.flatnonzero(np.diff(at) == 1)
    triples, uses = np.unique(which[follows].astype(np.int64) * len(pairs) + which[follows + 1], return_counts=True)
    head, tail = np.divmod(triples, max(len(pairs), 1))
    common = (uses >= LEAST_COUNT) & (3 * uses >= np.maximum(count[head], count[tail])) & (fixed[head] | fixed[tail])
    yield from zip(*(part[common].tolist() for part in (left[head], right[head], right[tail])), strict=True)


def matches(
    stems: Integers, offsets: Integers, rules: Mapping[tuple[int, ...], Target]
) -> Iterator[tuple[int, int, Target]]:
    """(start, stop, target) of each run, the leftmost and then the longest. The offsets are the sentences'."""
    sizes: dict[int, list[int]] = {}
    for key in sorted(rules, key=len, reverse=True):
        if len(key) not in sizes.setdefault(key[0], []):
            sizes[key[0]].append(len(key))
    stop = 0
    opens = np.isin(np.arange(stems.max(initial=0) + 1), list(sizes))
    starts = np.flatnonzero(opens[stems])
    for start, end in zip(starts.tolist(), offsets[np.searchsorted(offsets, starts, "right")].tolist(), strict=True):
        if start < stop:
            continue
        longest = sizes[stems[start]]
        run = tuple(stems[start : min(start + longest[0], end)].tolist())
        size = next((size for size in longest if size <= len(run) and run[:size] in rules), 0)
        if size:
            stop = start + size
            yield start, stop, rules[run[:size]]
