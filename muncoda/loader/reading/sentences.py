"""Blocks to sentences."""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import Any

import sentencex

from muncoda.data.corpus import Sentences
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.formats.extract import CELL_BREAK, Block, Extract
from muncoda.loader.reading.languages import LANGUAGES
from muncoda.runtime import limits

PIECE_WORDS = 25  # of a run that is too long to be a sentence

# sentencex never splits inside quotation marks or brackets. So each stop is found here, and sentencex is shown only
# the words around it. That also keeps the time linear.
_STOP = re.compile(
    r"""[.!?;。؟۔।॥։።](?:
        (?<=;)[»”"]?\ (?=[«“"]?[Ά-Ϋ]\ ?[ά-ώ])  # the Greek question mark
      | (?<=。)[」』”’)]*\ ?
      | (?<=[\u3040-\u9fff][!?])[」』”’)]*\ ?
      | (?<!;)(?P<closers>["'”’“»«)\]]{0,4}|\ »)(?:\[\w{1,4}\]){0,9}\ (?!»(?:\ |$))
      | (?:(?<=[a-z]{4}\.)|(?<=[)”%]\.))\d{1,3}\ (?=[A-Z][a-z])  # a note's number
      | (?<=[\w)”%]{2}[.!?])(?<![A-Z].)(?P<lost_space>)
        (?=[A-ZÀ-ÞА-Я][a-zß-ÿа-я]+(?:['’][a-z]{1,2})?(?:,?\ |[?!])|[AI]\ [a-z])
    )""",
    re.VERBOSE,
)
# "World Bank. 2020." and "Lancet. 2019;12:45-67." would lose their figures as a sentence without a letter.
_ONLY_FIGURES = re.compile(r"\(?\d{4}[\d:;,()–-]{0,30}(?:\.(?: |$)|$)")
_NUMBERING = re.compile(r"\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})")
_OPENERS = "\"'“‘„«»([¿¡ "
_ENCLOSING = re.compile(r"[\"“”„«»()\[\]‘]")
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\s,;/|\u3040-\u9fff]{1,40}")

_NEVER_LAST = frozenset(
    {"Mr", "Mrs", "Ms", "Dr", "Prof", "Hon", "H.E", "Mme", "Mlle", "Sra", "mr", "mrs", "dr", "prof"}
    | {"cf", "e.g", "eg", "esp", "excl", "i.e", "ie", "incl", "viz", "vs"}
)
# These end a sentence only before a capital.
_ABBREVIATIONS = frozenset(
    {"al", "approx", "ca", "chap", "dept", "eq", "est", "etc", "govt", "inc", "ltd", "max", "min", "nos", "para"}
    | {"paras", "pp", "ref", "resp", "sp", "spp", "sq", "vol"}
)
_ORDINALS_WITH_A_STOP = frozenset(
    {"basque", "czech", "danish", "estonian", "finnish", "german", "hungarian", "norwegian", "serbian", "turkish"}
)


def split(extract: Extract, language: str | None) -> tuple[Sentences, list[str]]:
    """The sentences of a file's clean blocks, and warnings. Pieces without a letter are dropped, except rows."""
    found = Sentences()
    texts, kinds, paragraphs, sections = found.text, found.kind, found.paragraph, found.section
    paragraph, section, runs = -1, 0, 0
    for text, kind, pages in extract.blocks:
        row = kind == "cell" and CELL_BREAK in text  # it stays whole, so that its figures keep their label
        pieces = [text] if row else sentences_of(text, language)
        if len(text) > 2 * limits.SENTENCE_WORDS:
            cuts = [_cut(piece) for piece in pieces]
            runs += sum(len(cut) > 1 for cut in cuts)
            pieces = [piece for cut in cuts for piece in cut]
        opens, offset = True, 0
        for piece in pieces:
            if row or piece[:1].isalpha() or _LETTER.search(piece):
                if opens:
                    opens = False
                    paragraph += 1
                    if paragraph and kind in ("heading", "title"):
                        section += 1
                texts.append(piece.strip())
                kinds.append(kind)
                paragraphs.append(paragraph)
                sections.append(section)
                found.page.append(_page(pages, offset) if pages else None)
            if pages:
                offset += len(piece)
    labels: dict[Any, str] = extract.page_labels
    found.page_label = list(map(labels.get, found.page))
    if not runs:
        return found, []
    return found, [
        f"More than {limits.SENTENCE_WORDS} words run on with no full stop in {runs:,} place{'s' * (runs > 1)}, "
        f"and were cut into pieces of {PIECE_WORDS} words."
    ]


