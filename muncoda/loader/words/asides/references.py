"""Lists of references: under a heading that says so, or known by the form of their entries."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from muncoda.loader.words.usage import CAPITAL, lines_at

PROSE_CHARACTERS = 200  # this much text that is no entry weighs as much as one entry
PATIENCE = 4  # the list has ended when its score has fallen this far
RUN = 3  # entries in a row that make a list without a heading
WHOLE = 0.95  # a file with more of its text in references is a bibliography, and they are its subject

_HEADING = re.compile(
    r"\n(?=.{2,70}+\n)"  # most lines are too long to need a closer look
    r"(?:[\dIVX.]{1,6} ?|(?:annex|appendix) \w{1,4}\W{1,3})?"
    r"(?:(?:list of|selected?|key|main|notes and|(?:non-)?normative) )?"
    r"(?:references?(?: list| cited| and notes)?|bibliograph(?:y|ie|ic(?:al)? references)|(?:works|literature) cited"
    r"|sources|further reading|r[ée]f[ée]rences(?: bibliographiques)?|refer[eê]ncias(?: bibliogr[áa]ficas)?"
    r"|bibliograf(?:[íi]a|ie)|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|literatuur|referenties|kaynakça"
    r"|(?:список )?литератур[аы]|βιβλιογραφία|参考文献|المراجع)[:.]?(?=\n)",
    re.IGNORECASE,
)
_NEXT_PART = re.compile(r"(?:[\dIVX.]{1,6} )?(?:annex|anex|appendi|anhang|chapter|acknowledg)", re.IGNORECASE)
_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_NUMBER = r"(?:\[\d{1,3}\] ?|\d{1,3}\.? )?"
# "Barbier, E. B. (2015)." and "Barbier EB, Adams J. Title. 2015;"
_PERSON = rf"{_NUMBER}{CAPITAL}[\w'’-]+(?:, {CAPITAL}\.| {CAPITAL}{{1,2}}(?:,| \())"
_PERSON_OPENS = re.compile(rf"\n{_PERSON}")
_PERSONS_ENTRY = re.compile(rf"{_PERSON}.{{0,400}}?\b{_YEAR}(?:\)[.,:]|[.;:])")
_CITES = re.compile(
    rf"\((?:{_YEAR}|n\.d\.?)[,)]|[.,] ?{_YEAR}(?:[.,;:]|$)|https?:|www\.|\bdoi\b|\bet al\b|\bpp?\. ?\d|\d\(\d+\)"
    r"|ISBN|(?:Retrieved|Available|Accessed)\b"
)
_DATED = re.compile(rf"\b{_YEAR}\b")
_SPEAKS = re.compile(r"\b(?:[Ww]e|our|is|are|was|were|will|shall|has|have|been|should|would)\b")


def without_references(text: str, paragraphs: Sequence[int]) -> str:
    """`paragraphs` gives the paragraph of each sentence."""
    headings = _sentences_at(_HEADING, text)
    persons = _sentences_at(_PERSON_OPENS, text)
    if not headings and len(persons) < RUN:
        return text
    sentences = text.split("\n")[1:-1]
    kept = list(sentences)
    done = 0
    for start in sorted({*headings, *persons}):
        if start < done:
            continue
        if start in headings:
            stop = _end_of_list(_entries(sentences, paragraphs, start + 1))
        else:
            stop = _end_of_run(_entries(sentences, paragraphs, start))
        if stop is not None:
            kept[start:stop] = [""] * (stop - start)
            done = stop
    shorter = "\n".join(["", *kept, ""])
    return shorter if sum(map(len, kept)) > (1 - WHOLE) * len(text) else text


def _sentences_at(pattern: re.Pattern[str], text: str) -> set[int]:
    """The numbers of the sentences that a pattern finds, which begins with the line break before them."""
    return {line - 1 for line in lines_at((match.start() for match in pattern.finditer(text)), text)}


def _entries(sentences: list[str], paragraphs: Sequence[int], start: int) -> Iterator[tuple[str, int]]:
    """Each paragraph from this sentence on, and the number of the sentence after it."""
    while start < len(sentences):
        stop = bisect_right(paragraphs, paragraphs[start], start)
        yield " ".join(sentences[start:stop]), stop
        start = stop


def _end_of_list(entries: Iterator[tuple[str, int]]) -> int | None:
    """Where entries outweigh other text most. None for a heading in a table or contents, which no entry follows."""
    score, best, end = 0.0, 0.0, None
    for entry, stop in entries:
        if _NEXT_PART.match(entry):
            break
        marks, verbs = len(_CITES.findall(entry)), len(_SPEAKS.findall(entry))
        if marks and marks >= verbs and not _cites_in_passing(entry, verbs):
            score += 1
        elif end is not None and not verbs and len(entry) > 30 and _DATED.search(entry) and _is_title(entry):
            score += 0.5
        else:
            score -= max(len(entry) / PROSE_CHARACTERS, 0.5) + verbs
        if score > best:
            best, end = score, stop
        elif score < best - PATIENCE:
            break
    return end


def _cites_in_passing(entry: str, verbs: int) -> bool:
    """Prose has a verb before its first full stop, where an entry has its authors."""
    return verbs > 0 and _SPEAKS.search(entry.partition(". ")[0]) is not None and not _PERSONS_ENTRY.match(entry)


def _is_title(entry: str) -> bool:
    words = entry.split()
    return 3 * sum(word[0].isupper() for word in words) > len(words)


def _end_of_run(entries: Iterator[tuple[str, int]]) -> int | None:
    ends = []
    for entry, stop in entries:
        if not _PERSONS_ENTRY.match(entry):
            break
        ends.append(stop)
    return ends[-1] if len(ends) >= RUN else None
