"""Joins wrapped lines, and tells a word that was split at a line end from a compound that broke at its hyphen."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

SOFT_HYPHEN = "\u00ad"
HYPHENS = "-\u2010\u2011"

_LONGEST_WORD = 60
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_BREAK = re.compile(rf"[{HYPHENS}{SOFT_HYPHEN}][ \t\r]*\n\s*")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]")

# What follows a suspended hyphen, as in "short- and long-term".
_CONJUNCTIONS = re.compile("and|or|to|und|oder|bzw|sowie|et|ou|en|og|och|eller|ja|tai|és|и|или")
# The rest is English, and decides only when the document's own spelling does not.
_ENDINGS = re.compile(
    r"(?:ing|ed|er|est|ly|ness|less|ful|ment|[ai]ble|[ae]nce|[ts]?ion|al|ity|ties|ive|ous|ship|ward|age|ure|light)s?"
)
_FIRST_PARTS = re.compile("well|self|long|short|low|high|non|cross|large|small|half|ill|socio|two|three|five")
_SECOND_PARTS = re.compile(
    "based|related|term|scale|level|specific|driven|oriented|friendly|resilient|led|owned|making|building|known"
    "|connected|responsive|performance|intensive|efficient|effective|sensitive|prone|free|income|year|smart|lying|fired|up"
)


class Spellings:
    """How a document spells its words away from line ends. Give it the whole text with its line breaks."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _tokens(self) -> Counter[str]:
        # The two halves of a broken word become one token around a NUL, so that neither passes for a word.
        text = _BREAK.sub("\0", self._text).replace("\u2010", "-").replace("\u2011", "-")
        return Counter(text.lower().split())

    @cached_property
    def counts(self) -> Counter[str]:
        """Lower-case words, and each two neighbouring parts of a compound with their hyphen."""
        counts = Counter({token: count for token, count in self._tokens.items() if token.isalpha()})
        for token, count in self._tokens.items():
            if token.isalpha() or "\0" in token:
                continue
            if (word := token.strip(".,;:()")).isalnum():  # most of them, and quicker than the pattern
                counts[word] = counts.get(word, 0) + count
                continue
            for word in _WORD.findall(token):
                parts = word.split("-")
                for spelling in (*parts, *map("-".join, pairwise(parts))):
                    counts[spelling] += count
        return counts

    @cached_property
    def splits_words(self) -> bool | None:
        """Whether the document was set with hyphenation; None when it does not show.

        Most word processors break only at a hyphen that is there, which is rare.
        """
        split = compound = breaks = 0
        for token in self._tokens:
            if "\0" in token:
                before, after = token.split("\0")[:2]
                head, tail = _last_part(before), _first_part(after)
                breaks += 1
                if self.counts[head + tail] or _ENDINGS.fullmatch(tail):
                    split += 1
                elif self.counts[f"{head}-{tail}"]:
                    compound += 1
        if compound >= 3 and compound > 2 * split:
            return False
        return True if 2 * split > compound or breaks > 0.04 * self._text.count("\n") else None

    def is_compound(self, head: str, tail: str) -> bool:
        """Whether head-tail keeps its hyphen."""
        if not (head[-1].isalpha() and tail[0].isalpha()):
            return True
        changes_case = tail[0].isupper() != head[-1].isupper()
        head, tail = head.lower(), tail.lower()
        counts, closed = self.counts, head + tail
        if counts[closed] or counts[f"{head}-{tail}"]:
            return counts[f"{head}-{tail}"] > counts[closed]
        if changes_case and len(head) > 1:
            return True
        inflections = (closed + "s", closed[:-1], closed[:-2], closed[:-3])
        if _ENDINGS.fullmatch(tail) or any(counts[word] for word in inflections if len(word) > len(head) + 2):
            return False
        if len(head) == 1 or _SECOND_PARTS.fullmatch(tail) or self.splits_words is False:
            return True
        if _FIRST_PARTS.fullmatch(head) and len(tail) > 3:
            return True
        words = sum(len(part) > 2 and counts[part] > 0 for part in (head, tail))
        return words == 2 and min(len(head), len(tail)) > 3 if self.splits_words else words > 0


def join_lines(lines: Sequence[str], spellings: Spellings) -> str:
    """The lines of one paragraph as one line; `spellings` is `Spellings(the document's text)`, made once."""
    kept = [line for line in map(str.strip, lines) if line]
    return "".join([line_end(line, following, spellings) for line, following in pairwise(kept)] + kept[-1:])


def line_end(line: str, following: str, spellings: Spellings) -> str:
    """A stripped, non-empty line as it stands before the next: with a space, with its hyphen, or with neither."""
    last = line[-1]
    if last == SOFT_HYPHEN:
        return line[:-1]
    if last in HYPHENS:
        head, tail = _last_part(line[:-1]), _first_part(following)
        if not head or not tail:
            return line + " "
        if _CONJUNCTIONS.fullmatch(tail) and not spellings.counts[head.lower() + tail]:
            rest = following[len(tail) :]
            if rest.startswith(" ") and any("-" in word for word in rest.split(None, 2)[:2]):
                return line + " "
        return line if spellings.is_compound(head, tail) else line[:-1]
    if last > "\u0e00" and _UNSPACED.match(last):
        return line
    if following[0] > "\u0e00" and _UNSPACED.match(following):
        return line
    return line if last == "/" and line[-2:-1].isalnum() else line + " "


def _first_part(text: str) -> str:
    match = _WORD.match(text, 0, _LONGEST_WORD)
    return match[0].partition("-")[0] if match else ""


def _last_part(text: str) -> str:
    return _first_part(text[: -_LONGEST_WORD - 1 : -1])[::-1]
