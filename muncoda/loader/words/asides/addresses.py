"""Web addresses and DOIs that are written without "http" or "www". With either, they never are words."""

import re

# The part from the full stop on. Without a path, only endings that are no words or abbreviations.
_ENDING = re.compile(
    r"\.(?:(?<=[a-z\d]\.)(?:com|org|net|edu|gov|int|info)\b(?![-'’])|(?<=[a-z]\.)[a-z]{2,3}/\w|(?<=\b10\.)\d{4,9}/\w)\S*"
)
_LONGEST_HOST = 100
_HOST = re.compile(r"[\w.:/@-]*")


def without_addresses(text: str) -> str:
    """A name such as "Amazon.com" stays, since it may be the subject."""
    parts, done = [], 0
    for ending in _ENDING.finditer(text):
        before = text[max(done, ending.start() - _LONGEST_HOST) : ending.start()]
        start = ending.start() - len(_HOST.findall(before[::-1])[0])
        address = text[start : ending.end()]
        is_name = address[0].isupper() and "/" not in address
        if not is_name and not any(mark in address.lower() for mark in ("http", "www.", "@")):
            parts.append(text[done:start].removesuffix("doi: ").removesuffix("DOI: ").removesuffix("DOI "))
            done = ending.end()
    return " / ".join([*parts, text[done:]])