def cleaned(block: Block) -> Block:
    """The block with clean text, and its page offsets moved to match."""
    text = clean(block.text)
    if text is block.text:
        return block
    pages, length, start = [], 0, 0
    for offset, page in block.pages:
        length += len(clean(f"|{block.text[start:offset]}|")) - 2  # the bars keep the spaces at its ends
        pages.append((max(0, length - 1), page))
        start = offset
    return Block(text, block.kind, tuple(pages))


def sentences_of(text: str, language: str | None) -> list[str]:
    """A clean paragraph's sentences, each with the space after it, so that they add up to the paragraph."""
    first = _STOP.search(text)
    if first is None:
        return [text]
    pieces, start = [], 0
    for stop in _STOP.finditer(text, first.start()):
        end = stop.end()
        if end < len(text) and not _ONLY_FIGURES.match(text, end) and _ends_sentence(text, start, stop, language):
            pieces.append(text[start:end])
            start = end
    pieces.append(text[start:])
    return pieces


def _ends_sentence(text: str, start: int, stop: re.Match[str], language: str | None) -> bool:
    at, end = stop.span()
    closers = stop["closers"]
    if closers is None and stop["lost_space"] is None:
        return True
    after = text[end : end + 24].lstrip(_OPENERS)
    following = after[:1]
    if closers and following.islower():  # "Why?" he asked; but a text in lower case has nothing else to go by
        return text[at] == "." and closers[-1] not in ")]" and text[start : start + 2].lstrip(_OPENERS)[:1].islower()
    if text[at] != ".":
        return True
    before = text[max(start, at - 32) : at]
    word = before.rpartition(" ")[2].lstrip(_OPENERS)
    if at - start < 12 and _NUMBERING.fullmatch(before):
        return False
    if closers is None and any(mark in word for mark in "./@_"):  # an address, or "e.g.The"
        return False
    if word.isdigit():
        return len(word) > 2 or language not in _ORDINALS_WITH_A_STOP
    if word in _NEVER_LAST or (not following.isupper() and word.lower() in _ABBREVIATIONS):
        return False
    # sentencex takes "me." and "may." for abbreviations.
    plain = len(word) > 6 or (len(word) > 1 and language in (None, "english") and (word.islower() or word == "May"))
    if plain and word.isalpha() and following.isalpha():
        return True
    before = _ENCLOSING.sub(" ", before).lstrip()
    first = sentencex.segment(LANGUAGES.get(language or "", "en"), f"{before}. {_ENCLOSING.sub(' ', after)}")
    length = 0
    return any(len(before) < (length := length + len(piece)) <= len(before) + 2 for piece in first)


def _cut(sentence: str) -> list[str]:
    if len(sentence) <= 2 * limits.SENTENCE_WORDS:
        return [sentence]
    starts = [word.start() for word in _WORD.finditer(sentence)]
    if len(starts) <= limits.SENTENCE_WORDS:
        return [sentence]
    cuts = [0, *starts[PIECE_WORDS::PIECE_WORDS], len(sentence)]
    return [sentence[start:end] for start, end in pairwise(cuts)]


def _page(pages: tuple[tuple[int, int], ...], offset: int) -> int:
    """The page on which the text at this offset stands."""
    return pages[max(0, bisect_right(pages, offset, key=lambda part: part[0]) - 1)][1]
