"""A document's own name and its adjective ("Brazil", "Brazilian"), which pass for content and are not."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter

from muncoda.data.names import column_named
from muncoda.data.text import Document
from muncoda.loader.reading.cleaning import clean

# English adjectives and short forms that no ending gives, by a word of the name.
_IRREGULAR = {
    "belgium": "belgian",
    "burkina": "burkinabe",
    "cyprus": "cypriot",
    "denmark": "danish",
    "emirates": "emirati",
    "finland": "finnish",
    "france": "french",
    "greece": "greek",
    "ireland": "irish",
    "ivoire": "ivorian",
    "britain": "british",
    "lesotho": "basotho",
    "madagascar": "malagasy",
    "monaco": "monegasque",
    "myanmar": "burmese",
    "netherlands": "dutch",
    "norway": "norwegian",
    "philippines": "filipino",
    "poland": "polish",
    "portugal": "portuguese",
    "spain": "spanish",
    "sweden": "swedish",
    "switzerland": "swiss",
    "thailand": "thai",
    "turkiye": "turkey",
}
_ENDING = re.compile(r"(?:n|an|ian|ean|ien|vian|nian|ese|lese|nese|i|ish|ic|ine|er|e|a)?s?")
_FORMAL = re.compile(
    r"\b(?:the|(?:islamic|federal|federated|democratic|people's|united|arab|plurinational|bolivarian) )*"
    r"(?:republic|federation|states?|kingdom)(?: of(?: the)?\b|$)|\b(?:inc|ltd|plc|corp|corporation|group)\b\.?$"
)
_CAPITALISED = re.compile(r"\b[^\W\d_a-z]\w+")


def own_name_patterns(documents: list[Document], column: str) -> dict[str, re.Pattern[str]]:
    """By file name, a pattern for the names in its metadata. Several names in one cell are parted by semicolons."""
    files = [file for document in documents for file in document.files]
    column = column_named(column, (file.metadata for file in files))
    texts: dict[str, list[str]] = {}
    for file in files:
        texts.setdefault(clean(str(file.metadata.get(column, ""))), []).extend(file.sentences.text)
    whole = {name: " ".join(sentences) for name, sentences in texts.items()}
    uses = {name: Counter(_CAPITALISED.findall(text)) for name, text in whole.items()}
    everywhere: Counter[str] = Counter()
    for own in uses.values():
        everywhere.update(own)
    patterns = {
        name: _pattern(name, whole[name], own, everywhere) for name, own in uses.items() if any(map(str.isalpha, name))
    }
    names = {file.name: clean(str(file.metadata.get(column, ""))) for file in files}
    return {file: patterns[name] for file, name in names.items() if name in patterns}


def _pattern(cell: str, text: str, uses: Counter[str], everywhere: Counter[str]) -> re.Pattern[str]:
    written: dict[str, list[str]] = {}
    for word in uses:
        written.setdefault(_plain(word), []).append(word)

    def forms(word: str, inflected: bool) -> str:
        found = [form for plain, own in written.items() if _derives(plain, word, inflected) for form in own]
        return "(?:" + "|".join(map(re.escape, sorted({word, *found}, key=lambda form: (-len(form), form)))) + ")"

    alternatives = []
    for words in _names(cell):
        phrase = r"[\s'’-]+".join(forms(word, word is words[-1]) for word in words)
        # A one-word name can be a common word too ("Shell", "Turkey"), and is then known by its capital.
        capitalised = sum(uses[form] for form in written.get(words[0], []))
        common = len(words) == 1 and 0 < capitalised < 10 * text.count(f" {words[0]}")
        alternatives.append(f"{'(?![a-z])' * common}(?i:{phrase})")
        # "Solomon" and "PNG" are the document's own if it has most of their uses; "Islands" and "South" are not.
        parts = [*words, "".join(words), "".join(word[0] for word in words if word not in ("of", "and", "the"))]
        for plain, own in written.items():
            if any(_IRREGULAR.get(word) == plain for word in words):
                alternatives += map(re.escape, own)
            elif len(words) > 1 and any(_derives(plain, part, True) for part in parts):
                alternatives += [re.escape(form) for form in own if 2 * uses[form] > everywhere[form]]
    return re.compile(
        r"(?<![^\W_])(?:" + "|".join(sorted(alternatives, key=len, reverse=True)) + r")(?:['’]s)?(?![^\W_])"
    )


def _names(cell: str) -> list[list[str]]:
    """The words of each name in a cell, in full and without its formal parts."""
    names = []
    for name in _plain(cell).split(";"):
        short = re.split(r"[(,]", name)[0].strip()
        names += [name, short, _FORMAL.sub("", short)]
        if " of " in short:
            names.append(short.partition(" of ")[0] if short.startswith("united") else "")
    return [words for name in dict.fromkeys(names) if (words := re.findall(r"\w+", name))]


def _derives(form: str, word: str, inflected: bool) -> bool:
    """Whether the form is the word, or the word less a vowel or two and with an adjective's ending."""
    if form == word or not inflected or form[:3] != word[:3] or len(word) < 4:
        return form == word
    roots = [word[:size] for size in range(max(4, len(word) - 2), len(word) + 1)]
    endings = [form.removeprefix(root) for root in roots if form.startswith(root) and form != root]
    return any(map(_ENDING.fullmatch, endings)) or word == form + "stan"


def _plain(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(c))
