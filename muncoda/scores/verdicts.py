"""The analyst's verdicts, and the sentences that they are about."""

from __future__ import annotations

from collections.abc import Iterable

from muncoda.data.codebook import SENTENCE_ID, Verdict, file_prefix, sentence_id
from muncoda.data.corpus import File
from muncoda.errors import NotFoundError, SettingsError, listing
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once


@once
def stored_verdicts(multiplex: Multiplex) -> tuple[Verdict, ...]:
    """A workspace puts its own here."""
    return ()


def file_of(multiplex: Multiplex, sentence: int) -> File:
    return multiplex.text.files[int(multiplex.text.file_offsets.searchsorted(sentence, side="right")) - 1]


def id_of(multiplex: Multiplex, sentence: int) -> str:
    return sentence_id(file_of(multiplex, sentence).name, multiplex.text.sentences[sentence])


def sentences_by_id(multiplex: Multiplex, ids: Iterable[str]) -> dict[str, list[int]]:
    """The sentences that have these ids: more than one if a file repeats it. An id that none has is left out."""
    text, wanted = multiplex.text, set(ids)
    prefixes = {own[: len(file_prefix(""))] for own in wanted}
    found: dict[str, list[int]] = {}
    for file, first in zip(text.files, text.file_offsets.tolist(), strict=False):
        if file_prefix(file.name) in prefixes:
            for sentence, words in enumerate(file.sentences.text, first):
                if (own := sentence_id(file.name, words)) in wanted:
                    found.setdefault(own, []).append(sentence)
    return found


def identified(multiplex: Multiplex, typed: str, document: str | None) -> str:
    """The id of a sentence that is given by its id, or by some of its words as they stand."""
    typed, text = " ".join(typed.split()), multiplex.text
    if SENTENCE_ID.fullmatch(typed):
        if not sentences_by_id(multiplex, [typed]):
            raise NotFoundError(f"No sentence has the id {typed}. Take it from the column sentence_id of `code`.")
        return typed
    if not typed:
        raise SettingsError("Give a sentence's id, or some of its words.")
    numbers = range(len(text.sentences))
    if document is not None:
        number = multiplex.document(document)
        numbers = range(*text.document_offsets[number : number + 2])
    wanted = typed.casefold()
    holding = [sentence for sentence in numbers if wanted in text.sentences[sentence].casefold()]
    whole = [sentence for sentence in holding if text.sentences[sentence].casefold() == wanted]
    ids = list(dict.fromkeys(id_of(multiplex, sentence) for sentence in whole or holding))
    if not ids:
        raise NotFoundError(f"No sentence holds {typed!r}. Copy the words as they stand, or give the sentence's id.")
    if len(ids) > 1:
        raise SettingsError(
            f"{len(ids):,} sentences hold {typed!r}. Give more words, `document=`, or an id: {listing(ids, 3)}."
        )
    return ids[0]
