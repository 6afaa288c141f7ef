"""The forms that a name takes in a text: in full and in short, its initials, and its English adjective."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from muncoda.loader.words.usage import Usage, plain, positions

# English adjectives and short forms that no ending gives, by a word of the name.
_IRREGULAR = {
    "belgium": "belgian",
    "botswana": "batswana",
    "britain": "british",
    "burkina": "burkinabe",
    "cyprus": "cypriot",
    "czechia": "czech",
    "denmark": "danish",
    "emirates": "emirati",
    "finland": "finnish",
    "france": "french",
    "greece": "greek",
    "ireland": "irish",
    "ivoire": "ivorian",
    "lebanon": "lebanese",
    "lesotho": "basotho",
    "madagascar": "malagasy",
    "monaco": "monegasque",
    "myanmar": "burmese",
    "netherlands": "dutch",
    "norway": "norwegian",
    "philippines": "filipino",
    "poland": "polish",
    "portugal": "portuguese",
    "slovakia": "slovak",
    "spain": "spanish",
    "sweden": "swedish",
    "switzerland": "swiss",
    "thailand": "thai",
}
_ENDING = re.compile(r"(?:n|an|ian|ean|ien|vian|nian|ese|lese|nese|i|ish|ic|ine|er|e|a)?s?")
_FORMAL = re.compile(
    r"\b(?:the|(?:islamic|federal|federated|democratic|people's|united|arab|plurinational|bolivarian) )*"
    r"(?:republic|federation|states?|kingdom)(?: of(?: the)?\b|$)|\b(?:inc|ltd|plc|corp|corporation|group)\b\.?$"
)
_SMALL = ("of", "and", "the", "s")
_UNSPACED = re.compile(r"[\u3040-\u9fff]+")
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Name:
    name: str  # as people say it
    pattern: re.Pattern[str]
    beginnings: frozenset[str]  # of the pattern's matches
    common: frozenset[str]  # its words that are common words too, in lower case

    def mentions(self, text: str) -> list[re.Match[str]]:
        """Where it stands, in any form."""
        found: list[re.Match[str]] = []
        for start in sorted(start for beginning in self.beginnings for start in positions(beginning, text)):
            if (not found or start >= found[-1].end()) and (match := self.pattern.match(text, start)):
                found.append(match)
        return found

    def left_out_of(self, text: str) -> str:
        """The text without the name. Its common words stay once, so the Marshall Islands never lack "island"."""
        parts, done, unused = [], 0, set(self.common)
        for mention in self.mentions(text):
            parts.append(text[done : mention.start()])
            done = mention.end()
            if unused:
                kept = [word for word in _WORD.findall(mention[0]) if word.lower() in unused]
                unused -= set(map(str.lower, kept))
                parts += kept
        return " / ".join([*parts, text[done:]])


def name_in(cell: str, files: Sequence[int], usage: Usage) -> Name:
    """A name as these files write it. Several names for the same thing are parted by semicolons."""
    names = _names(cell)
    heads = {word[:3] for words in names for word in (*_parts(words), *(_IRREGULAR.get(w, w) for w in words))}
    uses = usage.uses_in(files, heads)
    written: dict[str, list[str]] = defaultdict(list)
    for form in uses:
        written[plain(form)].append(form)

    def forms(word: str, inflected: bool) -> set[str]:
        return {word, *(form for key, own in written.items() if _derives(key, word, inflected) for form in own)}

    alternatives, beginnings = [], set()
    for words in names:
        each = [forms(word, word is words[-1]) for word in words]
        phrase = "(?i:" + r"(?:[ '’-]|\. | & )+".join(map(_any_of, each)) + ")"
        # A one-word name can be a common word too ("Shell", "Turkey"), and is then known by its capital.
        by_capital = len(words) == 1 and words[0] in written and usage.is_common(words[0])
        alternatives.append(f"(?![a-z]){phrase}" if by_capital else phrase)
        beginnings |= {case(form[:4]) for form in each[0] for case in (str.lower, str.capitalize, str.upper)}
        # "Solomon" and "PNG" are the document's own if it has most of their uses; "Islands" and "South" are not.
        for key, own in written.items():
            if any(_IRREGULAR.get(word) == key for word in words):
                alone = own
            elif len(words) > 1 and any(_derives(key, part, True) for part in _parts(words)):
                mostly_own = sum(uses[form] for form in own) > usage.uses_elsewhere(files, key)
                is_word = key.startswith("republic") or (key in words and usage.is_common(key))
                alone = [form for form in own if mostly_own and not is_word and (len(form) > 2 or form.isupper())]
            else:
                continue
            alternatives += map(re.escape, alone)
            beginnings |= {form[:4] for form in alone}

    longest_first = "|".join(sorted(set(alternatives), key=lambda pattern: (-len(pattern), pattern)))
    unspaced = "".join(f"|{name}" for name in cell.split(";") if _UNSPACED.fullmatch(name))
    pattern = re.compile(rf"(?<![^\W_])(?:{longest_first})(?:['’]s)?(?![^\W_]){unspaced}")
    common = {word for words in names if len(words) > 1 for word in words if usage.is_common(word)}
    return Name(cell.partition(";")[0].strip(), pattern, _shortest(beginnings), frozenset(common - set(_SMALL)))


def _shortest(beginnings: set[str]) -> frozenset[str]:
    """Those that begin with no other, since each costs a search of the text."""
    return frozenset(own for own in beginnings if not any(own[:size] in beginnings for size in range(1, len(own))))


def _any_of(forms: set[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(forms, key=lambda form: (-len(form), form)))) + ")"


def _parts(words: list[str]) -> list[str]:
    """A name's words, the same run together ("Vietnam"), and its initials."""
    return [*words, "".join(words), "".join(word[0] for word in words if word not in _SMALL)]


def _names(cell: str) -> list[list[str]]:
    """The words of each name in a cell, in full and without its formal parts."""
    names = []
    for name in plain(cell).split(";"):
        short = re.split(r"[(,]", name)[0].strip().removeprefix("the ")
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
