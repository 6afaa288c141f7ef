"""Bytes to text."""

from muncoda.errors import InputError, LimitError
from muncoda.runtime import limits

_RARE_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"


def decode(data: bytes) -> str:
    """The text in whatever encoding it was saved. A byte that does not fit becomes U+FFFD, which is warned of."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError("It is a binary file, not text. Give it its true extension, or save it again as text.")
    return data.decode(encoding, "replace").removeprefix("\ufeff")


def check_text(text: str) -> None:
    """Refuse text that is past the limit on characters or lines."""
    check_length(len(text))
    if len(text) > limits.LINES:
        breaks = max(text.count("\n"), text.count("\r")) + sum(map(text.count, _RARE_BREAKS))
        check_parts(breaks, limits.LINES, "lines")


def check_length(characters: int) -> None:
    """Refuse a document that is past the limit on text."""
    check_parts(characters, limits.TEXT_CHARACTERS, "characters")


def check_parts(count: int, limit: int, parts: str) -> None:
    """Refuse a document that has more of something than the limit."""
    if count > limit:
        raise LimitError(f"It has {count:,} {parts}, and the limit is {limit:,}. Split it into parts.")
