"""Each document's own name ("Brazil", "Brazilian"), which tells who speaks and not of what.

A name that merely dominates a document may be its subject. So own names are taken only from a source that fits most of
the files: a column of the metadata, the files' names, or else the name that each text speaks as.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from muncoda.data.names import column_named
from muncoda.data.text import Text
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.words.countries import any_country, country_in, names_of
from muncoda.loader.words.name_forms import Name, name_in
from muncoda.loader.words.usage import Usage, lines_of

LABELS_FIT = 0.5  # of the files must use the name that a column or their file name gives them
TEXTS_FIT = 0.7  # of the files must speak as the name that they use most, when nothing else names them
LEADING_USES = 4
WE_SENTENCES = 5  # a body that speaks for itself says "we" or "our" once in this many
NAME_WORDS = 6
SAMPLE_FILES = 60  # a source is tried on this many
OPENING = 20_000  # the characters of each in which sources are compared

Cells = list[str]  # by file: its names, parted by semicolons, or ""

_WHO_COLUMN = re.compile(
    r"compan|firm|organi[sz]ation|institution|author|speaker|owner|issuer|submitter|respondent|entity|actor|agency|part[yi]"
    r"|city|municipal|council|state|province|universit|school|bank|brand|countr|nation|^name$",
    re.IGNORECASE,
)
_SUBJECT_COLUMN = re.compile(r"topic|subject|theme|keyword|categor|tag|issue|about", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_][^\W_]*")
_BODY_BEFORE = re.compile(
    r"(?i:(?:government|republic|city|council|county|state|university|board|on behalf) of (?:the )?|\bwe,? at "
    r"|\bmy country,? )$"
)
_BODY_AFTER = re.compile(
    r",? (?:Inc|Ltd|Limited|plc|PLC|Corp|Corporation|Group|AG|GmbH|LLC|(?:City |County )?Council|University|Party)\b"
    r"| (?:is|remains) (?:\w+ )?committed| (?:re)?(?:commits|affirms|intends|pledges|welcomes)"
)
_WE = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b")
_QUOTED = re.compile(r'["“][^"“”]{1,1000}["”]')


class _Source(NamedTuple):
    column: str  # "" for the names of the files or their folders
    cells: Cells
    countries: bool


def find_own_names(usage: Usage, column: str | None = None) -> list[Name | None]:
    """By file. They are the names in the column, if one is given."""
    cells = _best_source(usage) if column is None else _column(usage, column)
    files: dict[str, list[int]] = defaultdict(list)
    for file, cell in enumerate(cells):
        files[cell].append(file)
    names = {cell: name_in(cell, own, usage) for cell, own in files.items() if any(map(str.isalpha, cell))}
    return [names.get(cell) for cell in cells]


def own_name_words(text: Text, names: Sequence[Name | None]) -> np.ndarray:
    """By word: whether it is in some file's own name. Other documents may use it, or it may not be set aside."""
    usage = Usage(text.files)
    forms = {
        word.lower()
        for name, file in zip(names, text.files, strict=True)
        if name is not None
        for mention in {mention[0] for mention in name.mentions(lines_of(file))}
        for word in _WORD.findall(mention)
        if not usage.is_common(word)
    }
    return np.array([any(own.lower() in forms for own in spellings) for spellings in text.vocabulary.spellings], bool)


def _column(usage: Usage, column: str) -> Cells:
    column = column_named(column, (file.metadata for file in usage.files))
    return [clean(str(file.metadata.get(column, ""))) for file in usage.files]


