"""Bytes to text."""

import chardet

from muncoda.errors import InputError, LimitError
from muncoda.runtime import limits


def decode(data: bytes) -> str:
    """The text in whatever encoding it was saved. A byte that does not fit becomes U+FFFD, which is warned of."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError("It is a binary file, not text. Give it its true extension, or save it again as text.")
    return data.decode(encoding, "replace").removeprefix("\ufeff")


def check_length(characters: int) -> None:
    """Refuse a document that is past the limit on text."""
    if characters > limits.TEXT_CHARACTERS:
        raise LimitError(
            f"It has {characters:,} characters, and the limit is {limits.TEXT_CHARACTERS:,}. Split it into parts."
        )
