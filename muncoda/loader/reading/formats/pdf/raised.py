"""Raised text: a footnote mark must not be glued to the word before it."""

import re

MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*∗†‡§]{1,3}|[a-z]|[ivx]{2,5})(?:[,–-] ?(?:\d{1,3}|[*∗†‡§]))*[\])]?[,.]?")
_TAKES_POWER = re.compile(r"(?:(?<![^\W\d])(?:[kcdmM]?m|[кс]?м|ft|R)|CO|CH|\bN)$")


def unraised(before: str, text: str) -> str:
    """What stays of raised text: a power or an ordinal's ending does, a footnote mark does not."""
    mark = text.strip()
    if not MARK.fullmatch(mark):
        return text
    if mark in ("2", "3", "4") and _TAKES_POWER.search(before[-4:]):
        return text
    if mark in ("e", "o", "a") and before[-1:].isdigit():
        return text
    if mark.isdigit() and before[-3:].strip(" x×*") == "10":
        return "^" + text
    return (mark[-1] if mark[-1] in ",." and before[-1:].isalnum() else "") + " "
