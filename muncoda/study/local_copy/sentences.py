"""Sentences that stay bytes until they are looked at. A question quotes few of them."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain
from typing import Any

import numpy as np

from muncoda.data.corpus import Sentences
from muncoda.data.text import Text, offsets_of

_COLUMNS = [field.name for field in fields(Sentences)]


@dataclass(frozen=True)
class PackedColumns:
    """A file's `Sentences`. Sentence s is the UTF-8 text[offsets[s]:offsets[s + 1]], and the other columns are JSON."""

    text: np.ndarray
    offsets: np.ndarray
    columns: dict[str, np.ndarray]


def packed(text: Text) -> Text:
    """The text to write, in which `PackedColumns` stand for the `Sentences`."""

    def pack(sentences: Sentences) -> Any:
        texts = [text.encode("utf-8", "surrogatepass") for text in sentences.text]
        columns = {name: _bytes(json.dumps(getattr(sentences, name)).encode()) for name in _COLUMNS if name != "text"}
        return PackedColumns(_bytes(b"".join(texts)), offsets_of(list(map(len, texts))), columns)

    documents = [
        replace(document, files=[replace(file, sentences=pack(file.sentences)) for file in document.files])
        for document in text.documents
    ]
    return replace(text, documents=documents)


def _bytes(data: bytes) -> np.ndarray:
    return np.frombuffer(data, np.uint8)


def unpacked(text: Any) -> Text:
    """The text that `packed` was given."""
    for file in text.files:
        file.sentences = _FileSentences(file.sentences)
    vars(text)["sentences"] = _AllSentences(text)
    return text


class _FileSentences(Sentences):
    def __init__(self, source: PackedColumns) -> None:
        self._source = source

    def __len__(self) -> int:
        return len(self._source.offsets) - 1

    def texts_at(self, places: list[int]) -> list[str]:
        data, offsets = self._source.text.data, self._source.offsets.data
        return [str(data[offsets[at] : offsets[at + 1]], "utf-8", "surrogatepass") for at in places]

    def __getattr__(self, name: str) -> list[Any]:
        if name not in _COLUMNS:
            raise AttributeError(name)
        if name == "text":
            return vars(self).setdefault(name, self.texts_at(list(range(len(self)))))
        return vars(self).setdefault(name, json.loads(self._source.columns[name].tobytes()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentences) and all(getattr(self, name) == getattr(other, name) for name in _COLUMNS)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sentences, tuple(getattr(self, name) for name in _COLUMNS)


class _AllSentences(Sequence[str]):
    def __init__(self, text: Text) -> None:
        self._files, self._offsets = text.files, text.file_offsets.tolist()

    def __len__(self) -> int:
        return self._offsets[-1]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(file.sentences.text for file in self._files)

    def __getitem__(self, index: Any) -> Any:
        number = range(len(self))[index]
        if isinstance(number, range):
            return [self[one] for one in number]
        file = bisect_right(self._offsets, number) - 1
        return self._files[file].sentences.text[number - self._offsets[file]]
