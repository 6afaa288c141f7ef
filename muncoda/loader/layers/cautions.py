"""What would make documents look alike, or unlike, for the wrong reason."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from muncoda.data.corpus import Skipped
from muncoda.data.counts import PairCounts
from muncoda.data.layers import Layers
from muncoda.data.text import Document, Text
from muncoda.errors import listing
from muncoda.loader.layers.passages import Passages
from muncoda.loader.layers.selection import idf
from muncoda.loader.reading.languages import OTHER, unsegmented_script
from muncoda.settings import Settings

SHARED_SENTENCES, SHARED_WORDS = 10, 0.5  # a document that shares so many with another, or that share, is named
TOP_PAIRS = 10


@dataclass
class Cautions:
    by_document: list[list[str]]
    duplicate_of: list[str | None]
    overall: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def find_cautions(
    text: Text, counts: PairCounts, layers: Layers, passages: Passages, excepted: list[int], settings: Settings
) -> Cautions:
    names = [document.name for document in text.documents]
    cautions = Cautions(
        [
            [w if len(document.files) == 1 else f"{file.path}: {w}" for file in document.files for w in file.warnings]
            for document in text.documents
        ],
        [names[first] if first != own else None for own, first in enumerate(passages.original)],
    )

    def warn(details: dict[int, str], each: str, together: str) -> None:
        for document, detail in details.items():
            cautions.by_document[document].append(each.format(detail))
        if details:
            shown = [
                f"{names[document]} ({detail})" if detail else names[document] for document, detail in details.items()
            ]
            most = 8 if sum(map(len, shown[:8])) < 300 else 4
            cautions.overall.append(together.format(listing(shown, most)))

    warn(
        {d: first for d, first in enumerate(cautions.duplicate_of) if first is not None},
        "The same text as {}.",
        "Exact duplicates, with the document that each repeats: {}.",
    )
    language = main_language(text.documents) if settings.language == OTHER else str(settings.language)
    if settings.language == OTHER and not settings.stop_words:
        cautions.overall.append(
            f"Without stems or stop words for {language.title()}, its small words count. List them in `stop_words=`."
        )
    warn(
        _other_languages(text, language),
        "Written in {}, so it looks unlike the rest whatever it says.",
        f"Documents that are not in {language.title()} look unlike the rest whatever they say: {{}}.",
    )
    scripts = {d: unsegmented_script(document.files[0].sentences.text) for d, document in enumerate(text.documents)}
    warn(
        {d: script for d, script in scripts.items() if script},
        "Its {} script needs a word segmenter: whole clauses count as words, or are dropped as too long.",
        "These need a word segmenter for their script, without which their clauses count as words: {}.",
    )
    if not settings.drop_shared:
        warn(
            _sharing(passages, names),
            "Shares {}.",
            "Shared text makes documents alike: {}. `muncoda reuse` shows it, and `drop_shared=True` leaves it out.",
        )
    if not settings.drop_own:
        warn(
            _dominated(text, counts),
            "The word {} dominates its top pairs.",
            "One word dominates the top pairs of {}. If it is the document's own name, use `drop_own=COLUMN`.",
        )
    warn(
        dict.fromkeys(excepted, ""),
        "No pair of it passes the filter, so its layer holds its own best pairs.",
        "No pair passes the filter in {}; each keeps its own best pairs.",
    )
    warn(
        dict.fromkeys(np.flatnonzero(np.diff(layers.offsets) == 0).tolist(), ""),
        "Its layer is empty, so it has no L_s.",
        "Empty layers have no L_s, and are left out of its trees and maps: {}.",
    )
    return cautions


def main_language(documents: list[Document]) -> str:
    """The language that most files were found to have; English when none could be told, or on a tie."""
    found = Counter(file.language for document in documents for file in document.files if file.language)
    return max(found, key=lambda name: (found[name], name == "english"), default="english")


def _other_languages(text: Text, language: str) -> dict[int, str]:
    found = [{file.language or "" for file in document.files} - {"", language} for document in text.documents]
    return {document: " and ".join(map(str.title, sorted(own))) for document, own in enumerate(found) if own}


def _sharing(passages: Passages, names: list[str]) -> dict[int, str]:
    """Each document that shares many sentences, or much of its text, with its main partner; the largest share first."""
    return {
        own.document: f"{own.sentences:,} sentences with {names[own.other]}, {own.share:.0%} of its words"
        for own in passages.shared_text.main_partners
        if own.sentences >= SHARED_SENTENCES or own.share >= SHARED_WORDS
    }


def _dominated(text: Text, counts: PairCounts) -> dict[int, str]:
    """The documents in which one word stands in nearly all the top pairs by count x idf; the clearest first."""
    found = []
    for document in range(len(text.documents)):
        pairs, f = counts.of(document)
        pairs, f = pairs[f >= 3], f[f >= 3]
        if len(pairs) >= 2 * TOP_PAIRS:
            weight = f * idf(counts.documents[pairs], counts.usable)
            top = pairs[np.argsort(-weight, kind="stable")[:TOP_PAIRS]]
            words, uses = np.unique(np.concatenate([counts.first[top], counts.second[top]]), return_counts=True)
            if uses.max() >= TOP_PAIRS - 1:
                found.append((-uses.max(), document, repr(text.vocabulary.words[words[uses.argmax()]])))
    return {document: word for _, document, word in sorted(found)}