def _best_source(usage: Usage) -> Cells:
    """Of the sources that fit, the one whose names are used most."""
    sample = range(0, len(usage.files), len(usage.files) // SAMPLE_FILES + 1)
    tried = []
    for column, labels in _labels(usage):
        countries = [_country(label, file.language) for label, file in zip(labels, usage.files, strict=True)]
        if sum(map(bool, countries)) >= LABELS_FIT * len(countries) and not _are_headlines(labels, countries):
            # A body that is no country has only its cell to name it.
            cells = (
                [country or label for country, label in zip(countries, labels, strict=True)] if column else countries
            )
            tried.append(_Source(column, cells, True))
        if sum(map(bool, countries)) < TEXTS_FIT * len(countries):
            tried.append(_Source(column, labels if column else _telling_words(labels), False))
    tried = [source for source in tried if len(set(source.cells) - {""}) > 1]
    for source in sorted(tried, key=lambda source: -_sampled_uses(source.cells, usage, sample)):
        if _fits(source.cells, [_confirms(source, usage, file) for file in sample], LABELS_FIT):
            return [_cell(source, usage, file) for file in range(len(usage.files))]
    return _from_texts(usage, sample)


def _cell(source: _Source, usage: Usage, file: int) -> str:
    cell, own = source.cells[file], usage.files[file]
    if source.countries and not cell:
        return _country(own.name, own.language)
    is_country = source.countries and bool(_country(cell, None))
    return cell if is_country or _is_proper(cell, usage.texts[file]) else ""


def _sampled_uses(cells: Cells, usage: Usage, sample: range) -> int:
    return sum(_uses(cells[file], usage.texts[file][:OPENING]) for file in sample)


def _confirms(source: _Source, usage: Usage, file: int) -> bool:
    """A country need only be named. Any other name may be a subject, unless its column or the text says otherwise."""
    cell, text = source.cells[file], usage.texts[file]
    if source.countries:
        return bool(cell) and any(name in text or name.upper() in text for name in cell.split(";"))
    return (
        _is_proper(cell, text)
        and _is_its_own(source.cells, usage, file)
        and (_WHO_COLUMN.search(source.column) is not None or _speaks_as(cell, text))
    )


def _labels(usage: Usage) -> Iterator[tuple[str, list[str]]]:
    """Each column of short texts, by its name, and then the files' names, under no name."""
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    for number, file in enumerate(usage.files):
        for column, value in file.metadata.items():
            if isinstance(value, str) and value.count(" ") < 2 * NAME_WORDS:
                columns[column][number] = value
    for column, cells in columns.items():
        if len(cells) >= LABELS_FIT * len(usage.files) and not _SUBJECT_COLUMN.search(column):
            yield column, [clean(cells.get(number, "")) for number in range(len(usage.files))]
    paths = [file.name.rpartition("/") for file in usage.files]
    yield "", [clean(name) for _, _, name in paths]
    yield "", [clean(folder.rpartition("/")[2]) for folder, _, _ in paths]


def _fits(cells: Cells, confirmed: Sequence[bool], share: float) -> bool:
    return len(set(cells) - {""}) > 1 and sum(confirmed) >= max(2, share * len(confirmed))


@lru_cache(maxsize=4096)
def _country(label: str, language: str | None) -> str:
    code = country_in(label, language)
    return ";".join(names_of(code, language)) if code else ""


def _are_headlines(labels: list[str], countries: Cells) -> bool:
    """Whether most labels say more of their own than a country's name and code: "Iraq votes in election"."""
    words = [{word for word in _WORD.findall(label.lower()) if word.isalpha()} for label in labels]
    files = Counter(word for own in words for word in own)
    more = [
        sum(files[word] == 1 and word not in country.lower() and len(word) > 3 for word in own)
        for own, country in zip(words, countries, strict=True)
    ]
    return 2 * sum(n > 1 for n in more) > len(labels)


def _telling_words(names: list[str]) -> Cells:
    """File names without their numbers and the words that most of them share: "Acme" of "acme_report_2020"."""
    words = [_WORD.findall(name.lower()) for name in names]
    files = Counter(word for own in words for word in set(own))
    shared = {word for word, n in files.items() if n > max(1, len(names) / 2)}
    return [" ".join(word.title() for word in own if word not in shared) for own in words]


def _uses(cell: str, text: str) -> int:
    return max(sum(map(text.count, {name, name.upper()})) for name in cell.split(";")) if cell else 0


def _is_proper(cell: str, text: str) -> bool:
    """Whether the file writes it as a name: with its capital, and hardly ever without."""
    if not cell[:1].isupper() or cell.count(" ") >= NAME_WORDS:
        return False
    return _uses(cell, text) > 2 * text.count(f" {cell.lower()}")


def _is_its_own(cells: Cells, usage: Usage, file: int) -> bool:
    """Whether the files with this name use it far more than the others, as they do not use "Republican"."""
    own = [number for number, cell in enumerate(cells) if cell == cells[file]]
    uses = sum(_uses(cells[file], usage.texts[number]) for number in own)
    elsewhere = min(usage.uses_elsewhere(own, word) for word in _WORD.findall(cells[file]))
    return uses * (len(cells) - len(own)) >= 3 * elsewhere * len(own)


def _speaks_as(cell: str, text: str, loosely: bool = True) -> bool:
    """Whether the text treats the name as its author: "City of Leeds", "At Acme, we", "Acme's" and "our"."""
    possessive = False
    for mention in re.finditer("|".join(map(re.escape, cell.split(";"))), text, re.IGNORECASE):
        start, end = mention.span()
        if _BODY_AFTER.match(text, end) or _BODY_BEFORE.search(text[max(0, start - 24) : start]):
            return True
        if text.startswith(", we ", end) and text.endswith(("At ", "at "), 0, start):
            return True
        possessive = possessive or text.startswith(("'s ", "’s "), end)
    return loosely and possessive and len(_WE.findall(_QUOTED.sub("", text))) > text.count("\n") / WE_SENTENCES


def _from_texts(usage: Usage, sample: range) -> Cells:
    tried = [_leading_name(usage, file) for file in sample]
    speaks = [bool(cell) and _speaks_as(cell, usage.texts[f], False) for f, cell in zip(sample, tried, strict=True)]
    if not _fits(tried, speaks, TEXTS_FIT) or 2 * max(map(tried.count, set(tried) - {""})) > len(tried):
        return [""] * len(usage.files)
    return [_leading_name(usage, file) for file in range(len(usage.files))]


def _leading_name(usage: Usage, file: int) -> str:
    """The country that a text names far more than any other, or else the name that it uses most, if it speaks as it."""
    text, language = usage.texts[file], usage.files[file].language
    countries: Counter[str] = Counter()
    for name, uses in Counter(any_country(language).findall(text)).items():
        countries[_country(name, language)] += uses
    (country, uses), (_, next_uses), *_ = [*countries.most_common(2), ("", 0), ("", 0)]
    own = (
        (word, n)
        for word, n in usage.capitalised(file).most_common(30)
        if len(word) > 2 and not usage.is_common(word) and n > usage.uses_elsewhere([file], word)
    )
    word, word_uses = next(own, ("", 0))
    if uses >= max(LEADING_USES, 1.5 * next_uses, word_uses / 3):
        return country
    return word if word_uses >= LEADING_USES and _speaks_as(word, text, False) else ""
